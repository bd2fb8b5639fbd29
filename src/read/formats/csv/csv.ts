import { checkLimit, LIMITS } from '../../../table/limits.js';
import { CHUNK_BYTES, type Chunks, concatenate, peek } from '../../input/bytes.js';
import { skipLines } from '../../input/text.js';
import { findLayout, type Layout, SAMPLE_ROWS } from '../../layout/header.js';
import { countFilled, type SampleRow } from '../../layout/titles.js';
import type { ReadOptions } from '../../options.js';
import type { RowBatch, Sheet } from '../../sheet.js';
import { CsvBatch } from './batch.js';
import { FEWEST_SAMPLE_ROWS, findDialect, refuseUncutRows, usualWidth } from './dialect.js';
import { RowFilter } from './row-filter.js';
import { CsvScanner, type Dialect, PADDING, QUOTE, type ScannedRows, textAt, WHITESPACE } from './scan.js';

const HEAD_BYTES = 2 ** 16;

function sampleOf(rows: ScannedRows): SampleRow[] {
  return rows.lines.map((line, row) => {
    checkLimit(rows.widths[row], LIMITS.columns, 'columns');
    const cells = Array.from({ length: rows.widths[row] }, (_, column) => textAt(rows, row, column).trim());
    return { line, cells };
  });
}

async function* scanChunks(chunks: Chunks, dialect: Dialect, firstLine: number): AsyncGenerator<ScannedRows> {
  const scanner = new CsvScanner(dialect);
  let pending: Uint8Array[] = [];
  let [pendingBytes, wantedBytes, line] = [0, CHUNK_BYTES / 2, firstLine];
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

const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES));

/** Leading comments may outnumber the rows that are sampled. The last is kept, as it may be the header. */
function countSkippedComments(text: string): number {
  const lines = text.split(/\r\n?|\n/);
  const tableStart = lines.findIndex((line) => !/^("?#|[\s,;]*$)/.test(line));
  return Math.max(
    0,
    lines.slice(0, Math.max(0, tableStart)).findLastIndex((line) => /^"?#/.test(line)),
  );
}

function layoutOf(rows: ScannedRows, { delimiter }: Dialect, options: ReadOptions): Layout {
  const sample = sampleOf(rows);
  const filled = sample.filter((row) => countFilled(row) > 0);
  const blankLines = sample.filter((row) => countFilled(row) === 0).map(({ line }) => line);
  const isQuoted = rows.bytes[rows.fences[rows.starts.at(-1) ?? 0] + 1] === QUOTE;
  const layout = findLayout(filled, options, { blankLines, numbersNameRows: isQuoted || delimiter !== ',' });
  if (layout.names.length === 1 && !options.delimiter && !options.schema) refuseUncutRows(filled);
  return layout;
}

export async function openCsv(whole: Chunks, given: ReadOptions, byteCount = 0): Promise<Sheet> {
  let [start, chunks] = await peek(whole, HEAD_BYTES);
  const startText = textOf(start);
  const excelHint = /^"?sep=(.)"?[\r\n]/i.exec(startText)?.[1];
  const options = { ...given, delimiter: given.delimiter ?? excelHint };
  const firstLine = options.headerLine ?? 1 + (excelHint ? 1 : countSkippedComments(startText));
  if (firstLine > 1) chunks = skipLines(chunks, firstLine - 1);

  for (let headBytes = HEAD_BYTES; ; headBytes *= 8) {
    [start, chunks] = await peek(chunks, headBytes + 1);
    const isWhole = start.length <= headBytes;
    const head = concatenate([start.subarray(0, headBytes)], PADDING);
    const dialect = findDialect(head, textOf(start), isWhole, options);
    const rows = new CsvScanner(dialect).scan(head, firstLine, isWhole, SAMPLE_ROWS);
    if (!isWhole && rows.starts.length < FEWEST_SAMPLE_ROWS && headBytes < LIMITS.cellBytes) continue;
    if (!isWhole && rows.starts.length === 0)
      checkLimit(headBytes, LIMITS.cellBytes, 'bytes in the first row');
    const layout = layoutOf(rows, dialect, options);
    const dataWidths = rows.widths.filter((_, row) => rows.lines[row] > layout.lastHeaderLine);
    const filter = new RowFilter(layout, dialect.delimiter, usualWidth(dataWidths)[0]);
    async function* batches(): AsyncGenerator<RowBatch> {
      let [bytesRead, rowsRead] = [0, 0];
      for await (const scanned of scanChunks(chunks, dialect, firstLine)) {
        filter.apply(scanned);
        bytesRead += scanned.end;
        rowsRead += scanned.starts.length;
        // Room that is never written to is never resident, so the guess errs on the high side.
        if (scanned.starts.length > 0) yield new CsvBatch(scanned, (1.15 * rowsRead * byteCount) / bytesRead);
      }
    }
    const delimiter = dialect.delimiter === WHITESPACE ? '\t' : dialect.delimiter;
    return { ...layout, kind: 'text-file', isGrid: true, delimiter, batches };
  }
}
