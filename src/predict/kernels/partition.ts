/**
 * Finds leaves as a tree was grown: each node parts its rows in two. That suits every kind of two-way split, but
 * costs a misprediction a node.
 */
import { staggered } from '../../core/arrays.js';
import { type FeatureValues, UNSEEN } from '../../table/column.js';
import { FLAG_BITS, GAPS_LAST, SUBSET, type Tree } from '../../tree/layout.js';
import { type FinderMaker, MOST_BLOCK_ROWS } from '../blocks.js';
import { bitmapLength, othersSideOf, toggleOpposites } from './bitmap.js';
import { fitStage, isWorthCopying, leavesOfRows, stage } from './stage.js';

/** A power of two from MOST_BLOCK_ROWS up, so that one bit tells the halves of `order` apart. */
const HALF = 1 << 15;

const rowLists = {
  /** Two halves: a split moves its rows to the same stretch of the other, the left ones from the front. */
  order: staggered(Int32Array, 2 * HALF),
  /** Right children that wait their turn: the node, where its rows start, and their count. */
  pending: staggered(Int32Array, 3 * MOST_BLOCK_ROWS),
} as const;

/** Feature f starts at `stage.cells[f * stride]`, as codes if it has categories. */
interface Block {
  readonly stride: number;
  /** Set where numbers are read from these, and only the codes were staged. */
  readonly unstaged: readonly FeatureValues[] | null;
  readonly categoryCounts: readonly number[];
  /** For features with more categories than a node has bits. Zero between uses. */
  readonly bitmap: Int32Array;
}

// These three return where the right child's rows start. A mask picks the end that a row goes to, with no branch.

/** It is small enough to be inlined, which lets the stage's cells count as constant in it. */
function partByThreshold(
  cells: FeatureValues,
  first: number,
  threshold: number,
  gapsGoRight: number,
  start: number,
  count: number,
): number {
  const { order } = rowLists;
  let front = start ^ HALF;
  let room = (count - 1) | 0;
  do {
    const row = order[(start + room) | 0];
    const value = cells[(first + row) | 0];
    // NaN fails both comparisons.
    const rightMask = (0 - (+(value > threshold) | (gapsGoRight & ~+(value <= threshold)))) | 0;
    order[(front + (room & rightMask)) | 0] = row;
    front = (front + 1 + rightMask) | 0;
    room = (room - 1) | 0;
  } while (room >= 0);
  return front;
}

function partByWord(first: number, word: number, start: number, count: number): number {
  const { order } = rowLists;
  const { codes } = stage;
  let front = start ^ HALF;
  let room = (count - 1) | 0;
  do {
    const row = order[(start + room) | 0];
    const rightMask = (0 - ((word >> (codes[(first + row) | 0] - UNSEEN)) & 1)) | 0;
    order[(front + (room & rightMask)) | 0] = row;
    front = (front + 1 + rightMask) | 0;
    room = (room - 1) | 0;
  } while (room >= 0);
  return front;
}

function partByBitmap(
  first: number,
  opposites: Int32Array,
  others: number,
  start: number,
  count: number,
): number {
  const { order } = rowLists;
  const { codes } = stage;
  let front = start ^ HALF;
  let room = (count - 1) | 0;
  do {
    const row = order[(start + room) | 0];
    const bit = (codes[(first + row) | 0] - UNSEEN) | 0;
    const rightMask = (0 - (((opposites[bit >> 5] >> bit) & 1) ^ others)) | 0;
    order[(front + (room & rightMask)) | 0] = row;
    front = (front + 1 + rightMask) | 0;
    room = (room - 1) | 0;
  } while (room >= 0);
  return front;
}

function partDown(tree: Tree, block: Block, rowCount: number): void {
  const { order, pending } = rowLists;
  const { cells } = stage;
  const leaves = leavesOfRows;
  const { links, numbers } = tree;
  const { stride, unstaged, categoryCounts, bitmap } = block;
  for (let node = 0, start = 0, count = rowCount | 0, top = 0; ; ) {
    const test = links[(node << 2) + 2];
    if (test === 0) {
      for (let i = 0; i < count; i++) leaves[order[(start + i) | 0]] = node;
      if (top === 0) return;
      count = pending[--top];
      start = pending[--top];
      node = pending[--top];
      continue;
    }
    const feature = (test >> FLAG_BITS) - 1;
    const first = Math.imul(feature, stride);
    let middle: number;
    if ((test & SUBSET) === 0) {
      const threshold = numbers[node << 1];
      middle =
        unstaged === null
          ? partByThreshold(cells, first, threshold, test & GAPS_LAST, start, count)
          : partByThreshold(unstaged[feature], 0, threshold, test & GAPS_LAST, start, count);
    } else if (bitmapLength(categoryCounts[feature]) === 1) {
      middle = partByWord(first << 1, links[node << 2], start, count);
    } else {
      toggleOpposites(tree, node, bitmap, 0);
      middle = partByBitmap(first << 1, bitmap, othersSideOf(tree, node), start, count);
      toggleOpposites(tree, node, bitmap, 0);
    }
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

export const partitionFinder: FinderMaker = (rows, forest) => {
  const { columns } = rows;
  const { categoryCounts } = forest;
  const unstaged = isWorthCopying(rows, forest) ? null : columns;
  const stride = rows.rowCount;
  fitStage(columns.length * stride, 0);
  for (let feature = 0; feature < columns.length; feature++) {
    if (categoryCounts[feature] >= 0) stage.codes.set(columns[feature], 2 * feature * stride);
    else if (!unstaged) stage.cells.set(columns[feature], feature * stride);
  }
  const bitmap = new Int32Array(
    bitmapLength(categoryCounts.reduce((most, count) => Math.max(most, count), 0)),
  );
  const block = { stride, unstaged, categoryCounts, bitmap };
  return (tree, some) => {
    rowLists.order.set(some);
    if (some.length > 0) partDown(tree, block, some.length);
    return leavesOfRows;
  };
};
