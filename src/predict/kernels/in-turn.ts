/**
 * Walks of any rows through any trees, which each take a step in turn, so that their cache misses overlap. It needs
 * no preparation, so it is the kernel for a few rows, and the only one in `copse/predict`.
 */

import { joinedBlocks } from '../../core/arrays.js';
import { partOf } from '../../features/parts.js';
import { FLAG_BITS, SUBSET, sideBit, type Tree } from '../../tree/layout.js';
import { branchOf } from '../route.js';
import type { BlockCounter } from '../score-blocks.js';
import type { Tally } from '../tally.js';

const WALKS_AT_ONCE = 512;

/** By walk: its tree, its row and where it is. */
const treeOf = new Int32Array(WALKS_AT_ONCE);
const rowOf = new Int32Array(WALKS_AT_ONCE);
const nodeOf = new Int32Array(WALKS_AT_ONCE);
/** The walks that have not reached a leaf. */
const walking = new Int32Array(WALKS_AT_ONCE);

function walkToLeaves(
  trees: readonly Tree[],
  cells: Float64Array,
  rowCount: number,
  walkCount: number,
): void {
  for (let count = walkCount, kept = 0; count > 0; count = kept, kept = 0) {
    for (let i = 0; i < count; i++) {
      const walk = walking[i];
      const node = nodeOf[walk];
      const tree = trees[treeOf[walk]];
      const { links } = tree;
      const test = links[(node << 2) + 2];
      if (!test) continue;
      const value = cells[((test >> FLAG_BITS) - 1) * rowCount + rowOf[walk]];
      const threshold = tree.numbers[node << 1];
      // The kind of split cannot be foreseen, so both sides are worked out, and the lowest bit of one is kept.
      const isSubset = (test & SUBSET) >> 1;
      const bit = sideBit(value) & (0 - isSubset);
      const bySubset = bit < 32 ? links[node << 2] >> bit : branchOf(tree, node, value, false);
      // NaN fails both comparisons, and GAPS_LAST is the test's lowest bit.
      const byThreshold = +(value > threshold) | (test & ~+(value <= threshold));
      nodeOf[walk] = links[(node << 2) + 3] + ((bySubset & isSubset) | (byThreshold & (1 - isSubset)));
      walking[kept++] = walk;
    }
  }
}

/** Adds every tree's answers for all of a tally's rows, whose columns lie end to end in `cells`. */
export function countInTurn(tally: Tally, cells: Float64Array): void {
  const { trees } = tally.forest;
  const rowCount = tally.voters.length;
  const walkCount = trees.length * rowCount;
  for (let first = 0; first < walkCount; first += WALKS_AT_ONCE) {
    const count = Math.min(WALKS_AT_ONCE, walkCount - first);
    let quick = 0;
    for (let walk = 0; walk < count; walk++) {
      treeOf[walk] = (first + walk) / rowCount;
      rowOf[walk] = (first + walk) % rowCount;
      nodeOf[walk] = 0;
      if (tally.takesLeaves(trees[treeOf[walk]])) walking[quick++] = walk;
    }
    walkToLeaves(trees, cells, rowCount, quick);
    for (let walk = 0; walk < count; walk++) {
      const tree = trees[treeOf[walk]];
      if (tally.takesLeaves(tree)) tally.addLeaf(tree, nodeOf[walk], rowOf[walk]);
      else tally.addWalk(tree, (feature) => cells[feature * rowCount + rowOf[walk]], rowOf[walk]);
    }
  }
}

export const countBlockInTurn: BlockCounter = (tally, { columns }) => {
  const features = tally.forest.sources?.map(({ column, part }) =>
    columns[column].map((cell) => partOf(cell, part)),
  );
  countInTurn(tally, joinedBlocks(features ?? columns));
};
