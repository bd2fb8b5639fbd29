import { CopseError } from '../../core/errors.js';
import { quote } from '../../core/words.js';
import type { CategoricalColumn, Column, NumericColumn } from '../../table/column.js';
import type { Place } from '../../table/infer/column-plan.js';
import { placeText } from '../../table/infer/faults.js';
import { TOTAL } from '../../table/infer/strays.js';
import { cellAt } from '../../table/table.js';

const EXACTLY_TOTAL = /^((grand |sub-? ?)?totals?|合计|总计|合計):?$/i;
const SUMMARY = /^(sum|average|mean):?$/i;
/** Totals may be followed by an average or two. */
const LAST_ROWS = 3;

/** Whether a cell is the sum of at least three cells above it, up to the rounding of a display. */
function isSumOfAbove({ values }: NumericColumn, row: number): boolean {
  if (Number.isNaN(values[row]) || !(Math.abs(values[row]) > Math.abs(values[0] || 0))) return false;
  let [sum, terms, largest] = [0, 0, 0];
  for (let above = 0; above < row; above++) {
    if (!values[above]) continue;
    sum += values[above];
    terms++;
    largest = Math.max(largest, Math.abs(values[above]));
  }
  return terms >= 3 && Math.abs(values[row]) > largest && Math.abs(values[row] - sum) <= 1e-4 * Math.abs(sum);
}

/** Whether a cell is the mean of at least three cells above it, up to the rounding of a display. */
function isMeanOfAbove({ values }: NumericColumn, row: number): boolean {
  let [sum, terms] = [0, 0];
  for (let above = 0; above < row; above++) {
    if (Number.isNaN(values[above])) continue;
    sum += values[above];
    terms++;
  }
  return terms >= 3 && Math.abs(values[row] - sum / terms) <= 0.01 * Math.abs(values[row]);
}

function findTotalsRow(
  columns: readonly Column[],
  rowCount: number,
): [row: number, reason: string] | undefined {
  const texts = columns.filter((column): column is CategoricalColumn => column.type === 'categorical');
  const numbers = columns.filter((column): column is NumericColumn => column.type === 'numeric');
  for (let row = Math.max(1, rowCount - LAST_ROWS); row < rowCount; row++) {
    const hasGap = columns.some((column) => cellAt(column, row) === null);
    const filled = numbers.filter((column) => cellAt(column, row) !== null);
    const label = texts
      .filter((column) => column.codes.indexOf(column.codes[row]) === row)
      .map((column) => String(cellAt(column, row)))
      .find((text) => TOTAL.test(text) || SUMMARY.test(text));
    if (
      label &&
      (filled.some((column) => isSumOfAbove(column, row)) ||
        (filled.length > 0 &&
          (EXACTLY_TOTAL.test(label) ||
            (SUMMARY.test(label) && (hasGap || filled.some((column) => isMeanOfAbove(column, row)))))))
    ) {
      return [row, quote(label)];
    }
    if (filled.length >= (hasGap ? 1 : 2) && filled.every((column) => isSumOfAbove(column, row))) {
      return [row, `its ${quote(filled[0].name)} is the sum of the rows above`];
    }
  }
  // A subtotal can be anywhere, and leaves the other text columns empty.
  for (const column of texts.length > 1 && numbers.length > 0 ? texts : []) {
    const code = column.categories.findIndex(
      (label) => typeof label === 'string' && EXACTLY_TOTAL.test(label),
    );
    const row = code < 0 ? -1 : column.codes.indexOf(code);
    if (row >= 0 && texts.every((other) => other === column || cellAt(other, row) === null)) {
      return [row, quote(column.categories[code])];
    }
  }
  return undefined;
}

/** Refuses the rows that people add to a spreadsheet and that are not data. */
export function checkSummaryRows(
  columns: readonly Column[],
  rowCount: number,
  locate: (row: number) => Place,
): void {
  const refuse = (row: number, problem: string): never => {
    throw new CopseError('BAD_DATA', `${placeText(locate(row)).replace('row', 'Row')} ${problem}.`, {
      ...locate(row),
      cures: ['remove that row'],
    });
  };
  const totals = findTotalsRow(columns, rowCount);
  if (totals) refuse(totals[0], `looks like a totals row (${totals[1]})`);
  const [first] = columns;
  const code = columns.length > 1 && first.type === 'categorical' ? first.categories.indexOf(first.name) : -1;
  const row = code < 0 ? -1 : (first as CategoricalColumn).codes.indexOf(code);
  if (row >= 0 && columns.every((column) => cellAt(column, row) === column.name))
    refuse(row, 'repeats the header');
}
