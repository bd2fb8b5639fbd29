/**
 * The kernels that need no preparation and little code. They are all that `copse/predict` has, and serve the library
 * for a forest's first records.
 */
import { indices } from '../../core/arrays.js';
import { partOf } from '../../features/parts.js';
import type { FeatureValues } from '../../table/column.js';
import {
  featureOf,
  firstChildOf,
  GAPS_LAST,
  isLeaf,
  numberOf,
  SUBSET,
  sideBit,
  type Tree,
  testOf,
} from '../../tree/layout.js';
import { branchOf } from '../route.js';
import type { BlockCounter } from '../score-blocks.js';
import type { Tally } from '../tally.js';

/** `branchOf` in a two-way tree, short enough to be inlined. */
function sideOf(tree: Tree, node: number, test: number, threshold: number, value: number): number {
  if (!(test & SUBSET)) return Number.isNaN(value) ? test & GAPS_LAST : +(value > threshold);
  return sideBit(value) < 32
    ? (tree.links[node << 2] >> sideBit(value)) & 1
    : branchOf(tree, node, value, false);
}

/** Each node parts its stretch of `rows` in two, in place, until every row's leaf can be written to `leaves`. */
export function partInPlace(
  tree: Tree,
  columns: readonly FeatureValues[],
  rows: Int32Array,
  leaves: Int32Array,
): void {
  for (const pending = [0, 0, rows.length]; pending.length; ) {
    const end = pending.pop() as number;
    const start = pending.pop() as number;
    const node = pending.pop() as number;
    const test = testOf(tree, node);
    if (!test) {
      for (let i = start; i < end; i++) leaves[rows[i]] = node;
      continue;
    }
    const threshold = numberOf(tree, node);
    const column = columns[featureOf(tree, node)];
    let middle = start;
    // Every row is swapped, so that no branch depends on its side.
    for (let i = start; i < end; i++) {
      const row = rows[i];
      rows[i] = rows[middle];
      rows[middle] = row;
      middle += 1 - sideOf(tree, node, test, threshold, column[row]);
    }
    if (middle < end) pending.push(firstChildOf(tree, node) + 1, middle, end);
    if (start < middle) pending.push(firstChildOf(tree, node), start, middle);
  }
}

export const countBlockPlainly: BlockCounter = (tally, { rowCount, columns }) => {
  const { trees, sources } = tally.forest;
  const features =
    sources?.map(({ column, part }) => columns[column].map((cell) => partOf(cell, part))) ?? columns;
  const leaves = new Int32Array(rowCount);
  for (const tree of trees) {
    if (tally.takesLeaves(tree)) {
      partInPlace(tree, features, indices(rowCount), leaves);
      for (let row = 0; row < rowCount; row++) tally.addLeaf(tree, leaves[row], row);
    } else
      for (let row = 0; row < rowCount; row++) tally.addWalk(tree, (feature) => features[feature][row], row);
  }
};

/** Adds every tree's answer for one of a tally's rows, which has these cells. */
export type RowCounter = (tally: Tally, cells: Float64Array, row: number) => void;

/** The trees take a step in turn, so that their cache misses overlap. */
export const countRowPlainly: RowCounter = (tally, cells, row) => {
  const { trees } = tally.forest;
  const nodes = trees.map(() => 0);
  for (let isWalking = trees.every((tree) => tally.takesLeaves(tree)); isWalking; ) {
    isWalking = false;
    for (let index = 0; index < trees.length; index++) {
      const tree = trees[index];
      const node = nodes[index];
      if (isLeaf(tree, node)) continue;
      const value = cells[featureOf(tree, node)];
      nodes[index] =
        firstChildOf(tree, node) + sideOf(tree, node, testOf(tree, node), numberOf(tree, node), value);
      isWalking = true;
    }
  }
  trees.forEach((tree, index) => {
    if (nodes[index]) tally.addLeaf(tree, nodes[index], row);
    else tally.addWalk(tree, (feature) => cells[feature], row);
  });
};
