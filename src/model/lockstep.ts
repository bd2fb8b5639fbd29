/**
 * Fast walks through trees of two-way splits. One walk is a chain of loads that wait for each other, so
 * several run in lockstep, without branches. Tests hold them to `branchOf`.
 */
import { UNSEEN } from '../table/column.js';
import type { RowBlock } from './block.js';
import { branchOf } from './route.js';
import {
  BINNED,
  FLAG_BITS,
  GAPS_LAST,
  GAPS_SPREAD,
  MULTIWAY,
  SUBSET,
  TABLE_BITMAP,
  TABLE_WORD_COUNT,
  type Tree,
} from './tree.js';

/** Every row reaches exactly one leaf, by two-way splits. */
export function walksInLockstep(tree: Tree): boolean {
  return (tree.flags & (MULTIWAY | GAPS_SPREAD | BINNED)) === 0;
}

/** One step where there are only thresholds and no gaps. */
const plainStep = (
  links: Int32Array,
  numbers: Float64Array,
  cells: Float64Array,
  row: number,
  node: number,
) =>
  (links[(node << 2) | 3] +
    +(cells[(row + (links[(node << 2) | 2] >> FLAG_BITS)) | 0] > numbers[node << 1])) |
  0;

const subsetSide = (tree: Tree, node: number, table: number, code: number): number => {
  const bit = (code - UNSEEN) | 0;
  return bit >> 5 < tree.tables[table + TABLE_WORD_COUNT]
    ? (tree.tables[table + TABLE_BITMAP + (bit >> 5)] >> bit) & 1
    : branchOf(tree, node, code, false);
};

const mixedStep = (tree: Tree, cells: Float64Array, row: number, node: number): number => {
  const test = tree.links[(node << 2) | 2];
  const value = cells[(row + (test >> FLAG_BITS)) | 0];
  const number = tree.numbers[node << 1];
  const side =
    test & SUBSET
      ? subsetSide(tree, node, number | 0, value | 0)
      : +(value > number) | (+Number.isNaN(value) & test & GAPS_LAST);
  return (tree.links[(node << 2) | 3] + side) | 0;
};

/** Rows still on their way: where each is, its first cell, and its place in the output. */
const LANES = 256;
const laneNodes = new Int32Array(LANES);
const laneRows = new Int32Array(LANES);
const lanePlaces = new Int32Array(LANES);

function advancePlain({ links, numbers }: Tree, cells: Float64Array, laneCount: number): void {
  for (let lane = 0; lane < laneCount; lane++) {
    laneNodes[lane] = plainStep(links, numbers, cells, laneRows[lane], laneNodes[lane]);
  }
}

function advanceMixed(tree: Tree, cells: Float64Array, laneCount: number): void {
  for (let lane = 0; lane < laneCount; lane++) {
    laneNodes[lane] = mixedStep(tree, cells, laneRows[lane], laneNodes[lane]);
  }
}

/** Notes where every row is, and keeps only the lanes that have not reached a leaf. */
function retireLanes(links: Int32Array, laneCount: number, leaves: Int32Array): number {
  let kept = 0;
  for (let lane = 0; lane < laneCount; lane++) {
    const node = laneNodes[lane];
    const place = lanePlaces[lane];
    leaves[place] = node;
    laneNodes[kept] = node;
    laneRows[kept] = laneRows[lane];
    lanePlaces[kept] = place;
    kept = (kept + +(links[(node << 2) | 2] !== 0)) | 0;
  }
  return kept;
}

/** Sets `leaves[i]` to the leaf that row `rows[i]` of the block reaches. */
export function findLeaves(tree: Tree, block: RowBlock, rows: Int32Array, leaves: Int32Array): void {
  const advance = block.hasGaps || tree.flags & SUBSET ? advanceMixed : advancePlain;
  let laneCount = 0;
  for (let next = 0; next < rows.length || laneCount > 0; ) {
    for (; laneCount < LANES && next < rows.length; laneCount++, next++) {
      laneNodes[laneCount] = 0;
      laneRows[laneCount] = rows[next] * block.stride;
      lanePlaces[laneCount] = next;
    }
    for (let step = 0; step < 4; step++) advance(tree, block.cells, laneCount);
    laneCount = retireLanes(tree.links, laneCount, leaves);
  }
}

/** Sets `leaves[i]` to the leaf of `trees[i]` that the block's only row reaches. */
export function findLeavesOfRow(trees: readonly Tree[], { cells }: RowBlock, leaves: Int32Array): void {
  const last = trees.length - 1;
  for (let i = 0; i <= last; i += 4) {
    const treeA = trees[i];
    const treeB = trees[Math.min(i + 1, last)];
    const treeC = trees[Math.min(i + 2, last)];
    const treeD = trees[Math.min(i + 3, last)];
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    // A step raises a node's number unless it is a leaf, so an unchanged sum means four leaves.
    for (let before = -1; before !== a + b + c + d; ) {
      before = a + b + c + d;
      a = mixedStep(treeA, cells, 0, a);
      b = mixedStep(treeB, cells, 0, b);
      c = mixedStep(treeC, cells, 0, c);
      d = mixedStep(treeD, cells, 0, d);
    }
    leaves[Math.min(i + 3, last)] = d;
    leaves[Math.min(i + 2, last)] = c;
    leaves[Math.min(i + 1, last)] = b;
    leaves[i] = a;
  }
}
