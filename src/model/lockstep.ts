/**
 * Fast walks through trees of two-way splits. One walk is a chain of loads that wait for each other, so
 * several run in lockstep, without branches. Tests hold them to `branchOf`.
 */
import { UNSEEN } from '../table/column.js';
import { blockCells, MOST_BLOCK_ROWS, type RowBlock } from './block.js';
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

/** Reading a tree once from end to end pays off from about this many nodes for each row. */
const NODES_WORTH_A_ROW = 24;
const MOST_COPIED_NODES = 1 << 19;
const LANES = 256;
const STEPS_BETWEEN_CHECKS = 6;

/** A copy of the tree being walked, in constant arrays for the same reason as `blockCells`. */
const numbers = new Float64Array(2 * MOST_COPIED_NODES + 2);
const tests = new Int32Array(numbers.buffer, 8, 4 * MOST_COPIED_NODES);
const children = new Int32Array(numbers.buffer, 12, 4 * MOST_COPIED_NODES);
const tables = new Int32Array(1 << 19);

// V8 always inlines functions this small, and a whole step only when it has budget to spare.
const numberAt = (node: number): number => numbers[node << 1];
const cellAt = (node: number): number => tests[node << 2] >> FLAG_BITS;
const childAt = (node: number): number => children[node << 2];

/** Rows still on their way, as triples: where each is, its first cell, and its place in the output. */
const lanes = new Int32Array(3 * (LANES + 4));
const leavesFound = new Int32Array(MOST_BLOCK_ROWS);

/** The side that `value` takes at a node with this test and number. */
const sideOf = (
  tree: Tree,
  tables: Int32Array,
  node: number,
  test: number,
  number: number,
  value: number,
): number => {
  if ((test & SUBSET) === 0) return +(value > number) | (+Number.isNaN(value) & test & GAPS_LAST);
  const bit = (value - UNSEEN) | 0;
  return bit >> 5 < tables[(number + TABLE_WORD_COUNT) | 0]
    ? (tables[((number | 0) + TABLE_BITMAP + (bit >> 5)) | 0] >> bit) & 1
    : branchOf(tree, node, value, false) | 0;
};

/** Where there are only thresholds and no gaps. */
function advancePlain(end: number): void {
  for (let lane = 0; lane < end; lane += 12) {
    const rowA = lanes[lane + 1];
    const rowB = lanes[lane + 4];
    const rowC = lanes[lane + 7];
    const rowD = lanes[lane + 10];
    let a = lanes[lane];
    let b = lanes[lane + 3];
    let c = lanes[lane + 6];
    let d = lanes[lane + 9];
    for (let step = 0; step < STEPS_BETWEEN_CHECKS; step++) {
      a = (childAt(a) + +(blockCells[(rowA + cellAt(a)) | 0] > numberAt(a))) | 0;
      b = (childAt(b) + +(blockCells[(rowB + cellAt(b)) | 0] > numberAt(b))) | 0;
      c = (childAt(c) + +(blockCells[(rowC + cellAt(c)) | 0] > numberAt(c))) | 0;
      d = (childAt(d) + +(blockCells[(rowD + cellAt(d)) | 0] > numberAt(d))) | 0;
    }
    lanes[lane] = a;
    lanes[lane + 3] = b;
    lanes[lane + 6] = c;
    lanes[lane + 9] = d;
  }
}

function advanceMixed(tree: Tree, end: number): void {
  for (let step = 0; step < 4; step++) {
    for (let lane = 0; lane < end; lane += 3) {
      const node = lanes[lane];
      const test = tests[node << 2];
      const value = blockCells[(lanes[lane + 1] + (test >> FLAG_BITS)) | 0];
      lanes[lane] = childAt(node) + sideOf(tree, tables, node, test, numberAt(node), value);
    }
  }
}

/** Notes where every row is, and keeps only the lanes that have not reached a leaf. */
function retireLanes(end: number): number {
  let kept = 0;
  for (let lane = 0; lane < end; lane += 3) {
    const node = lanes[lane];
    const place = lanes[lane + 2];
    leavesFound[place] = node;
    lanes[kept] = node;
    lanes[kept + 1] = lanes[lane + 1];
    lanes[kept + 2] = place;
    kept = (kept + (3 & ((0 - tests[node << 2]) >> 31))) | 0;
  }
  return kept;
}

function walkCopy(tree: Tree, { stride, hasGaps }: RowBlock, rows: Int32Array): void {
  numbers.set(tree.numbers);
  tables.set(tree.tables);
  const isPlain = !hasGaps && (tree.flags & SUBSET) === 0;
  const rowCount = rows.length | 0;
  for (let next = 0, end = 0; next < rowCount || end > 0; end = retireLanes(end)) {
    for (; end < 3 * LANES && next < rowCount; end += 3, next++) {
      lanes[end] = 0;
      lanes[end + 1] = Math.imul(rows[next], stride);
      lanes[end + 2] = next;
    }
    // A last group of fewer than four is filled up with walks that nobody reads.
    for (let spare = end; spare < end + 9; spare++) lanes[spare] = 0;
    if (isPlain) advancePlain(end);
    else advanceMixed(tree, end);
  }
}

const step = (tree: Tree, cells: Float64Array, row: number, node: number): number => {
  const test = tree.links[(node << 2) + 2];
  const value = cells[(row + (test >> FLAG_BITS)) | 0];
  return (
    (tree.links[(node << 2) + 3] + sideOf(tree, tree.tables, node, test, tree.numbers[node << 1], value)) | 0
  );
};

/** Many rows through one tree, or one row through many trees, three walks at a time and with no copy. */
function walkInPlace(
  trees: readonly Tree[],
  cells: Float64Array,
  rows: Int32Array,
  stride: number,
  leaves: Int32Array,
): void {
  const last = Math.max(trees.length, rows.length) - 1;
  const byTree = +(trees.length > 1);
  const byRow = 1 - byTree;
  for (let i = 0; i <= last; i += 3) {
    const j = Math.min(i + 1, last);
    const k = Math.min(i + 2, last);
    const treeA = trees[i * byTree];
    const treeB = trees[j * byTree];
    const treeC = trees[k * byTree];
    const rowA = rows[i * byRow] * stride;
    const rowB = rows[j * byRow] * stride;
    const rowC = rows[k * byRow] * stride;
    let a = 0;
    let b = 0;
    let c = 0;
    // A step raises a node's number unless it is a leaf, so an unchanged sum means three leaves.
    for (let before = -1; before !== a + b + c; ) {
      before = a + b + c;
      a = step(treeA, cells, rowA, a);
      b = step(treeB, cells, rowB, b);
      c = step(treeC, cells, rowC, c);
    }
    leaves[i] = a;
    leaves[j] = b;
    leaves[k] = c;
  }
}

/** Sets `leaves[i]` to the leaf that row `rows[i]` of the block reaches. */
export function findLeaves(tree: Tree, block: RowBlock, rows: Int32Array, leaves: Int32Array): void {
  const fits = tree.nodeCount <= MOST_COPIED_NODES && tree.tables.length <= tables.length;
  if (fits && rows.length * NODES_WORTH_A_ROW >= tree.nodeCount) {
    walkCopy(tree, block, rows);
    leaves.set(leavesFound.subarray(0, rows.length));
  } else if (rows.length > 0) walkInPlace([tree], block.cells, rows, block.stride, leaves);
}

const FIRST_ROW = new Int32Array(1);

/** Sets `leaves[i]` to the leaf of `trees[i]` that the block's only row reaches. */
export function findLeavesOfRow(trees: readonly Tree[], { cells }: RowBlock, leaves: Int32Array): void {
  walkInPlace(trees, cells, FIRST_ROW, 0, leaves);
}
