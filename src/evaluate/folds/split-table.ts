import { indices, pick } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { Random } from '../../core/random.js';
import { sortedOrder } from '../../core/sort.js';
import { columnNamed } from '../../learn/problem/problem.js';
import { SEED } from '../../options/folds.js';
import { checked, type OptionsOf } from '../../options/option.js';
import { COLUMN, number } from '../../options/rules.js';
import { asCategorical } from '../../table/categories.js';
import { asTable } from '../../table/from-data.js';
import { type Data, type Table, takeRows } from '../../table/table.js';

const SPLIT_OPTIONS = {
  /** The test rows: a share below 1, or a count. 0.2 by default. */
  test: {
    ...number('a share between 0 and 1, or a count', (value) => value > 0 && (value < 1 || value % 1 === 0)),
    aliases: ['test_size'],
  },
  /** A column whose values are to be as common in one part as in the other. */
  stratify: COLUMN,
  seed: SEED,
};

export interface SplitOptions extends OptionsOf<typeof SPLIT_OPTIONS> {}

/** Deals the rows at random into two tables. Within each, they keep their order. */
export function splitTable(data: Data, options: SplitOptions = {}): { train: Table; test: Table } {
  const { test = 0.2, stratify, seed = 0 } = checked(SPLIT_OPTIONS, options);
  const table = asTable(data);
  const { rowCount } = table;
  const testCount = countTestRows(test, rowCount);
  const random = new Random(seed);
  let order = random.shuffle(indices(rowCount));
  if (stratify !== undefined) {
    const { codes } = asCategorical(columnNamed(table, stratify, 'stratify'));
    order = pick(order, sortedOrder(Float64Array.from(pick(codes, order))));
  }
  // Evenly spaced picks give every run of equal values its share, to within one row.
  const isTest = new Uint8Array(rowCount);
  let credit = random.below(rowCount);
  for (const row of order) {
    credit += testCount;
    if (credit < rowCount) continue;
    credit -= rowCount;
    isTest[row] = 1;
  }
  const part = (flag: number) => indices(rowCount).filter((row) => isTest[row] === flag);
  return { train: takeRows(table, part(0)), test: takeRows(table, part(1)) };
}

function countTestRows(test: number, rowCount: number): number {
  if (rowCount < 2) throw new CopseError('BAD_DATA', 'A table needs two rows or more to be split.');
  if (test < 1) return Math.min(Math.max(Math.round(test * rowCount), 1), rowCount - 1);
  if (test < rowCount) return test;
  throw new CopseError('BAD_OPTION', phrase`${setting('test')} must be below the table's ${rowCount} rows.`);
}
