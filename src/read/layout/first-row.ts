/** Whether a table's first row holds names or data, judged by the rows below it. */
import { NUMERIC_GAP, parseNumber } from '../../table/cells.js';
import { parseDate } from '../../table/infer/parse-date.js';
import { DATE_ORDERS } from '../../table/infer/survey.js';

/** Trimmed. */
export type Cells = readonly string[];

type Kind = 'year' | 'number' | 'date' | 'word';

function kindOf(cell: string): Kind {
  if (/^(19|20)\d\d$/.test(cell)) return 'year';
  if (!Number.isNaN(parseNumber(cell, '.')) || !Number.isNaN(parseNumber(cell, ','))) return 'number';
  const isDate = /\d/.test(cell) && DATE_ORDERS.some((order) => !Number.isNaN(parseDate(cell, order)));
  return isDate ? 'date' : 'word';
}

export const isValue = (cell: string): boolean => kindOf(cell) !== 'word';

/** Columns past this many add nothing to the evidence. */
const MOST_COLUMNS = 100;

/** How a row's cells compare with their columns. Missing values are passed over. */
interface Comparison {
  readonly values: string[];
  /** Values of a kind that their column lacks, such as a year above amounts. */
  oddValues: number;
  words: number;
  wordsAboveValues: number;
  /** Words that come again in their column. */
  repeatedWords: number;
  /** Words that do not, though the column's other words do. */
  newWords: number;
}

export function compare(cells: Cells, below: readonly Cells[]): Comparison {
  const others = below.filter((row) => row.some((cell, column) => cell !== cells[column]));
  const comparison: Comparison = {
    values: [],
    oddValues: 0,
    words: 0,
    wordsAboveValues: 0,
    repeatedWords: 0,
    newWords: 0,
  };
  for (const [column, cell] of cells.slice(0, MOST_COLUMNS).entries()) {
    if (NUMERIC_GAP.test(cell)) continue;
    const body = others.map((row) => row[column] ?? '').filter((other) => !NUMERIC_GAP.test(other));
    const kind = kindOf(cell);
    if (kind !== 'word') {
      comparison.values.push(cell);
      const isAlike = (other: string): boolean =>
        kindOf(other) === kind || (kind === 'number' && kindOf(other) === 'year');
      if (body.length > 0 && !body.some(isAlike)) comparison.oddValues++;
      continue;
    }
    comparison.words++;
    // A column of nothing but its own name marks what each row has, as in a list of purchases.
    const marksRows = body.length < others.length && body.every((other) => other === cell);
    if (body.includes(cell)) comparison.repeatedWords += marksRows ? 0 : 1;
    else if (body.length > 0 && body.every(isValue)) comparison.wordsAboveValues++;
    else if (body.length > 0 && new Set(body).size <= body.length / 2) comparison.newWords++;
  }
  return comparison;
}

const stepsOf = (values: readonly string[]): number[] =>
  values.slice(1).map((value, at) => +value - +values[at]);

/** Columns may be numbered, or named for years or wavelengths. */
function mayBeLabels({ values, oddValues, repeatedWords }: Comparison, next: Cells | undefined): boolean {
  if (oddValues > values.length / 2) return true;
  const steps = stepsOf(values);
  if (repeatedWords > 0 || steps.length === 0) return false;
  if (steps.every((step) => step === 1)) return true;
  const isOrdered = (all: readonly number[]): boolean => all.every((step) => step * all[0] > 0);
  if (!isOrdered(steps)) return false;
  const isEven =
    steps.length > 1 &&
    steps[0] > 0 &&
    values.every((value) => /^\d+$/.test(value)) &&
    steps.every((step) => step === steps[0]);
  return isEven || (steps.length > 6 && !isOrdered(stepsOf(next?.filter(isValue) ?? [])));
}

export function judgeFirstRow(cells: Cells, below: readonly Cells[]): 'names' | 'data' | 'either' {
  const comparison = compare(cells, below);
  const { values, words, wordsAboveValues, repeatedWords, newWords } = comparison;
  const areLabels = mayBeLabels(comparison, below[0]);
  if (wordsAboveValues > 0) {
    // Among values that fit their columns, a word may be a slip, or stand for a missing value.
    const mostValues = values.some((value) => /[.,]/.test(value)) ? wordsAboveValues : 2 * words;
    return areLabels || values.length <= mostValues ? 'names' : 'either';
  }
  if (values.length > 0) {
    const isCount = values.length > 2 && stepsOf(values).every((step) => step === 1);
    // A data frame leaves its index unnamed.
    if (isCount && (words > 0 || !cells[0]) && repeatedWords === 0) return 'names';
    return areLabels || (newWords > repeatedWords && newWords >= values.length) ? 'either' : 'data';
  }
  if (words < 2 || repeatedWords === 0) return 'names';
  if (repeatedWords > words / 2) return words > 2 ? 'data' : 'either';
  return newWords === 0 && words > 2 ? 'either' : 'names';
}
