import { parseNumber } from '../table/cells.js';
import type { ColumnType } from '../table/column.js';
import { formatDate } from '../table/format-date.js';
import type { Cell } from '../table/table.js';

const STARTS_A_FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
/** Semicolons and tabs too, since some spreadsheets split on them and would start a new cell there. */
const NEEDS_QUOTES = /[",;\t\r\n]/;

function isFormula(text: string): boolean {
  if (!STARTS_A_FORMULA.test(text)) return false;
  const bare = text.trim();
  const isNumber = !Number.isNaN(parseNumber(bare)) || !Number.isNaN(parseNumber(bare, ','));
  return !isNumber && bare !== '+' && bare !== '-';
}

/** A cell as CSV. Text that a spreadsheet would run gets a leading apostrophe, and so stays text. */
export function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return cell === null || Number.isNaN(cell) ? '' : String(cell);
  const text = isFormula(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A lone gap is written as `""`, because readers skip blank lines. */
export function csvLine(cells: readonly Cell[]): string {
  return `${cells.map(csvCell).join(',') || '""'}\n`;
}

/** A prediction as it is written out: a date is not left as its milliseconds. */
export function writtenCell(value: Cell, type: ColumnType): Cell {
  return type === 'date' && typeof value === 'number' ? formatDate(value) : value;
}
