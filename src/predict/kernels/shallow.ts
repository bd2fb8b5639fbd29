/**
 * For forests of small trees, such as isolation forests. The whole forest stays in the cache beside a tile of rows,
 * whose cells are first made small integers. Then every kind of split is one look-up in a table of sides, and every
 * walk takes as many steps as its tree is deep.
 */
import { staggered } from '../../core/arrays.js';
import { STANDING_ROWS, scratch } from '../../core/scratch.js';
import { countBelow } from '../../core/search.js';
import { type FeatureColumns, UNSEEN } from '../../table/column.js';
import {
  featureOf,
  firstChildOf,
  GAPS_LAST,
  isLeaf,
  numberOf,
  type Tree,
  testOf,
} from '../../tree/layout.js';
import type { Forest } from '../forest.js';
import { branchOf } from '../route.js';
import type { Tally } from '../tally.js';

/** A test is where its table of sides starts, above the bits of its feature. */
const FEATURE_BITS = 8;
const MOST_FEATURES = 1 << FEATURE_BITS;
const FEATURE_MASK = MOST_FEATURES - 1;
const TILE_ROWS = 256;
/** The walks that share a loop. */
const GROUP = 8;
const SIDES_PER_NODE = 16;
/** Beyond these, the other kernels are quicker. */
const MOST_NODES_IN_TREE = 512;
const MOST_STEPS = 16;
const FEWEST_ROWS = 1024;

const { arrays: stage, fit: fitStage } = scratch((room) => ({
  /** By node, for all the trees end to end. A leaf always takes side 0, and is its own first child. */
  tests: staggered(Int32Array, room),
  children: staggered(Int32Array, room),
  numbers: staggered(Float64Array, room),
  /** The side that a cell takes is at its test's start plus the cell. */
  sides: staggered(Uint8Array, SIDES_PER_NODE * room),
  /** Each feature's thresholds, ascending. */
  thresholds: staggered(Float64Array, room),
  /** The tile, row by row. A number is the count of its feature's thresholds below it, and a category counts from UNSEEN. */
  cells: staggered(Int32Array, TILE_ROWS * MOST_FEATURES),
  values: staggered(Float64Array, TILE_ROWS),
  places: staggered(Int32Array, TILE_ROWS),
  sums: staggered(Float64Array, TILE_ROWS),
}));

interface Staged {
  /** By feature, where its thresholds start; then where the last end. */
  readonly starts: readonly number[];
  /** The cell of a missing number. */
  readonly gapCell: number;
  /** By tree. */
  readonly roots: readonly number[];
  readonly depths: readonly number[];
}

/** For the forest that is in the stage, if any; null for one that does not suit. */
let staged = new WeakMap<readonly Tree[], Staged | null>();

function depthOf(tree: Tree): number {
  const depths = new Int32Array(tree.nodeCount);
  for (let node = tree.nodeCount - 1; node >= 0; node--) {
    const child = firstChildOf(tree, node);
    if (!isLeaf(tree, node)) depths[node] = 1 + Math.max(depths[child], depths[child + 1]);
  }
  return depths[0];
}

/** By feature, a number for each of its splits. */
function splitsByFeature({ trees, categoryCounts }: Forest): number[][] {
  const splits = categoryCounts.map((): number[] => []);
  for (const tree of trees) {
    for (let node = 0; node < tree.nodeCount; node++)
      if (!isLeaf(tree, node)) splits[featureOf(tree, node)].push(numberOf(tree, node));
  }
  return splits;
}

/**
 * `sides` starts with these runs. Thresholds share one table by sliding over a step from 0 to 1, and a missing number
 * lands two runs further on: after the first step it goes left, and after the second right. The categories' own tables
 * follow, and last the leaves', which is all 0.
 */
const RUNS = [0, 1, 0, 0, 1, 1];

function stageForest(forest: Forest): Staged | null {
  const { trees, categoryCounts } = forest;
  if (trees.some(({ nodeCount }) => nodeCount > MOST_NODES_IN_TREE)) return null;
  const depths = trees.map(depthOf);
  const splits = splitsByFeature(forest);
  const lists = splits.map((list, feature) =>
    new Float64Array(categoryCounts[feature] < 0 ? list : []).sort(),
  );
  // Longer than any cell but that of a missing number.
  const run = 1 + Math.max(...lists.map(({ length }) => length));
  const widths = categoryCounts.map((count) => (count < 0 ? 0 : count - UNSEEN));
  const firstTable = RUNS.length * run;
  const leafTable = splits.reduce((end, { length }, feature) => end + length * widths[feature], firstTable);
  const sideCount = leafTable + Math.max(2 * run + 1, widths[0]);
  const room = Math.max(
    trees.reduce((sum, { nodeCount }) => sum + nodeCount, 0),
    sideCount / SIDES_PER_NODE,
  );
  if (room > STANDING_ROWS || depths.some((depth) => depth > MOST_STEPS)) return null;

  staged = new WeakMap();
  fitStage(room);
  const { tests, children, numbers, sides, thresholds } = stage;
  for (const [at, side] of RUNS.entries()) sides.fill(side, at * run, (at + 1) * run);
  sides.fill(0, leafTable, sideCount);
  const starts = [0];
  for (const [feature, list] of lists.entries()) {
    thresholds.set(list, starts[feature]);
    starts.push(starts[feature] + list.length);
  }
  let end = firstTable;
  const tableOf = (tree: Tree, node: number, feature: number): number => {
    if (widths[feature] === 0) {
      const rank = countBelow(thresholds, starts[feature], starts[feature + 1], numberOf(tree, node));
      return (testOf(tree, node) & GAPS_LAST ? 4 * run : run) - 1 - rank;
    }
    for (let cell = 0; cell < widths[feature]; cell++)
      sides[end++] = branchOf(tree, node, cell + UNSEEN, false);
    return end - widths[feature];
  };
  let nodeCount = 0;
  const roots = trees.map((tree) => {
    const root = nodeCount;
    for (let node = 0; node < tree.nodeCount; node++, nodeCount++) {
      const feature = featureOf(tree, node);
      tests[nodeCount] =
        feature < 0 ? leafTable << FEATURE_BITS : (tableOf(tree, node, feature) << FEATURE_BITS) | feature;
      children[nodeCount] = root + firstChildOf(tree, node);
      numbers[nodeCount] = numberOf(tree, node);
    }
    return root;
  });
  return { starts, gapCell: 2 * run, roots, depths };
}

/** Binary searches of the tile's values, a step of each at a time so that none waits for its own last step. */
function placeNumbers(start: number, length: number, gapCell: number): void {
  const { thresholds, values, places } = stage;
  places.fill(start);
  for (let left = length | 0; left > 0; left >>= 1) {
    const half = (left + 1) >> 1;
    for (let row = 0; row < TILE_ROWS; row++) {
      const place = places[row];
      places[row] = place + (half & (0 - +(thresholds[(place + half - 1) | 0] < values[row])));
    }
  }
  for (let row = 0; row < TILE_ROWS; row++)
    places[row] = Number.isNaN(values[row]) ? gapCell : places[row] - start;
}

function stageTile(
  { starts, gapCell }: Staged,
  forest: Forest,
  { columns }: FeatureColumns,
  first: number,
): void {
  const { cells, values, places } = stage;
  const stride = columns.length | 0;
  for (let feature = 0; feature < stride; feature++) {
    // The last tile is filled up with rows that nobody reads.
    const tile = columns[feature].subarray(first, first + TILE_ROWS);
    const isCategory = forest.categoryCounts[feature] >= 0;
    (isCategory ? places.fill(UNSEEN) : values).set(tile);
    if (!isCategory) placeNumbers(starts[feature], starts[feature + 1] - starts[feature], gapCell);
    const lowest = isCategory ? UNSEEN : 0;
    for (let row = 0; row < TILE_ROWS; row++)
      cells[(Math.imul(row, stride) + feature) | 0] = places[row] - lowest;
  }
}

/** The steps are written out, since V8 inlines a function of their size only when it has budget to spare. */
function addTreeToTile(rootNode: number, depth: number, rowStride: number): void {
  const { tests, children, numbers, sides, cells, sums } = stage;
  const root = rootNode | 0;
  const stride = rowStride | 0;
  let row = 0;
  do {
    const rowA = Math.imul(row, stride);
    const rowB = Math.imul(row + 1, stride);
    const rowC = Math.imul(row + 2, stride);
    const rowD = Math.imul(row + 3, stride);
    const rowE = Math.imul(row + 4, stride);
    const rowF = Math.imul(row + 5, stride);
    const rowG = Math.imul(row + 6, stride);
    const rowH = Math.imul(row + 7, stride);
    let a = root;
    let b = root;
    let c = root;
    let d = root;
    let e = root;
    let f = root;
    let g = root;
    let h = root;
    let steps = depth | 0;
    do {
      let test = tests[a];
      a = (children[a] + sides[((test >> FEATURE_BITS) + cells[(rowA + (test & FEATURE_MASK)) | 0]) | 0]) | 0;
      test = tests[b];
      b = (children[b] + sides[((test >> FEATURE_BITS) + cells[(rowB + (test & FEATURE_MASK)) | 0]) | 0]) | 0;
      test = tests[c];
      c = (children[c] + sides[((test >> FEATURE_BITS) + cells[(rowC + (test & FEATURE_MASK)) | 0]) | 0]) | 0;
      test = tests[d];
      d = (children[d] + sides[((test >> FEATURE_BITS) + cells[(rowD + (test & FEATURE_MASK)) | 0]) | 0]) | 0;
      test = tests[e];
      e = (children[e] + sides[((test >> FEATURE_BITS) + cells[(rowE + (test & FEATURE_MASK)) | 0]) | 0]) | 0;
      test = tests[f];
      f = (children[f] + sides[((test >> FEATURE_BITS) + cells[(rowF + (test & FEATURE_MASK)) | 0]) | 0]) | 0;
      test = tests[g];
      g = (children[g] + sides[((test >> FEATURE_BITS) + cells[(rowG + (test & FEATURE_MASK)) | 0]) | 0]) | 0;
      test = tests[h];
      h = (children[h] + sides[((test >> FEATURE_BITS) + cells[(rowH + (test & FEATURE_MASK)) | 0]) | 0]) | 0;
    } while (--steps > 0);
    sums[row] += numbers[a];
    sums[(row + 1) | 0] += numbers[b];
    sums[(row + 2) | 0] += numbers[c];
    sums[(row + 3) | 0] += numbers[d];
    sums[(row + 4) | 0] += numbers[e];
    sums[(row + 5) | 0] += numbers[f];
    sums[(row + 6) | 0] += numbers[g];
    sums[(row + 7) | 0] += numbers[h];
    row = (row + GROUP) | 0;
  } while (row < TILE_ROWS);
}

/** Fills a new tally, and says whether it has: false where the forest or the block does not suit this kernel. */
export function countIfShallow(tally: Tally, block: FeatureColumns): boolean {
  const { forest, sums, voters } = tally;
  const { trees } = forest;
  const { rowCount, columns } = block;
  const addsNumbers =
    sums.length === rowCount && !forest.hardVoting && trees.every((tree) => tally.takesLeaves(tree));
  if (!addsNumbers || rowCount < FEWEST_ROWS || columns.length > Math.min(MOST_FEATURES, 2 * trees.length))
    return false;
  const layout = staged.has(trees) ? staged.get(trees) : stageForest(forest);
  staged.set(trees, layout ?? null);
  if (!layout) return false;
  for (let first = 0; first < rowCount; first += TILE_ROWS) {
    stageTile(layout, forest, block, first);
    stage.sums.fill(0);
    for (let tree = 0; tree < trees.length; tree++)
      addTreeToTile(layout.roots[tree], layout.depths[tree], columns.length);
    sums.set(stage.sums.subarray(0, rowCount - first), first);
  }
  voters.fill(trees.length);
  return true;
}
