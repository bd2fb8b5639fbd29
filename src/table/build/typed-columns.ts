import type { Message } from '../../core/message.js';
import { asCategorical } from '../categories.js';
import type { Column } from '../column.js';
import { isFloats } from '../data.js';
import type { ColumnPlan, SourceFacts } from '../infer/column-plan.js';
import { TableBuilder } from './table-builder.js';

function valuesIfAll(cells: ArrayLike<unknown>, type: 'numeric' | 'date'): Float64Array | undefined {
  let values: Float64Array | undefined;
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    if (cell === null || cell === undefined) continue;
    if (type === 'numeric' ? typeof cell !== 'number' : !(cell instanceof Date)) return undefined;
    values ??= new Float64Array(cells.length).fill(NaN);
    values[row] = +cell;
  }
  return values;
}

/** Cells that are all numbers or all dates need no inference. Float arrays are used as they are. */
function plainColumn(cells: ArrayLike<unknown>, plan: ColumnPlan): Column | undefined {
  if (plan.convert) return undefined;
  const numbers = isFloats(cells) ? cells : valuesIfAll(cells, 'numeric');
  const values = numbers ?? (plan.type === 'numeric' ? undefined : valuesIfAll(cells, 'date'));
  if (!values) return undefined;
  const type = numbers && plan.type !== 'date' ? 'numeric' : 'date';
  const column: Column = { name: plan.name, type, values, ...(plan.declared && { declared: plan.declared }) };
  return plan.type === 'categorical' ? asCategorical(column) : column;
}

/** Types whole columns of cells, which are fetched one at a time. */
export function typedColumns(
  plans: readonly ColumnPlan[],
  cellsOf: (index: number) => ArrayLike<unknown>,
  source: SourceFacts,
  notices: Message[],
): Column[] {
  const mixedCells: ArrayLike<unknown>[] = [];
  const plain = plans.map((plan, index) => {
    const cells = cellsOf(index);
    const column = plainColumn(cells, plan);
    if (!column) mixedCells.push(cells);
    return column;
  });
  const builder = new TableBuilder(
    plans.filter((_, index) => !plain[index]),
    source,
  );
  builder.append(mixedCells, mixedCells[0]?.length ?? 0);
  const inferred = builder.finish(notices).reverse();
  return plain.map((column) => column ?? (inferred.pop() as Column));
}
