import { phrase, setting } from '../../../core/message.js';
import { counted } from '../../../core/words.js';
import { checkLimit, LIMITS } from '../../../table/limits.js';
import { CHUNK_BYTES, type Chunks, concatenate, peek } from '../../input/bytes.js';
import { findLayout, type Layout, SAMPLE_ROWS, type SampleRow } from '../../layout/header.js';
import type { ReadOptions } from '../../options.js';
import { lineError, type RowBatch, type Sheet } from '../../sheet.js';
import { CsvBatch } from './batch.js';
import { CsvScanner, isBlankFrom, PADDING, QUOTE, type ScannedRows, textAt } from './scan.js';

/** Of those that fit equally well, the first wins: commas also occur in numbers and in text. */
const DELIMITERS = ['\t', ';', ',', '|'];
const FEWEST_SAMPLE_ROWS = 8;

/** The commonest width above one, the earliest in a tie, and the number of rows that have it. */
function usualWidth(widths: readonly number[]): [width: number, rows: number] {
  const rowsOfWidth = new Map<number, number>();
  for (const width of widths) if (width > 1) rowsOfWidth.set(width, (rowsOfWidth.get(width) ?? 0) + 1);
  return [...rowsOfWidth].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [1, 0]);
}

/** The delimiter that cuts the most rows into the same number of cells. */
function guessDelimiter(head: Uint8Array, isWhole: boolean): string {
  const scores = DELIMITERS.map((delimiter) => {
    if (!head.includes(delimiter.charCodeAt(0))) return 0;
    // A broken quote further down must not hide the delimiter, or its message would be lost.
    for (const rowCount of [SAMPLE_ROWS, FEWEST_SAMPLE_ROWS, 1]) {
      try {
        const rows = new CsvScanner(delimiter).scan(head, 1, isWhole, rowCount);
        const widths = rows.widths.filter((_, row) => !isBlankFrom(rows, row, 0));
        const [width, count] = usualWidth(widths);
        // A comma in some rows of a lone column is a ragged row; any other sign there is only text.
        if (delimiter !== ',' && count <= widths.length / 2 && widths[0] === 1) return 0;
        return count / (widths.length || 1) + (widths[0] === width && count > 0 ? 0.5 : 0);
      } catch {}
    }
    return 0;
  });
  const best = Math.max(...scores);
  return best > 0 ? DELIMITERS[scores.indexOf(best)] : ',';
}

function sampleOf(rows: ScannedRows): SampleRow[] {
  return rows.lines.map((line, row) => {
    checkLimit(rows.widths[row], LIMITS.columns, 'columns');
    const cells = Array.from({ length: rows.widths[row] }, (_, column) => textAt(rows, row, column).trim());
    return { line, cells };
  });
}

async function* scanChunks(chunks: Chunks, delimiter: string): AsyncGenerator<ScannedRows> {
  const scanner = new CsvScanner(delimiter);
  let pending: Uint8Array[] = [];
  let [pendingBytes, wantedBytes, line] = [0, CHUNK_BYTES / 2, 1];
  for await (const chunk of chunks) {
    pending.push(chunk);
    pendingBytes += chunk.length;
    if (pendingBytes < wantedBytes) continue;
    const rows = scanner.scan(concatenate(pending, PADDING), line, false);
    yield rows;
    line = rows.nextLine;
    pending = [rows.bytes.subarray(rows.end, -PADDING)];
    pendingBytes = pending[0].length;
    checkLimit(pendingBytes, LIMITS.rowBytes, `bytes in a row, which line ${line} passes`, { line });
    // Doubling keeps a very long row from being scanned again for every chunk, and wide rows come in
    // numbers that repay the visit to each column.
    const wideBatch = Math.min(64 * (rows.end / (rows.starts.length || 1)), 2 ** 23);
    wantedBytes = Math.max(CHUNK_BYTES / 2, 2 * pendingBytes, wideBatch);
  }
  yield scanner.scan(concatenate(pending, PADDING), line, true);
}

/** Drops the header and blank rows from scanned rows, and refuses ragged ones. */
class RowFilter {
  readonly #layout: Layout;
  readonly #usualWidth: number;
  readonly #namedWidth: number;
  #emptyLine = 0;
  #noticedEmptyRow = false;

  constructor(layout: Layout, usual: number) {
    this.#layout = layout;
    this.#usualWidth = usual;
    this.#namedWidth = layout.names.findLastIndex((_, column) => !layout.unnamed?.has(column)) + 1;
  }

  apply(rows: ScannedRows): void {
    const { starts, widths, lines, fences } = rows;
    const { lastHeaderLine, names } = this.#layout;
    let kept = 0;
    for (let row = 0; row < starts.length; row++) {
      if (lines[row] <= lastHeaderLine) continue;
      // A lone column writes a gap as "", to tell it from a blank line.
      if (
        isBlankFrom(rows, row, 0) &&
        !(names.length === 1 && rows.bytes[fences[starts[row]] + 1] === QUOTE)
      ) {
        if (widths[row] > 1) this.#emptyLine ||= lines[row];
        continue;
      }
      if (widths[row] !== names.length) this.#checkWidth(rows, row);
      if (this.#emptyLine > 0 && !this.#noticedEmptyRow) {
        this.#noticedEmptyRow = true;
        this.#layout.notices.push(
          `Skipped rows in which every cell is empty, such as line ${this.#emptyLine}.`,
        );
      }
      starts[kept] = starts[row];
      widths[kept] = widths[row];
      lines[kept++] = lines[row];
    }
    starts.length = widths.length = lines.length = kept;
  }

  /** Trailing separators are harmless if the header or most rows have them; on one row they may be a shift. */
  #checkWidth(rows: ScannedRows, row: number): void {
    const width = rows.widths[row];
    const expected = this.#layout.names.length;
    if (width === this.#namedWidth) return;
    if (width === this.#usualWidth && width > this.#namedWidth && isBlankFrom(rows, row, expected)) return;
    const cures =
      width > expected
        ? [
            'put quotes around a cell that holds the delimiter',
            phrase`name the delimiter with ${setting('delimiter')}`,
          ]
        : ['add the missing cells', 'remove the line if it is a note or was cut short'];
    throw lineError(
      rows.lines[row],
      `has ${counted(width, 'cell')}, but the table has ${expected} columns`,
      ...cures,
    );
  }
}

export async function openCsv(text: Chunks, options: ReadOptions, byteCount = 0): Promise<Sheet> {
  let chunks = text;
  for (let headBytes = 2 ** 16; ; headBytes *= 8) {
    const [peeked, whole] = await peek(chunks, headBytes + 1);
    chunks = whole;
    const isWhole = peeked.length <= headBytes;
    const head = concatenate([peeked.subarray(0, headBytes)], PADDING);
    const excelHint = /^"?sep=(.)"?[\r\n]/i.exec(String.fromCharCode(...head.subarray(0, 8)))?.[1];
    const named = options.delimiter ?? excelHint ?? (options.format === 'tsv' ? '\t' : undefined);
    const delimiter = named?.replace(/^(tab|\\t)$/, '\t') ?? guessDelimiter(head, isWhole);
    const rows = new CsvScanner(delimiter).scan(head, 1, isWhole, SAMPLE_ROWS);
    if (!isWhole && rows.starts.length < FEWEST_SAMPLE_ROWS && headBytes < LIMITS.cellBytes) continue;
    if (!isWhole && rows.starts.length === 0)
      checkLimit(headBytes, LIMITS.cellBytes, 'bytes in the first row');
    const layout = findLayout(sampleOf(rows).slice(excelHint ? 1 : 0), options);
    const dataWidths = rows.widths.filter((_, row) => rows.lines[row] > layout.lastHeaderLine);
    const filter = new RowFilter(layout, usualWidth(dataWidths)[0]);
    async function* batches(): AsyncGenerator<RowBatch> {
      let [bytesRead, rowsRead] = [0, 0];
      for await (const scanned of scanChunks(chunks, delimiter)) {
        filter.apply(scanned);
        bytesRead += scanned.end;
        rowsRead += scanned.starts.length;
        // Room that is never written to is never resident, so the guess errs on the high side.
        if (scanned.starts.length > 0) yield new CsvBatch(scanned, (1.15 * rowsRead * byteCount) / bytesRead);
      }
    }
    return { ...layout, kind: 'text-file', isGrid: true, delimiter, batches };
  }
}
