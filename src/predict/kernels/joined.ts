/**
 * One row through a forest that serves many such calls. Its nodes are joined in one array, which takes as much
 * memory again, and halves the time of a step.
 */
import { withRoom } from '../../core/arrays.js';
import { memoized } from '../../core/memoized.js';
import { UNSEEN } from '../../table/column.js';
import {
  answerWidth,
  FLAG_BITS,
  featureOf,
  isTwoWay,
  SUBSET,
  sideBit,
  TABLE_ENTRY_COUNT,
  type Tree,
  tableOf,
  testOf,
} from '../../tree/layout.js';
import type { Forest } from '../forest.js';
import { branchOf } from '../route.js';
import type { Tally } from '../tally.js';
import { bitmapLength, othersSideOf, toggleOpposites } from './bitmap.js';
import { countRowPlainly, type RowCounter } from './plain.js';

/** A forest is joined once it has answered one row for so many of its nodes. */
const NODES_PER_ROW = 5000;
const MOST_NODES = 1 << 24;
const MOST_TREES = 1 << 12;
const MOST_FEATURES = 1 << 14;
/** A split gets a bitmap of at most so many words more than it has entries, so memory follows rows, not categories. */
const SPARE_WORDS = 16;
const NO_BITMAP = -1;
/** The steps between looks at which walks have ended. */
const STEPS = 3;

const state = {
  /** Feature f is at f + 1. Leaves test the place before them, and so stay where they are. */
  values: new Float64Array(MOST_FEATURES + 1).fill(Number.NaN, 0, 1),
  /** A category's `sideBit`, and else 0. Its value is NaN, so that it passes no threshold. */
  bits: new Int32Array(MOST_FEATURES + 1),
  /** 1 for a missing number, which picks GAPS_LAST from a node's test. */
  gaps: new Int32Array(MOST_FEATURES + 1),
  /** Walks under way: where each is, and its tree. */
  nodes: new Int32Array(MOST_TREES),
  walkTrees: new Int32Array(MOST_TREES),
  leaves: new Int32Array(MOST_TREES),
} as const;

/** The nodes as in Tree, but a subset has the start of its bitmap where its table's was. */
interface Joined {
  readonly trees: readonly Tree[];
  readonly links: Int32Array;
  readonly numbers: Float64Array;
  readonly roots: Int32Array;
  readonly bitmaps: Int32Array;
}

function join({ trees, categoryCounts }: Forest, nodeCount: number): Joined {
  const links = new Int32Array(4 * nodeCount);
  const roots = new Int32Array(trees.length);
  let bitmaps: Int32Array = new Int32Array(0);
  let free = 0;
  function addBitmap(tree: Tree, node: number): number {
    const words = bitmapLength(categoryCounts[featureOf(tree, node)]);
    if (words === 1 || words > tree.tables[tableOf(tree, node) + TABLE_ENTRY_COUNT] + SPARE_WORDS)
      return NO_BITMAP;
    bitmaps = withRoom(bitmaps, free + words).fill(-othersSideOf(tree, node), free, free + words);
    toggleOpposites(tree, node, bitmaps, free);
    free += words;
    return free - words;
  }
  let root = 0;
  for (const [index, tree] of trees.entries()) {
    roots[index] = root;
    links.set(tree.links, 4 * root);
    for (let node = 0, at = 4 * root; node < tree.nodeCount; node++, at += 4) {
      links[at + 3] += root;
      if (testOf(tree, node) & SUBSET) links[at + 1] = addBitmap(tree, node);
    }
    root += tree.nodeCount;
  }
  return { trees, links, numbers: new Float64Array(links.buffer), roots, bitmaps };
}

/** Returns whether the row is all numbers. */
function readRow(cells: Float64Array, categoryCounts: readonly number[]): boolean {
  let isPlain = true;
  const { values, bits, gaps } = state;
  for (let feature = 0; feature < categoryCounts.length; feature++) {
    const cell = cells[feature];
    const isNumber = categoryCounts[feature] < 0;
    values[feature + 1] = isNumber ? cell : Number.NaN;
    bits[feature + 1] = isNumber ? 0 : sideBit(cell);
    gaps[feature + 1] = +Number.isNaN(cell);
    isPlain &&= isNumber && !Number.isNaN(cell);
  }
  return isPlain;
}

/** The side of a category beyond those in the node's own word. */
function farSide({ trees, links, roots, bitmaps }: Joined, index: number, node: number, bit: number): number {
  const bitmap = links[(node << 2) + 1];
  return bitmap === NO_BITMAP
    ? branchOf(trees[index], node - roots[index], bit + UNSEEN, false)
    : (bitmaps[bitmap + (bit >> 5)] >> bit) & 1;
}

/** For trees of thresholds and a row without missing values. */
function stepByThresholds({ links, numbers }: Joined, count: number): void {
  const { values, nodes } = state;
  for (let walk = 0; walk < count; walk++) {
    const node = nodes[walk];
    nodes[walk] =
      links[(node << 2) | 3] + +(values[links[(node << 2) | 2] >> FLAG_BITS] > numbers[node << 1]);
  }
}

/** The kind of split cannot be foreseen, so each kind's answer is worked out, and is 0 where it does not apply. */
function stepByAnySplit(joined: Joined, count: number): void {
  const { values, bits, gaps, nodes, walkTrees } = state;
  const { links, numbers } = joined;
  for (let walk = 0; walk < count; walk++) {
    const node = nodes[walk];
    const test = links[(node << 2) | 2];
    const at = test >> FLAG_BITS;
    const bit = bits[at];
    const bySubset =
      bit < 32
        ? (links[node << 2] >> bit) & ((test & SUBSET) >> 1)
        : farSide(joined, walkTrees[walk], node, bit);
    nodes[walk] =
      links[(node << 2) | 3] + (+(values[at] > numbers[node << 1]) | (test & gaps[at]) | bySubset);
  }
}

/** Notes where every walk is, and keeps only those that have not reached a leaf. */
function retire({ links }: Joined, count: number): number {
  const { nodes, walkTrees, leaves } = state;
  let kept = 0;
  for (let walk = 0; walk < count; walk++) {
    const node = nodes[walk];
    const index = walkTrees[walk];
    leaves[index] = nodes[kept] = node;
    walkTrees[kept] = index;
    kept = (kept + ((0 - links[(node << 2) | 2]) >>> 31)) | 0;
  }
  return kept;
}

function countRowJoined(joined: Joined, tally: Tally, cells: Float64Array, row: number): void {
  const { nodes, walkTrees, leaves } = state;
  const { trees, numbers, roots } = joined;
  const { forest, sums, voters } = tally;
  const isPlain = readRow(cells, forest.categoryCounts);
  for (let walk = 0; walk < roots.length; walk++) {
    nodes[walk] = roots[walk];
    walkTrees[walk] = walk;
  }
  for (let count = roots.length; count > 0; count = retire(joined, count)) {
    for (let step = 0; step < STEPS; step++) {
      if (isPlain) stepByThresholds(joined, count);
      else stepByAnySplit(joined, count);
    }
  }
  // The commonest cases of `Tally.addLeaf` need not touch the trees again.
  const width = answerWidth(forest);
  for (let index = 0; index < roots.length; index++) {
    const answer = numbers[leaves[index] << 1];
    if (width === 1 ? forest.hardVoting : answer < 0) {
      tally.addLeaf(trees[index], leaves[index] - roots[index], row);
      continue;
    }
    if (width === 1) sums[row] += answer;
    else sums[row * width + (answer | 0)]++;
    voters[row]++;
  }
}

const useOf = memoized((trees: readonly Tree[]) => {
  const nodeCount = trees.reduce((sum, tree) => sum + tree.nodeCount, 0);
  const canJoin = trees.every(isTwoWay) && trees.length <= MOST_TREES && nodeCount <= MOST_NODES;
  return { nodeCount, canJoin, rowCount: 0, joined: undefined as Joined | undefined };
});

/** It is `countRowPlainly` until the forest has been used enough. */
export const countRowQuickly: RowCounter = (tally, cells, row) => {
  const { forest } = tally;
  const use = useOf(forest.trees);
  const suits = use.canJoin && cells.length <= MOST_FEATURES && tally.takesLeaves(forest.trees[0]);
  if (!suits || ++use.rowCount * NODES_PER_ROW < use.nodeCount) return countRowPlainly(tally, cells, row);
  use.joined ??= join(forest, use.nodeCount);
  countRowJoined(use.joined, tally, cells, row);
};
