/**
 * The quickest way to leaves, for trees of thresholds and rows without missing values. One walk is a chain of
 * loads that wait for each other, so many run side by side, without branches.
 */
import { staggered } from '../../core/arrays.js';
import type { FeatureColumns, FeatureValues } from '../../table/column.js';
import { FLAG_BITS, GAPS_LAST, type Tree } from '../../tree/layout.js';
import type { FinderMaker, LeafFinder } from '../blocks.js';
import type { Forest } from '../forest.js';
import { partitionFinder } from './partition.js';
import { fitStage, isWorthCopying, leavesOfRows, MOST_STAGED_NODES, stage } from './stage.js';

const WALKS_AT_ONCE = 512;
/** The walks that share a loop. */
const GROUP = 8;
/** The steps between looks at which walks have ended. */
const STEPS = 4;
/** Copying a tree costs about as much as this saves on one walk for so many nodes. */
const NODES_WORTH_A_WALK = 64;
/** Wider rows would not stay in the cache. */
const MOST_FEATURES = 127;
const TILE_ROWS = 128;

/** Walks under way: where each is, and its row. */
const walks = {
  walkNodes: staggered(Int32Array, WALKS_AT_ONCE + GROUP),
  walkRows: staggered(Int32Array, WALKS_AT_ONCE + GROUP),
} as const;

/** The steps are written out, since V8 inlines a function of their size only when it has budget to spare. */
function advance(walkCount: number, rowStride: number, stepCount: number): void {
  const { thresholds, tests, children, cells } = stage;
  const { walkNodes, walkRows } = walks;
  const count = walkCount | 0;
  const stride = rowStride | 0;
  let walk = 0;
  do {
    const rowA = Math.imul(walkRows[walk], stride);
    const rowB = Math.imul(walkRows[(walk + 1) | 0], stride);
    const rowC = Math.imul(walkRows[(walk + 2) | 0], stride);
    const rowD = Math.imul(walkRows[(walk + 3) | 0], stride);
    const rowE = Math.imul(walkRows[(walk + 4) | 0], stride);
    const rowF = Math.imul(walkRows[(walk + 5) | 0], stride);
    const rowG = Math.imul(walkRows[(walk + 6) | 0], stride);
    const rowH = Math.imul(walkRows[(walk + 7) | 0], stride);
    let a = walkNodes[walk];
    let b = walkNodes[(walk + 1) | 0];
    let c = walkNodes[(walk + 2) | 0];
    let d = walkNodes[(walk + 3) | 0];
    let e = walkNodes[(walk + 4) | 0];
    let f = walkNodes[(walk + 5) | 0];
    let g = walkNodes[(walk + 6) | 0];
    let h = walkNodes[(walk + 7) | 0];
    let steps = stepCount | 0;
    do {
      a = (children[a << 2] + +(cells[(rowA + (tests[a << 2] >> FLAG_BITS)) | 0] > thresholds[a << 1])) | 0;
      b = (children[b << 2] + +(cells[(rowB + (tests[b << 2] >> FLAG_BITS)) | 0] > thresholds[b << 1])) | 0;
      c = (children[c << 2] + +(cells[(rowC + (tests[c << 2] >> FLAG_BITS)) | 0] > thresholds[c << 1])) | 0;
      d = (children[d << 2] + +(cells[(rowD + (tests[d << 2] >> FLAG_BITS)) | 0] > thresholds[d << 1])) | 0;
      e = (children[e << 2] + +(cells[(rowE + (tests[e << 2] >> FLAG_BITS)) | 0] > thresholds[e << 1])) | 0;
      f = (children[f << 2] + +(cells[(rowF + (tests[f << 2] >> FLAG_BITS)) | 0] > thresholds[f << 1])) | 0;
      g = (children[g << 2] + +(cells[(rowG + (tests[g << 2] >> FLAG_BITS)) | 0] > thresholds[g << 1])) | 0;
      h = (children[h << 2] + +(cells[(rowH + (tests[h << 2] >> FLAG_BITS)) | 0] > thresholds[h << 1])) | 0;
    } while (--steps > 0);
    walkNodes[walk] = a;
    walkNodes[(walk + 1) | 0] = b;
    walkNodes[(walk + 2) | 0] = c;
    walkNodes[(walk + 3) | 0] = d;
    walkNodes[(walk + 4) | 0] = e;
    walkNodes[(walk + 5) | 0] = f;
    walkNodes[(walk + 6) | 0] = g;
    walkNodes[(walk + 7) | 0] = h;
    walk = (walk + GROUP) | 0;
  } while (walk < count);
}

/** Notes where every walk is, and keeps only those that have not reached a leaf. */
function retire(walkCount: number): number {
  const { tests } = stage;
  const { walkNodes, walkRows } = walks;
  const leaves = leavesOfRows;
  const count = walkCount | 0;
  let kept = 0;
  let walk = 0;
  do {
    const node = walkNodes[walk];
    const row = walkRows[walk];
    leaves[row] = node;
    walkNodes[kept] = node;
    walkRows[kept] = row;
    kept = (kept + ((0 - tests[node << 2]) >>> 31)) | 0;
  } while (++walk < count);
  return kept;
}

function walkInLockstep(tree: Tree, rows: Int32Array, stride: number): Int32Array {
  const { walkNodes, walkRows } = walks;
  stage.links.set(tree.links);
  for (let first = 0; first < rows.length; first += WALKS_AT_ONCE) {
    const some = rows.subarray(first, first + WALKS_AT_ONCE);
    // The last group is filled up with walks that nobody reads, from whatever valid places are left there.
    walkNodes.fill(0);
    walkRows.set(some);
    // Few walks end above the depth that a balanced tree would have.
    let steps = 31 - Math.clz32(tree.nodeCount);
    for (let count = some.length; count > 0; count = retire(count), steps = STEPS)
      advance(count, stride, steps);
  }
  return leavesOfRows;
}

/** Returns 1 if a cell is missing. */
function copyCells(
  column: FeatureValues,
  start: number,
  end: number,
  offset: number,
  stride: number,
): number {
  const { cells } = stage;
  let hasMissing = 0;
  for (let row = start; row < end; row++) {
    const cell = column[row];
    cells[(Math.imul(row, stride) + offset) | 0] = cell;
    hasMissing |= +Number.isNaN(cell);
  }
  return hasMissing;
}

/**
 * Feature f of row r goes to `r * stride + f + 1`. Leaves test the NaN before it, and so stay where they are.
 * Gives up at a missing value.
 */
function stageRows({ rowCount, columns }: FeatureColumns, stride: number): boolean {
  walks.walkRows.fill(0);
  for (let tile = 0; tile < rowCount; tile += TILE_ROWS) {
    const end = Math.min(rowCount, tile + TILE_ROWS);
    stage.cells.fill(Number.NaN, tile * stride, end * stride);
    for (let feature = 0; feature < columns.length; feature++) {
      if (copyCells(columns[feature], tile, end, feature + 1, stride)) return false;
    }
  }
  return true;
}

/** Undefined where it is not possible, or would not pay. */
export function lockstepFinder(block: FeatureColumns, forest: Forest): LeafFinder | undefined {
  const { rowCount, columns } = block;
  const stride = columns.length + 1;
  const largest = forest.trees.reduce((most, { nodeCount }) => Math.max(most, nodeCount), 0);
  const pays =
    columns.length <= MOST_FEATURES &&
    isWorthCopying(block, forest) &&
    largest <= Math.min(MOST_STAGED_NODES, NODES_WORTH_A_WALK * rowCount) &&
    forest.trees.every(({ flags }) => (flags & ~GAPS_LAST) === 0);
  if (!pays) return undefined;
  fitStage(rowCount * stride, largest);
  return stageRows(block, stride) ? (tree, rows) => walkInLockstep(tree, rows, stride) : undefined;
}

export const quickFinder: FinderMaker = (block, forest) =>
  lockstepFinder(block, forest) ?? partitionFinder(block, forest);
