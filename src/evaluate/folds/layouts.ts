/** The rows that must stay together, in folds and in a split: groups, copies, and rows of one time. */
import { indices, pick } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { type Phrase, phrase, setting } from '../../core/message.js';
import type { Random } from '../../core/random.js';
import { sortedOrder } from '../../core/sort.js';
import { quote } from '../../core/words.js';
import type { Copies } from '../../grow/recipe.js';
import { asCategorical } from '../../table/categories.js';
import type { Column } from '../../table/column.js';
import { isGap } from '../../table/column.js';

function refuseGaps(column: Column, rows: Int32Array, option: string): void {
  const row = rows.find((row) => isGap(column, row));
  if (row === undefined) return;
  throw new CopseError(
    'BAD_DATA',
    phrase`Column ${quote(column.name)}, row ${row + 1}: ${setting(option)} needs a value in every row.`,
    { column: column.name, row: row + 1, cures: ['fill the cell', 'remove the row'] },
  );
}

function shuffledGroups(codes: Int32Array, count: number, rows: Int32Array, random: Random): number[][] {
  const members = Array.from({ length: count }, (): number[] => []);
  for (const row of rows) members[codes[row]].push(row);
  return Array.from(random.shuffle(indices(count)), (group) => members[group]).filter(
    ({ length }) => length > 0,
  );
}

/** The rows of each of the column's values, with the groups in random order. */
export function groupsIn(column: Column, rows: Int32Array, random: Random): number[][] {
  refuseGaps(column, rows, 'groupBy');
  const { codes, categories } = asCategorical(column);
  return shuffledGroups(codes, categories.length, rows, random);
}

export const groupsOfCopies = (copies: Copies, rows: Int32Array, random: Random): number[][] =>
  shuffledGroups(copies.originals, copies.originalCount, rows, random);

/** The rows sorted by `column`, or else as they stand, and the places in that order where a later time starts. */
export function inTimeOrder(
  column: Column | null,
  rows: Int32Array,
  curesForText?: Phrase[],
): Record<'order' | 'starts', Int32Array> {
  if (column?.type === 'categorical') {
    throw new CopseError(
      'BAD_DATA',
      phrase`${setting('orderBy')} needs dates or numbers, and ${quote(column.name)} is text.`,
      { column: column.name, cures: curesForText },
    );
  }
  if (column) refuseGaps(column, rows, 'orderBy');
  const times = new Float64Array(column ? pick(column.values, rows) : rows);
  const order = sortedOrder(times);
  const starts = indices(rows.length).filter((i) => i > 0 && times[order[i]] !== times[order[i - 1]]);
  return { order: pick(rows, order), starts };
}
