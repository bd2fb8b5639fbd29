/**
 * Fast walks through trees of two-way splits. One walk is a chain of loads that wait for each other, so
 * many run side by side in lanes, without branches. Tests hold them to `branchOf`.
 */

import { BINNED, GAPS_SPREAD, MULTIWAY, numberOf, SUBSET, type Tree } from '../../tree/layout.js';
import { currentBlock, MOST_BLOCK_ROWS, type RowBlock } from './block.js';
import { stage, stageCodes, stageTrees } from './staging.js';
import { walkInPlace } from './walk-in-place.js';

const LANES = 512;
/** The steps between looks at which walks have ended. */
const STEPS = 4;
/** The most walks in a group, which share a loop. */
const GROUP = 6;
/** Staging a node costs about as much as it saves on one walk in this many. */
const NODES_WORTH_A_WALK = 16;

const lanes = {
  /** Walks under way: where each is, and its place, which is its row or, for a single row, its tree. */
  laneNodes: new Int32Array(LANES + GROUP),
  lanePlaces: new Int32Array(LANES + GROUP),
  leafOfPlace: new Int32Array(MOST_BLOCK_ROWS),
} as const;

export const reached = {
  /** The numbers of the leaves that the latest walks have reached. */
  leafNumbers: new Float64Array(MOST_BLOCK_ROWS),
} as const;

/** Every row reaches exactly one leaf, by two-way splits. */
export function walksInLockstep(tree: Tree): boolean {
  return (tree.flags & (MULTIWAY | GAPS_SPREAD | BINNED)) === 0;
}

// The steps are written out, since V8 inlines a function of their size only when it has budget to spare.

/** Where there are only thresholds and no gaps. */
function advancePlain(laneCount: number, rowStride: number, stepCount: number): void {
  const { blockCells } = currentBlock;
  const { laneNodes, lanePlaces } = lanes;
  const { stagedNumbers, stagedCells, stagedChildren } = stage;
  const count = laneCount | 0;
  const stride = rowStride | 0;
  const steps = stepCount | 0;
  let lane = 0;
  do {
    const rowA = Math.imul(lanePlaces[lane], stride);
    const rowB = Math.imul(lanePlaces[(lane + 1) | 0], stride);
    const rowC = Math.imul(lanePlaces[(lane + 2) | 0], stride);
    const rowD = Math.imul(lanePlaces[(lane + 3) | 0], stride);
    const rowE = Math.imul(lanePlaces[(lane + 4) | 0], stride);
    const rowF = Math.imul(lanePlaces[(lane + 5) | 0], stride);
    let a = laneNodes[lane];
    let b = laneNodes[(lane + 1) | 0];
    let c = laneNodes[(lane + 2) | 0];
    let d = laneNodes[(lane + 3) | 0];
    let e = laneNodes[(lane + 4) | 0];
    let f = laneNodes[(lane + 5) | 0];
    let step = 0;
    do {
      a = (stagedChildren[a] + +(blockCells[(rowA + stagedCells[a]) | 0] > stagedNumbers[a])) | 0;
      b = (stagedChildren[b] + +(blockCells[(rowB + stagedCells[b]) | 0] > stagedNumbers[b])) | 0;
      c = (stagedChildren[c] + +(blockCells[(rowC + stagedCells[c]) | 0] > stagedNumbers[c])) | 0;
      d = (stagedChildren[d] + +(blockCells[(rowD + stagedCells[d]) | 0] > stagedNumbers[d])) | 0;
      e = (stagedChildren[e] + +(blockCells[(rowE + stagedCells[e]) | 0] > stagedNumbers[e])) | 0;
      f = (stagedChildren[f] + +(blockCells[(rowF + stagedCells[f]) | 0] > stagedNumbers[f])) | 0;
    } while (++step < steps);
    laneNodes[lane] = a;
    laneNodes[(lane + 1) | 0] = b;
    laneNodes[(lane + 2) | 0] = c;
    laneNodes[(lane + 3) | 0] = d;
    laneNodes[(lane + 4) | 0] = e;
    laneNodes[(lane + 5) | 0] = f;
    lane = (lane + 6) | 0;
  } while (lane < count);
}

function advanceMixed(laneCount: number, rowStride: number, stepCount: number): void {
  const { blockCells } = currentBlock;
  const { laneNodes, lanePlaces } = lanes;
  const { stagedNumbers, stagedCells, stagedChildren, stagedBitmaps, bitmapWords, blockCodes } = stage;
  const count = laneCount | 0;
  const stride = rowStride | 0;
  const steps = stepCount | 0;
  let lane = 0;
  do {
    const rowA = Math.imul(lanePlaces[lane], stride);
    const rowB = Math.imul(lanePlaces[(lane + 1) | 0], stride);
    const rowC = Math.imul(lanePlaces[(lane + 2) | 0], stride);
    const rowD = Math.imul(lanePlaces[(lane + 3) | 0], stride);
    let a = laneNodes[lane];
    let b = laneNodes[(lane + 1) | 0];
    let c = laneNodes[(lane + 2) | 0];
    let d = laneNodes[(lane + 3) | 0];
    let step = 0;
    do {
      const cellA = (rowA + stagedCells[a]) | 0;
      const bitA = bitmapWords[(stagedBitmaps[a] + (blockCodes[cellA] >> 5)) | 0] >> blockCodes[cellA];
      a = (stagedChildren[a] + (+(blockCells[cellA] > stagedNumbers[a]) | (bitA & 1))) | 0;
      const cellB = (rowB + stagedCells[b]) | 0;
      const bitB = bitmapWords[(stagedBitmaps[b] + (blockCodes[cellB] >> 5)) | 0] >> blockCodes[cellB];
      b = (stagedChildren[b] + (+(blockCells[cellB] > stagedNumbers[b]) | (bitB & 1))) | 0;
      const cellC = (rowC + stagedCells[c]) | 0;
      const bitC = bitmapWords[(stagedBitmaps[c] + (blockCodes[cellC] >> 5)) | 0] >> blockCodes[cellC];
      c = (stagedChildren[c] + (+(blockCells[cellC] > stagedNumbers[c]) | (bitC & 1))) | 0;
      const cellD = (rowD + stagedCells[d]) | 0;
      const bitD = bitmapWords[(stagedBitmaps[d] + (blockCodes[cellD] >> 5)) | 0] >> blockCodes[cellD];
      d = (stagedChildren[d] + (+(blockCells[cellD] > stagedNumbers[d]) | (bitD & 1))) | 0;
    } while (++step < steps);
    laneNodes[lane] = a;
    laneNodes[(lane + 1) | 0] = b;
    laneNodes[(lane + 2) | 0] = c;
    laneNodes[(lane + 3) | 0] = d;
    lane = (lane + 4) | 0;
  } while (lane < count);
}

/** Notes where every walk is, and keeps only the lanes that have not reached a leaf. */
function retireLanes(laneCount: number): number {
  const { laneNodes, lanePlaces, leafOfPlace } = lanes;
  const { stagedCells } = stage;
  const count = laneCount | 0;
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

function finishLanes(laneCount: number, stride: number, nodeCount: number, isPlain: boolean): void {
  const { laneNodes, lanePlaces } = lanes;
  // Few walks end above the depth that a balanced tree would have.
  let steps = 31 - Math.clz32(nodeCount);
  for (let count = laneCount; count > 0; count = retireLanes(count), steps = STEPS) {
    // The last group is filled up with walks that nobody reads.
    for (let spare = count; spare < count + GROUP; spare++) laneNodes[spare] = lanePlaces[spare] = 0;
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
    finishLanes(count, block.stride, tree.nodeCount, isPlain);
  }
  return true;
}

/** Sets `leaves[i]` to the leaf that row `rows[i]` of the block reaches. `rows` are ascending. */
export function findLeaves(tree: Tree, block: RowBlock, rows: Int32Array, leaves: Int32Array): void {
  const { leafOfPlace } = lanes;
  if (rows.length === 0) return;
  if (!walkStaged(tree, block, rows)) walkInPlace([tree], block.cells, rows, block.stride, leaves);
  else for (let i = 0; i < rows.length; i++) leaves[i] = leafOfPlace[rows[i]];
}

/** As `findLeaves`, but what it finds are the `reached` numbers. */
export function findLeafNumbers(tree: Tree, block: RowBlock, rows: Int32Array): void {
  const { leafOfPlace } = lanes;
  const { stagedNumbers } = stage;
  const { leafNumbers } = reached;
  const count = rows.length | 0;
  if (count > 0 && walkStaged(tree, block, rows)) {
    if (count * block.stride === block.cells.length)
      for (let i = 0; i < count; i++) leafNumbers[i] = stagedNumbers[leafOfPlace[i]];
    else for (let i = 0; i < count; i++) leafNumbers[i] = stagedNumbers[leafOfPlace[rows[i]]];
    return;
  }
  walkInPlace([tree], block.cells, rows, block.stride, leafOfPlace);
  for (let i = 0; i < count; i++) leafNumbers[i] = numberOf(tree, leafOfPlace[i]);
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
    finishLanes(count, 0, trees[first].nodeCount, isPlain);
  }
  for (let i = 0; i < treeCount; i++) numbers[i] = stagedNumbers[leafOfPlace[i]];
}
