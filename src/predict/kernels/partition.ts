/**
 * Finds leaves as a tree was grown: each node parts its rows in two. That reads columns where they lie, and suits
 * every kind of two-way split, but costs a misprediction a node.
 */
import { type FeatureValues, MISSING, UNSEEN } from '../../table/column.js';
import {
  FLAG_BITS,
  GAPS_LAST,
  SUBSET,
  sideBit,
  TABLE_ENTRIES,
  TABLE_ENTRY_COUNT,
  TABLE_OTHERS_RIGHT,
  type Tree,
} from '../../tree/layout.js';
import { type FinderMaker, MOST_BLOCK_ROWS } from '../blocks.js';

/** A power of two from MOST_BLOCK_ROWS up, so that one bit tells the halves of `order` apart. */
const HALF = 1 << 15;

export const walks = {
  /** Two halves: a split moves its rows to the same stretch of the other, the left ones from the front. */
  order: new Int32Array(2 * HALF),
  /** Right children that wait their turn: the node, where its rows start, and their count. */
  pending: new Int32Array(3 * MOST_BLOCK_ROWS),
  leaves: new Int32Array(MOST_BLOCK_ROWS),
} as const;

/** For splits with too many categories to keep a whole bitmap of their own. Zero between uses. */
let spareBitmap = new Int32Array(0);

// Both return where the right child's rows start. A mask picks the end that a row goes to, with no branch.

function partByThreshold(
  tree: Tree,
  node: number,
  column: FeatureValues,
  start: number,
  count: number,
): number {
  const { order } = walks;
  const threshold = tree.numbers[node << 1];
  const gapsGoRight = tree.links[(node << 2) + 2] & GAPS_LAST;
  let front = start ^ HALF;
  let room = (count - 1) | 0;
  do {
    const row = order[(start + room) | 0];
    const value = column[row];
    // NaN fails both comparisons.
    const rightMask = (0 - (+(value > threshold) | (gapsGoRight & ~+(value <= threshold)))) | 0;
    order[(front + (room & rightMask)) | 0] = row;
    front = (front + 1 + rightMask) | 0;
  } while (room-- > 0);
  return front;
}

function partByBitmap(
  bitmap: Int32Array,
  firstWord: number,
  flip: number,
  codes: FeatureValues,
  start: number,
  count: number,
): number {
  const { order } = walks;
  let front = start ^ HALF;
  let room = (count - 1) | 0;
  do {
    const row = order[(start + room) | 0];
    const bit = (codes[row] - UNSEEN) | 0;
    const rightMask = (0 - (((bitmap[(firstWord + (bit >> 5)) | 0] >> bit) & 1) ^ flip)) | 0;
    order[(front + (room & rightMask)) | 0] = row;
    front = (front + 1 + rightMask) | 0;
  } while (room-- > 0);
  return front;
}

/** Flips the bit of each code that a subset sends away from the others. */
function toggleOpposites(tables: Int32Array, table: number, test: number): void {
  const others = tables[table + TABLE_OTHERS_RIGHT];
  const start = table + TABLE_ENTRIES;
  spareBitmap[0] ^= ((test & GAPS_LAST) ^ others) << sideBit(MISSING);
  for (let at = start + tables[table + TABLE_ENTRY_COUNT]; at-- > start; ) {
    const bit = sideBit(tables[at] >> 1);
    spareBitmap[bit >> 5] ^= ((tables[at] & 1) ^ others) << bit;
  }
}

function partBySubset(
  { tables, links }: Tree,
  node: number,
  categoryCount: number,
  codes: FeatureValues,
  start: number,
  count: number,
): number {
  if (sideBit(categoryCount) <= 32) return partByBitmap(links, node << 2, 0, codes, start, count);
  const table = links[(node << 2) + 1];
  const test = links[(node << 2) + 2];
  toggleOpposites(tables, table, test);
  const middle = partByBitmap(spareBitmap, 0, tables[table + TABLE_OTHERS_RIGHT], codes, start, count);
  toggleOpposites(tables, table, test);
  return middle;
}

function partDown(
  tree: Tree,
  columns: readonly FeatureValues[],
  categoryCounts: readonly number[],
  rowCount: number,
): void {
  const { order, pending, leaves } = walks;
  const { links } = tree;
  for (let node = 0, start = 0, count = rowCount | 0, top = 0; ; ) {
    const test = links[(node << 2) + 2];
    if (test === 0) {
      for (let i = 0; i < count; i++) leaves[order[start + i]] = node;
      if (top === 0) return;
      count = pending[--top];
      start = pending[--top];
      node = pending[--top];
      continue;
    }
    const feature = (test >> FLAG_BITS) - 1;
    const column = columns[feature];
    const middle =
      test & SUBSET
        ? partBySubset(tree, node, categoryCounts[feature], column, start, count)
        : partByThreshold(tree, node, column, start, count);
    start ^= HALF;
    const leftCount = middle - start;
    const hasLeft = +(leftCount > 0);
    // It goes on with the first child that has rows, and the second waits only if both have some.
    node = links[(node << 2) + 3] + 1;
    pending[top] = node;
    pending[top + 1] = middle;
    pending[top + 2] = count - leftCount;
    top += 3 * (hasLeft & +(leftCount < count));
    node -= hasLeft;
    count += hasLeft * (leftCount - count);
  }
}

export const partitionFinder: FinderMaker = ({ columns }, { categoryCounts }) => {
  const words = (categoryCounts.reduce((most, count) => Math.max(most, count), 0) >> 5) + 2;
  if (spareBitmap.length < words) spareBitmap = new Int32Array(words);
  return (tree, rows) => {
    walks.order.set(rows);
    if (rows.length > 0) partDown(tree, columns, categoryCounts, rows.length);
    return walks.leaves;
  };
};
