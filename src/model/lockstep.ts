/**
 * Fast walks through trees of two-way splits. One walk is a chain of loads that wait for each other, so
 * many run side by side in lanes, without branches. Tests hold them to `branchOf`.
 */
import { currentBlock, MOST_BLOCK_ROWS, type RowBlock } from './block.js';
import { stage, stageCodes, stageTrees } from './staging.js';
import { BINNED, GAPS_SPREAD, MULTIWAY, numberOf, SUBSET, type Tree } from './tree.js';
import { walkInPlace } from './walk-in-place.js';

const LANES = 512;
/** Few walks end within the first steps, so those go unchecked for longer. */
const FIRST_STEPS = 10;
const LATER_STEPS = 6;
/** Staging a node costs about as much as it saves on one walk in this many. */
const NODES_WORTH_A_WALK = 16;

const lanes = {
  /** Walks under way: where each is, and its place, which is its row or, for a single row, its tree. */
  laneNodes: new Int32Array(LANES + 3),
  lanePlaces: new Int32Array(LANES + 3),
  leafOfPlace: new Int32Array(MOST_BLOCK_ROWS),
} as const;

/** Every row reaches exactly one leaf, by two-way splits. */
export function walksInLockstep(tree: Tree): boolean {
  return (tree.flags & (MULTIWAY | GAPS_SPREAD | BINNED)) === 0;
}

// The steps are written out, since V8 inlines a function of their size only when it has budget to spare.

/** Where there are only thresholds and no gaps. */
function advancePlain(count: number, stride: number, steps: number): void {
  const { blockCells } = currentBlock;
  const { laneNodes, lanePlaces } = lanes;
  const { stagedNumbers, stagedCells, stagedChildren } = stage;
  for (let lane = 0; lane < count; lane += 4) {
    const rowA = Math.imul(lanePlaces[lane], stride);
    const rowB = Math.imul(lanePlaces[lane + 1], stride);
    const rowC = Math.imul(lanePlaces[lane + 2], stride);
    const rowD = Math.imul(lanePlaces[lane + 3], stride);
    let a = laneNodes[lane];
    let b = laneNodes[lane + 1];
    let c = laneNodes[lane + 2];
    let d = laneNodes[lane + 3];
    let step = steps;
    do {
      a = (stagedChildren[a] + +(blockCells[(rowA + stagedCells[a]) | 0] > stagedNumbers[a])) | 0;
      b = (stagedChildren[b] + +(blockCells[(rowB + stagedCells[b]) | 0] > stagedNumbers[b])) | 0;
      c = (stagedChildren[c] + +(blockCells[(rowC + stagedCells[c]) | 0] > stagedNumbers[c])) | 0;
      d = (stagedChildren[d] + +(blockCells[(rowD + stagedCells[d]) | 0] > stagedNumbers[d])) | 0;
      a = (stagedChildren[a] + +(blockCells[(rowA + stagedCells[a]) | 0] > stagedNumbers[a])) | 0;
      b = (stagedChildren[b] + +(blockCells[(rowB + stagedCells[b]) | 0] > stagedNumbers[b])) | 0;
      c = (stagedChildren[c] + +(blockCells[(rowC + stagedCells[c]) | 0] > stagedNumbers[c])) | 0;
      d = (stagedChildren[d] + +(blockCells[(rowD + stagedCells[d]) | 0] > stagedNumbers[d])) | 0;
      step -= 2;
    } while (step > 0);
    laneNodes[lane] = a;
    laneNodes[lane + 1] = b;
    laneNodes[lane + 2] = c;
    laneNodes[lane + 3] = d;
  }
}

function advanceMixed(count: number, stride: number, steps: number): void {
  const { blockCells } = currentBlock;
  const { laneNodes, lanePlaces } = lanes;
  const { stagedNumbers, stagedCells, stagedChildren, stagedBitmaps, bitmapWords, blockCodes } = stage;
  let step = steps;
  do {
    let lane = 0;
    do {
      const node = laneNodes[lane];
      const cell = (Math.imul(lanePlaces[lane], stride) + stagedCells[node]) | 0;
      const code = blockCodes[cell];
      const isInBitmap = (bitmapWords[(stagedBitmaps[node] + (code >> 5)) | 0] >> code) & 1;
      laneNodes[lane] = stagedChildren[node] + (+(blockCells[cell] > stagedNumbers[node]) | isInBitmap);
    } while (++lane < count);
  } while (--step > 0);
}

/** Notes where every walk is, and keeps only the lanes that have not reached a leaf. */
function retireLanes(count: number): number {
  const { laneNodes, lanePlaces, leafOfPlace } = lanes;
  const { stagedCells } = stage;
  let kept = 0;
  for (let lane = 0; lane < count; lane++) {
    const node = laneNodes[lane];
    const place = lanePlaces[lane];
    leafOfPlace[place] = node;
    laneNodes[kept] = node;
    lanePlaces[kept] = place;
    kept = (kept + ((0 - stagedCells[node]) >>> 31)) | 0;
  }
  return kept;
}

function finishLanes(laneCount: number, stride: number, isPlain: boolean): void {
  const { laneNodes, lanePlaces } = lanes;
  for (
    let count = laneCount, steps = FIRST_STEPS;
    count > 0;
    count = retireLanes(count), steps = LATER_STEPS
  ) {
    // A last group of fewer than four is filled up with walks that nobody reads.
    for (let spare = count; spare < count + 3; spare++) laneNodes[spare] = lanePlaces[spare] = 0;
    if (isPlain) advancePlain(count, stride, steps);
    else advanceMixed(count, stride, steps);
  }
}

let blockWithCodes: RowBlock | undefined;
/** The forest that single rows have been walking lately, how often, and whether it is staged. */
let recent = {
  forests: new WeakSet<readonly Tree[]>(),
  walks: 0,
  nodeCount: 0,
  isStaged: false,
  hasSubsets: false,
};

/** False, with nothing done, where staging the tree does not pay. */
function walkStaged(tree: Tree, block: RowBlock, rows: Int32Array): boolean {
  const { laneNodes, lanePlaces } = lanes;
  const rowCount = rows.length | 0;
  if (rowCount * NODES_WORTH_A_WALK < tree.nodeCount) return false;
  const isPlain = !block.hasGaps && (tree.flags & SUBSET) === 0;
  recent.isStaged = false;
  recent.walks = 0;
  if (!stageTrees([tree], !isPlain)) return false;
  if (!isPlain && block !== blockWithCodes) {
    stageCodes(block.cells.length);
    blockWithCodes = block;
  }
  for (let first = 0; first < rowCount; first += LANES) {
    const count = Math.min(LANES, rowCount - first);
    laneNodes.fill(0, 0, count);
    lanePlaces.set(rows.subarray(first, first + count));
    finishLanes(count, block.stride, isPlain);
  }
  return true;
}

/** Sets `leaves[i]` to the leaf that row `rows[i]` of the block reaches. `rows` are ascending. */
export function findLeaves(tree: Tree, block: RowBlock, rows: Int32Array, leaves: Int32Array): void {
  const { leafOfPlace } = lanes;
  if (rows.length === 0) return;
  if (!walkStaged(tree, block, rows)) walkInPlace([tree], block.cells, rows, block.stride, leaves);
  else if (rows.length * block.stride === block.cells.length)
    leaves.set(leafOfPlace.subarray(0, rows.length));
  else for (let i = 0; i < rows.length; i++) leaves[i] = leafOfPlace[rows[i]];
}

/** Stages a whole forest once enough single rows in a row have gone through it to pay for that. */
function isStagedForRows(trees: readonly Tree[]): boolean {
  if (!recent.forests.has(trees)) {
    const nodeCount = trees.reduce((sum, tree) => sum + tree.nodeCount, 0);
    const hasSubsets = trees.some((tree) => tree.flags & SUBSET);
    recent = { forests: new WeakSet([trees]), walks: 0, nodeCount, isStaged: false, hasSubsets };
  }
  const isDue = recent.walks * NODES_WORTH_A_WALK <= recent.nodeCount;
  recent.walks += trees.length;
  if (isDue && recent.walks * NODES_WORTH_A_WALK > recent.nodeCount) {
    recent.isStaged = stageTrees(trees, true);
  }
  return recent.isStaged;
}

const FIRST_ROW = new Int32Array(1);

/** Sets `numbers[i]` to the number of the leaf that a row reaches in `trees[i]`. `cells` are as in RowBlock. */
export function findLeafNumbersOfRow(
  trees: readonly Tree[],
  cells: Float64Array,
  numbers: Float64Array,
): void {
  const { blockCells } = currentBlock;
  const { laneNodes, lanePlaces, leafOfPlace } = lanes;
  const { stagedNumbers, stagedRoots } = stage;
  const treeCount = trees.length;
  if (!isStagedForRows(trees)) {
    walkInPlace(trees, cells, FIRST_ROW, 0, numbers);
    for (let i = 0; i < treeCount; i++) numbers[i] = numberOf(trees[i], numbers[i] | 0);
    return;
  }
  let isPlain = !recent.hasSubsets;
  blockCells[0] = Number.NaN;
  for (let at = 1; at < cells.length; at++) {
    blockCells[at] = cells[at];
    if (Number.isNaN(cells[at])) isPlain = false;
  }
  if (!isPlain) stageCodes(cells.length);
  for (let first = 0; first < treeCount; first += LANES) {
    const count = Math.min(LANES, treeCount - first);
    for (let lane = 0; lane < count; lane++) {
      laneNodes[lane] = stagedRoots[first + lane];
      lanePlaces[lane] = first + lane;
    }
    finishLanes(count, 0, isPlain);
  }
  for (let i = 0; i < treeCount; i++) numbers[i] = stagedNumbers[leafOfPlace[i]];
}
