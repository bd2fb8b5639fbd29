import { type Phrase, phrase, setting } from '../../../core/message.js';
import { counted } from '../../../core/words.js';
import type { Layout } from '../../layout/header.js';
import { NoteFinder } from '../../layout/titles.js';
import { lineError } from '../../sheet.js';
import { isBlankFrom, QUOTE, type ScannedRows, textAt } from './scan.js';

/** Drops the header, blank rows and notes from scanned rows, and refuses ragged ones. */
export class RowFilter {
  readonly #layout: Layout;
  readonly #delimiter: string;
  readonly #usualWidth: number;
  readonly #namedWidth: number;
  readonly #notes: NoteFinder;
  readonly #noticed = new Set<string>();
  #emptyLine = 0;
  #followsBlank = false;
  #hasRows = false;

  constructor(layout: Layout, delimiter: string, usualWidth: number) {
    this.#layout = layout;
    this.#delimiter = delimiter;
    this.#usualWidth = usualWidth;
    this.#namedWidth = layout.names.findLastIndex((_, column) => !layout.unnamed?.has(column)) + 1;
    this.#notes = new NoteFinder(layout.notices);
  }

  apply(rows: ScannedRows): void {
    const { starts, widths, lines, fences } = rows;
    const { lastHeaderLine, names } = this.#layout;
    let kept = 0;
    for (let row = 0; row < starts.length; row++) {
      if (lines[row] <= lastHeaderLine) continue;
      const isLone = isBlankFrom(rows, row, 1);
      // A lone column writes a missing value as "", to tell it from a blank line.
      if (
        isLone &&
        isBlankFrom(rows, row, 0) &&
        !(names.length === 1 && rows.bytes[fences[starts[row]] + 1] === QUOTE)
      ) {
        if (widths[row] > 1) this.#emptyLine ||= lines[row];
        this.#followsBlank = true;
        continue;
      }
      const fits = widths[row] === names.length || this.#makeFit(rows, row);
      if (!fits || (isLone && names.length > 2)) {
        const isShort = isLone || widths[row] <= names.length / 2;
        if (this.#notes.isNote(textAt(rows, row, 0), lines[row], isShort, this.#followsBlank)) continue;
        if (!fits) this.#refuse(lines[row], widths[row]);
      }
      if (this.#emptyLine > 0) this.#notice('Skipped rows in which every cell is empty', this.#emptyLine);
      this.#followsBlank = false;
      this.#hasRows = true;
      starts[kept] = starts[row];
      widths[kept] = widths[row];
      lines[kept++] = lines[row];
    }
    starts.length = widths.length = lines.length = kept;
  }

  #notice(what: string, line: number): void {
    if (this.#noticed.has(what)) return;
    this.#noticed.add(what);
    this.#layout.notices.push({ says: `${what}, such as line ${line}.`, details: { line } });
  }

  /** Trailing separators are harmless if the header or most rows have them; on one row they may be a shift. */
  #makeFit(rows: ScannedRows, row: number): boolean {
    const width = rows.widths[row];
    const expected = this.#layout.names.length;
    if (width === this.#namedWidth) return true;
    if (width === this.#usualWidth && width > this.#namedWidth && isBlankFrom(rows, row, expected))
      return true;
    return this.#delimiter === '\t' && width > expected && this.#joinTabs(rows, row);
  }

  /** Tabs that line cells up leave empty cells. If those are exactly the surplus, each joins the next cell. */
  #joinTabs({ fences, starts, widths, lines }: ScannedRows, row: number): boolean {
    const own = fences.subarray(starts[row], starts[row] + widths[row] + 1);
    const kept = own.filter((fence, at) => at === 0 || fence > own[at - 1] + 1);
    if (kept.length - 1 !== this.#layout.names.length) return false;
    own.set(kept);
    widths[row] = kept.length - 1;
    this.#notice('Read doubled tabs as one in rows with too many cells', lines[row]);
    return true;
  }

  #refuse(line: number, width: number): never {
    const expected = this.#layout.names.length;
    const cures: Phrase[] =
      width > expected
        ? [
            'put quotes around a cell that holds the delimiter',
            phrase`name the delimiter with ${setting('delimiter')}`,
          ]
        : ['add the missing cells', 'remove the line if it is a note or was cut short'];
    if (!this.#hasRows) cures.push(phrase`pass ${setting('headerLine', line)} if that line is the header`);
    throw lineError(
      line,
      `has ${counted(width, 'cell')}, but the table has ${counted(expected, 'column')}`,
      ...cures,
    );
  }
}
