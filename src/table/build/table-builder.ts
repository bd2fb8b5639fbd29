import type { Message } from '../../core/message.js';
import type { Column, DecimalMark } from '../column.js';
import type { ColumnPlan, SourceFacts } from '../infer/column-plan.js';
import { faultError } from '../infer/faults.js';
import { checkLimit, LIMITS } from '../limits.js';
import { ColumnBuilder } from './column-builder.js';

/** Rows between two reviews, for readers that do not come in batches of their own. */
export const BATCH_ROWS = 4096;

/** Builds columns side by side, since one column's decimal mark may settle another's. */
export class TableBuilder {
  readonly columns: readonly ColumnBuilder[];
  rowCount = 0;
  readonly #source: SourceFacts;
  #capacity = 0;
  #decimal: DecimalMark | undefined;

  constructor(plans: readonly ColumnPlan[], source: SourceFacts) {
    this.#source = source;
    this.columns = plans.map((plan) => new ColumnBuilder(plan, source));
  }

  /** Makes room for `count` more rows. With a good guess of the final count, nothing is ever copied. */
  reserve(count: number, expectedRows = 0): void {
    const needed = this.rowCount + count;
    if (needed <= this.#capacity) return;
    checkLimit(needed * this.columns.length, LIMITS.cells, 'cells in a table');
    const mostRows = Math.floor(LIMITS.cells / (this.columns.length || 1));
    this.#capacity = Math.min(mostRows, Math.ceil(Math.max(needed, expectedRows, this.#capacity * 1.5)));
    for (const column of this.columns) column.reserve(this.#capacity, this.rowCount);
  }

  /** Call after setting `count` more rows in every column. */
  commit(count: number): void {
    this.rowCount += count;
    const due = this.columns.filter((column) => column.needsReview(this.rowCount));
    if (due.length > 0) this.#decimal ??= this.#agreedDecimal();
    for (const column of due) column.review(this.rowCount, this.#decimal);
  }

  /** Appends `count` rows from one list of cells for each column. */
  append(cells: readonly ArrayLike<unknown>[], count: number): void {
    this.reserve(count);
    for (let start = 0; start < count; start += BATCH_ROWS) {
      const size = Math.min(BATCH_ROWS, count - start);
      this.columns.forEach((column, index) => {
        const given = cells[index];
        for (let row = 0; row < size; row++) column.set(this.rowCount + row, given[start + row]);
      });
      this.commit(size);
    }
  }

  #agreedDecimal(): DecimalMark | undefined {
    const marks = new Set(this.columns.map((column) => column.decimalMark(this.rowCount)));
    marks.delete(undefined);
    return marks.size === 1 ? [...marks][0] : undefined;
  }

  finish(notices: Message[]): Column[] {
    const decimal = this.#agreedDecimal();
    const faults = this.columns.flatMap((column) => column.settle(this.rowCount, decimal) ?? []);
    if (faults.length > 0) throw faultError(faults, this.#source);
    return this.columns.map((column) => column.finish(notices));
  }
}
