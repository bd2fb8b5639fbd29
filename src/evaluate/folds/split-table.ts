import { indices } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { Random } from '../../core/random.js';
import { stratifiedOrder } from '../../core/sample.js';
import { quote } from '../../core/words.js';
import { copiesText } from '../../learn/problem/copies/copies.js';
import { siftColumns } from '../../learn/problem/sift.js';
import { checkOneLayout, SEED } from '../../options/folds.js';
import { checked, type OptionsOf } from '../../options/option.js';
import { COLUMN, number } from '../../options/rules.js';
import { asCategorical } from '../../table/categories.js';
import { columnNamed } from '../../table/choose-columns.js';
import type { Column } from '../../table/column.js';
import { asTable } from '../../table/from-data.js';
import type { RowOf } from '../../table/row-type.js';
import { type Data, Table, takeRows } from '../../table/table.js';
import { groupsIn, groupsOfCopies, inTimeOrder } from './layouts.js';

const SPLIT_OPTIONS = {
  /** The test rows: a share below 1, or a count. 0.2 by default. */
  test: {
    ...number('a share between 0 and 1, or a count', (value) => value > 0 && (value < 1 || value % 1 === 0)),
    aliases: ['test_size'],
  },
  /** A column whose values are to be as common in one part as in the other. */
  stratify: COLUMN,
  /** A column, such as a patient's number, whose rows go to the same part. */
  groupBy: { ...COLUMN, aliases: ['groups'] },
  /** A column of dates or numbers: the test rows are the latest. */
  orderBy: COLUMN,
  seed: SEED,
};

export interface SplitOptions extends OptionsOf<typeof SPLIT_OPTIONS> {}

/** Deals the rows into two tables. Within each, they keep their order. */
export function splitTable<Given extends Data>(
  data: Given,
  options: SplitOptions = {},
): Record<'train' | 'test', Table<RowOf<Given>>> {
  const { test = 0.2, seed = 0, ...layout } = checked(SPLIT_OPTIONS, options);
  checkOneLayout(layout);
  if (layout.orderBy !== undefined && layout.stratify !== undefined)
    throw new CopseError(
      'BAD_OPTION',
      phrase`Give only one of ${setting('orderBy')} and ${setting('stratify')}.`,
    );
  const table = asTable(data);
  const { rowCount, contents, messages, skipped } = table;
  const testCount = countTestRows(test, rowCount);
  const [strata, groups, times] = (['stratify', 'groupBy', 'orderBy'] as const).map((option) => {
    const name = layout[option];
    return name === undefined ? null : columnNamed(table, name, option);
  });
  const copies = groups || times ? null : siftColumns(contents, null, rowCount, () => false).copies;
  const deal = { testCount, random: new Random(seed), strata: strata && asCategorical(strata).codes };
  const all = indices(rowCount);

  let testRows: Iterable<number>;
  if (times) testRows = latestRows(times, all, testCount);
  else if (groups) testRows = wholeGroups(deal, groupsIn(groups, all, deal.random), groups.name);
  else if (copies) testRows = wholeGroups(deal, groupsOfCopies(copies, all, deal.random));
  else testRows = randomRows(deal, all);

  const isTest = new Uint8Array(rowCount);
  for (const row of testRows) isTest[row] = 1;
  const notices = copies ? [`The split kept each row with its copies: ${copiesText(copies)}.`] : [];
  const whole = new Table(rowCount, contents, [...messages, ...notices], skipped);
  const part = (flag: number) =>
    takeRows(
      whole,
      all.filter((row) => isTest[row] === flag),
    ) as Table<RowOf<Given>>;
  return { train: part(0), test: part(1) };
}

interface Division {
  readonly testCount: number;
  readonly random: Random;
  /** Each row's code in the column to stratify by. */
  readonly strata: Int32Array | null;
}

/** Evenly spaced picks give every run of equal values its share, to within one row. */
function randomRows({ testCount, random, strata }: Division, all: Int32Array): Int32Array {
  const order = stratifiedOrder(all, strata, random);
  let credit = random.below(all.length);
  return order.filter(() => {
    credit += testCount;
    if (credit < all.length) return false;
    credit -= all.length;
    return true;
  });
}

/** Takes a group wherever that brings the test rows nearer to their share so far. A group's stratum is its first row's. */
function wholeGroups({ testCount, strata }: Division, groups: number[][], column?: string): number[] {
  if (groups.length < 2)
    throw new CopseError('BAD_DATA', 'A table needs two groups or more to be split by group.', { column });
  const share = testCount / groups.reduce((rows, { length }) => rows + length, 0);
  const order = strata ? groups.toSorted((a, b) => strata[a[0]] - strata[b[0]]) : groups;
  let owed = 0;
  const taken = order.filter(({ length }) => {
    owed += share * length;
    if (owed < length / 2) return false;
    owed -= length;
    return true;
  });
  return (taken.length > 0 ? taken.slice(0, groups.length - 1) : order.slice(0, 1)).flat();
}

/** Cuts between two times, as near to the wanted count as they allow. */
function latestRows(column: Column, all: Int32Array, testCount: number): Int32Array {
  const { order, starts } = inTimeOrder(column, all);
  if (starts.length === 0) {
    const says = phrase`${setting('orderBy')} needs two times or more, and ${quote(column.name)} has one.`;
    throw new CopseError('BAD_DATA', says, { column: column.name });
  }
  const missOf = (start: number): number => Math.abs(all.length - start - testCount);
  return order.subarray(starts.reduce((best, start) => (missOf(start) < missOf(best) ? start : best)));
}

function countTestRows(test: number, rowCount: number): number {
  if (rowCount < 2) throw new CopseError('BAD_DATA', 'A table needs two rows or more to be split.');
  if (test < 1) return Math.min(Math.max(Math.round(test * rowCount), 1), rowCount - 1);
  if (test < rowCount) return test;
  throw new CopseError('BAD_OPTION', phrase`${setting('test')} must be below the table's ${rowCount} rows.`);
}
