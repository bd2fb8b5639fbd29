/** The titles, export details, comments and notes that people put around a table. */
import type { Message } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { type Cells, compare, isValue } from './first-row.js';

export interface SampleRow {
  readonly cells: Cells;
  readonly line: number;
}

export const countFilled = ({ cells }: SampleRow): number => cells.filter(Boolean).length;
export const extentOf = ({ cells }: SampleRow): number => cells.findLastIndex(Boolean) + 1;
export const isComment = (start: string): boolean => /^(#|%|\/\/)/.test(start);

const median = (counts: number[]): number => counts.sort((a, b) => a - b)[counts.length >> 1];

/** The rows after `at` that show what the columns hold: not the notes among them. */
export function rowsBelow(rows: readonly SampleRow[], at: number): Cells[] {
  const below = rows.slice(at + 1);
  const fuller = below.filter((row) => countFilled(row) > 1 && !row.cells[0].startsWith('# '));
  return (fuller.length > 0 ? fuller : below).map(({ cells }) => cells);
}

/** How many of the rows, none of which is blank, are above the table. */
export function countTitleRows(rows: readonly SampleRow[], blankLines: readonly number[]): number {
  const usual = median(rows.map(countFilled));
  const width = median(rows.map(({ cells }) => cells.length));

  function isTitle(row: SampleRow, at: number): boolean {
    const filled = countFilled(row);
    const nextAt = rows.findIndex(
      (later, index) =>
        index > at &&
        countFilled(later) >= usual &&
        (!isComment(later.cells[0]) || index === rows.length - 1),
    );
    if (nextAt < 0) return false;
    const next = rows[nextAt];
    const isSetApart = blankLines.some((line) => line > row.line && line < next.line);
    const isFull = filled >= usual && extentOf(row) <= width;
    if (isFull && !isSetApart && !isComment(row.cells[0]) && !row.cells.some(isValue)) return false;

    const body = rowsBelow(rows, nextAt);
    const own = compare(row.cells, body);
    // Data with missing values.
    if (own.values.length > own.oddValues + own.wordsAboveValues && row.cells.length === width && isFull)
      return false;
    const following = compare(next.cells, body);
    const namesFollow = following.wordsAboveValues > following.values.length - following.oddValues;
    if (namesFollow) return true;
    if (isComment(row.cells[0])) {
      const names =
        /^(#+|%)$/.test(row.cells[0]) && row.cells.length > width ? row.cells.slice(1) : row.cells;
      return (
        names.length !== width || filled <= usual / 2 || (isComment(rows[at + 1].cells[0]) && nextAt > at + 1)
      );
    }
    if (filled >= usual) return false;
    // Data frames write their index under a blank name.
    if (!row.cells[0] && filled === usual - 1 && extentOf(row) === usual) return false;
    if (own.values.length - own.oddValues + own.repeatedWords === filled) return false;
    return filled <= usual / 2 || (isSetApart && following.values.length === 0);
  }
  return Math.max(
    rows.findIndex((row, at) => !isTitle(row, at)),
    0,
  );
}

const NOTE =
  /^(#(?!\d)|\*+ ?\p{L}|©|((data )?sources?|(foot)?notes?|quelle|注|资料来源) ?[:：]|\(\d+ rows)/iu;

/** Tells the notes among and below a table's rows from its data. Rows come in order. */
export class NoteFinder {
  readonly #notices: Message[];
  #lastNoteLine = 0;

  constructor(notices: Message[]) {
    this.#notices = notices;
  }

  /**
   * Ask only about a row that does not fit the table. A note says that it is one or, if it `isShort`, is some
   * words after a blank row or another note.
   */
  isNote(firstCell: string, line: number, isShort: boolean, followsBlank: boolean): boolean {
    const text = firstCell.trim();
    const isSetApart = followsBlank || (this.#lastNoteLine > 0 && this.#lastNoteLine === line - 1);
    const isProse = /\p{L}/u.test(text) && /[\s:]/.test(text) && !isValue(text);
    if (!NOTE.test(text) && !(isShort && isSetApart && isProse)) return false;
    if (this.#lastNoteLine === 0)
      this.#notices.push({
        says: `Skipped notes, such as line ${line} (${quote(text)}).`,
        details: { line },
      });
    this.#lastNoteLine = line;
    return true;
  }
}
