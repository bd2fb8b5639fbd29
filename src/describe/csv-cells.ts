import { parseNumber } from '../table/cells.js';
import type { ColumnType } from '../table/column.js';
import { formatDate } from '../table/format-date.js';
import type { Cell } from '../table/table.js';

const STARTS_A_FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
/** Semicolons and tabs too, since some spreadsheets split on them and would start a new cell there. */
const NEEDS_QUOTES = /[",;\t\r\n]/;
const DECIMAL_COMMA = /^-?[\d.]+,\d+$/;

function isFormula(text: string): boolean {
  if (!STARTS_A_FORMULA.test(text)) return false;
  const bare = text.trim();
  const isNumber = !Number.isNaN(parseNumber(bare)) || !Number.isNaN(parseNumber(bare, ','));
  return !isNumber && bare !== '+' && bare !== '-';
}

export interface CsvDialect {
  readonly delimiter?: string;
  /** The decimal mark of numbers. Text is written as it is. */
  readonly decimal?: string;
}

/** A cell as CSV. Text that a spreadsheet would run gets a leading apostrophe, and so stays text. */
export function csvCell(cell: Cell, delimiter = ',', decimal = '.'): string {
  if (cell === null || Number.isNaN(cell)) return '';
  if (typeof cell !== 'string') {
    const text = decimal === '.' ? String(cell) : String(cell).replace('.', decimal);
    return delimiter === decimal ? `"${text}"` : text;
  }
  if (delimiter !== ',' && DECIMAL_COMMA.test(cell) && !cell.includes(delimiter)) return cell;
  const text = isFormula(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A lone missing value is written as `""`, because readers skip blank lines. */
export function csvLine(cells: readonly Cell[], { delimiter = ',', decimal }: CsvDialect = {}): string {
  return `${cells.map((cell) => csvCell(cell, delimiter, decimal)).join(delimiter) || '""'}\n`;
}

/** A prediction as it is written out: a date is not left as its milliseconds. */
export function writtenCell(value: Cell, type: ColumnType): Cell {
  return type === 'date' && typeof value === 'number' ? formatDate(value) : value;
}
