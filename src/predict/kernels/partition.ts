/**
 * Finds leaves as a tree was grown: each node parts its rows in two. That reads columns where they lie, and suits
 * every kind of two-way split, but costs a misprediction a node.
 */
import { type FeatureValues, UNSEEN } from '../../table/column.js';
import {
  FLAG_BITS,
  GAPS_LAST,
  SUBSET,
  TABLE_BITMAP,
  TABLE_OTHERS_RIGHT,
  TABLE_WORD_COUNT,
  type Tree,
  toggleOpposites,
} from '../../tree/layout.js';
import { type FinderMaker, MOST_BLOCK_ROWS } from '../blocks.js';

export const walks = {
  /** Two halves: a split moves its rows to the same stretch of the other, the left ones from the front. */
  order: new Int32Array(2 * MOST_BLOCK_ROWS),
  /** Right children that wait their turn: the node, where its rows start, and their count. */
  pending: new Int32Array(3 * MOST_BLOCK_ROWS),
  leaves: new Int32Array(MOST_BLOCK_ROWS),
} as const;

/** For splits with too many categories to keep a bitmap of their own. Zero between uses. */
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
  let front = start ^ MOST_BLOCK_ROWS;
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
  othersGoRight: number,
  codes: FeatureValues,
  start: number,
  count: number,
): number {
  const { order } = walks;
  let front = start ^ MOST_BLOCK_ROWS;
  let room = (count - 1) | 0;
  do {
    const row = order[(start + room) | 0];
    const bit = (codes[row] - UNSEEN) | 0;
    const rightMask = (0 - (((bitmap[(firstWord + (bit >> 5)) | 0] >> bit) & 1) ^ othersGoRight)) | 0;
    order[(front + (room & rightMask)) | 0] = row;
    front = (front + 1 + rightMask) | 0;
  } while (room-- > 0);
  return front;
}

function partBySubset(tree: Tree, node: number, codes: FeatureValues, start: number, count: number): number {
  const { tables } = tree;
  const table = tree.numbers[node << 1] | 0;
  const others = tables[table + TABLE_OTHERS_RIGHT];
  if (tables[table + TABLE_WORD_COUNT] > 0) {
    return partByBitmap(tables, table + TABLE_BITMAP, others, codes, start, count);
  }
  const test = tree.links[(node << 2) + 2];
  toggleOpposites(tables, table, test, spareBitmap, 0);
  const middle = partByBitmap(spareBitmap, 0, others, codes, start, count);
  toggleOpposites(tables, table, test, spareBitmap, 0);
  return middle;
}

function partDown(tree: Tree, columns: readonly FeatureValues[], rowCount: number): void {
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
    const column = columns[(test >> FLAG_BITS) - 1];
    const middle =
      test & SUBSET
        ? partBySubset(tree, node, column, start, count)
        : partByThreshold(tree, node, column, start, count);
    start ^= MOST_BLOCK_ROWS;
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
    if (rows.length > 0) partDown(tree, columns, rows.length);
    return walks.leaves;
  };
};
