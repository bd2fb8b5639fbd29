import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { findColumn, NUMERIC_GAP, parseNumber, quote } from '../../table/cells.js';
import { parseDate } from '../../table/infer/parse-date.js';
import { DATE_ORDERS } from '../../table/infer/survey.js';
import { checkLimit, LIMITS } from '../../table/limits.js';
import { encodingError } from '../input/text.js';
import type { ReadOptions, Schema } from '../options.js';
import type { Sheet } from '../sheet.js';

/** The rows that are looked at to find the delimiter and the header. */
export const SAMPLE_ROWS = 60;

export interface SampleRow {
  /** Trimmed. */
  readonly cells: readonly string[];
  readonly line: number;
}

/** Where a grid of cells holds its table. */
export interface Layout extends Pick<Sheet, 'names' | 'unnamed' | 'declarations' | 'notices'> {
  /** Rows that start on later lines are data. */
  readonly lastHeaderLine: number;
}

const countFilled = ({ cells }: SampleRow): number => cells.filter(Boolean).length;
const extentOf = ({ cells }: SampleRow): number => cells.findLastIndex(Boolean) + 1;
const preview = ({ cells }: SampleRow): string => quote(cells.filter(Boolean).slice(0, 6).join(', '));

const isValue = (cell: string): boolean =>
  !Number.isNaN(parseNumber(cell, '.')) ||
  !Number.isNaN(parseNumber(cell, ',')) ||
  DATE_ORDERS.some((order) => !Number.isNaN(parseDate(cell, order)));

/** Titles, export details and group names fill fewer cells than the rows below them. */
function countTitleRows(rows: readonly SampleRow[], blankLines: readonly number[]): number {
  const usual = rows.map(countFilled).sort((a, b) => a - b)[rows.length >> 1];
  const index = rows.findIndex((row, at) => {
    const filled = countFilled(row);
    if (filled >= usual) return true;
    // Data frames write their index under a blank name.
    if (!row.cells[0] && filled === usual - 1 && extentOf(row) === usual) return true;
    const nextFull = rows.slice(at).find((later) => countFilled(later) >= usual) as SampleRow;
    const isSetApart =
      blankLines.some((line) => line > row.line && line < nextFull.line) && !nextFull.cells.some(isValue);
    return filled > usual / 2 && !isSetApart && !row.cells[0].startsWith('#');
  });
  return Math.max(index, 0);
}

/** Whether a row is like those below it: numbers above numbers, or categories that come again. */
function looksLikeData({ cells }: SampleRow, below: readonly SampleRow[]): boolean {
  const others = below.filter((row) => row.cells.some((cell, column) => cell !== cells[column]));
  const values: string[] = [];
  let [words, repeatedWords] = [0, 0];
  for (const [column, cell] of cells.entries()) {
    if (NUMERIC_GAP.test(cell)) continue;
    if (isValue(cell)) {
      values.push(cell);
      continue;
    }
    const body = others.map((row) => row.cells[column] ?? '').filter((other) => !NUMERIC_GAP.test(other));
    if (body.includes(cell)) repeatedWords++;
    else if (body.length > 0 && body.every(isValue)) return false;
    words++;
  }
  // Columns may be numbered, or named for years.
  const isSequence = values.length > 2 && values.every((value, index) => +value === +values[0] + index);
  if (isSequence && words > 0 && repeatedWords === 0) return false;
  return values.length > 0 || (words > 1 && repeatedWords > words / 2);
}

const positionNames = (count: number): string[] => Array.from({ length: count }, (_, index) => `x${index}`);

/** The number of columns in the model's training file, if that had no header. */
const trainedWidth = (schema: Schema | undefined): number =>
  Number(schema?.features[0]?.spelling?.columns ?? 0);

function headerlessLayout(rows: readonly SampleRow[], schema: Schema | undefined): Layout {
  const width = rows[0].cells.length;
  const extent = Math.min(width, Math.max(...rows.map(extentOf)));
  const trained = trainedWidth(schema);
  let names = positionNames(width);
  if (trained && !(extent <= trained && trained <= width)) {
    if (width !== trained - 1) {
      const expected = `the training file had ${trained}, or ${trained - 1} without the target`;
      throw new CopseError(
        'BAD_DATA',
        `The file has no header and ${width} columns, but ${expected}. Give it the same columns, or a header with the names x0, x1, ….`,
      );
    }
    names = positionNames(trained).filter((name) => name !== schema?.targetFeature.name);
  }
  return {
    names,
    lastHeaderLine: rows[0].line - 1,
    unnamed: new Set(names.map((_, column) => column).slice(extent)),
    declarations: names.map(() => ({ spelling: { columns: String(extent) } })),
    notices: [],
  };
}

/** Finds the header among the first rows of a CSV file or a worksheet. */
export function findLayout(sample: readonly SampleRow[], { header, schema, target }: ReadOptions): Layout {
  const rows = sample.filter((row) => countFilled(row) > 0);
  if (rows.length === 0) throw new CopseError('BAD_FILE', 'The file is empty.');
  for (const { cells } of rows) checkLimit(cells.length, LIMITS.columns, 'columns');
  if (rows[0].cells.some((cell) => cell.includes('\0'))) throw encodingError(rows[0].line);
  if (header === false) return headerlessLayout(rows, schema);

  const blankLines = sample.filter((row) => countFilled(row) === 0).map(({ line }) => line);
  const titleCount = countTitleRows(rows, blankLines);
  const row = rows[titleCount];
  const known = schema?.features[0]?.name ?? target;
  const hasKnownName = known !== undefined && findColumn(row.cells, known) >= 0;
  if (header === undefined && !hasKnownName) {
    if (trainedWidth(schema)) return headerlessLayout(rows, schema);
    if (looksLikeData(row, rows.slice(titleCount + 1))) {
      const above =
        titleCount > 0 ? `, and line ${rows[titleCount - 1].line} has too few cells to be the header` : '';
      const cures = [
        phrase`pass ${setting('header', false)} to name the columns x0, x1, …`,
        phrase`${setting('header', true)} if these are the names`,
      ];
      throw new CopseError(
        'AMBIGUOUS_DATA',
        `Line ${row.line} looks like data, not column names (${preview(row)})${above}.`,
        { line: row.line, cures },
      );
    }
  }
  return {
    names: row.cells.map((name, column) => name || `Unnamed: ${column}`),
    lastHeaderLine: row.line,
    unnamed: new Set(row.cells.flatMap((name, column) => (name ? [] : [column]))),
    notices:
      titleCount > 0
        ? [`Took line ${row.line} as the header, and skipped what is above it (${preview(rows[0])}).`]
        : [],
  };
}
