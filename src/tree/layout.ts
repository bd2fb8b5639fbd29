import { MISSING, UNSEEN } from '../table/column.js';

/**
 * A tree in memory. Node 0 is the root; a node's children are adjacent and have higher numbers than it.
 * Each node is 16 bytes, seen through both `numbers` and `links`:
 *
 *   number  a threshold, the start of a category table, or a leaf's answer
 *   test    (feature + 1) << FLAG_BITS, plus flags; 0 in a leaf
 *   child   the first child; a leaf points to itself, so a walk may overshoot safely
 */
export interface Tree {
  readonly nodeCount: number;
  readonly leafCount: number;
  /** Every flag that any node has, which decides how the tree is walked. */
  readonly flags: number;
  readonly numbers: Float64Array;
  readonly links: Int32Array;
  /** Category tables: see the TABLE_ fields. */
  readonly tables: Int32Array;
  /** Lists of bin cuts, each after its length. */
  readonly cuts: Float64Array;
  /**
   * With up to two classes, and in regression, a leaf's number is its whole answer: the second class's
   * probability, or the mean. With more it is the one class in the leaf, or else ~start of a list here:
   * a count, then that many pairs (class, probability).
   */
  readonly mixtures: Float64Array;
  /** The entries of each leaf (see TreeSink.leaf), packed, since prediction does not read them. */
  readonly leaves: Uint8Array;
}

/** What trees need to know of the table that they were grown on. */
export interface TreeShape {
  /** 0 in regression. */
  readonly classCount: number;
  /** For each feature; -1 where it is a number or a date. */
  readonly categoryCounts: readonly number[];
}

/** Gaps go right, or in a multiway split have the last branch. */
export const GAPS_LAST = 1;
export const SUBSET = 2;
export const MULTIWAY = 4;
export const GAPS_SPREAD = 8;
export const BINNED = 16;
export const FLAG_BITS = 5;

/** A category table is these fields, a bitmap, then entries: ascending category << 1, plus 1 if right. */
export const TABLE_WORD_COUNT = 0;
export const TABLE_ENTRY_COUNT = 1;
export const TABLE_CUTS = 2;
export const TABLE_OTHERS_RIGHT = 3;
export const TABLE_POOLED = 4;
/** A subset's shortcut, where categories are few: see `toggleOpposites`. */
export const TABLE_BITMAP = 5;

export const testOf = (tree: Tree, node: number): number => tree.links[4 * node + 2];
export const firstChildOf = (tree: Tree, node: number): number => tree.links[4 * node + 3];
export const numberOf = (tree: Tree, node: number): number => tree.numbers[2 * node];
export const isLeaf = (tree: Tree, node: number): boolean => testOf(tree, node) === 0;
export const featureOf = (tree: Tree, node: number): number => (testOf(tree, node) >> FLAG_BITS) - 1;
export const isMultiway = (tree: Tree, node: number): boolean => (testOf(tree, node) & MULTIWAY) !== 0;

/** Every row reaches exactly one leaf, by two-way splits of its own cells. */
export const isTwoWay = ({ flags }: Tree): boolean => (flags & (MULTIWAY | GAPS_SPREAD | BINNED)) === 0;

/** Flips bit `code - UNSEEN` of the bitmap at `words[first]` for each code that a subset sends away from the others. */
export function toggleOpposites(
  tables: Int32Array,
  table: number,
  test: number,
  words: Int32Array,
  first: number,
): void {
  const others = tables[table + TABLE_OTHERS_RIGHT];
  const start = table + TABLE_BITMAP + tables[table + TABLE_WORD_COUNT];
  words[first] ^= ((test & GAPS_LAST) ^ others) << (MISSING - UNSEEN);
  for (let at = start + tables[table + TABLE_ENTRY_COUNT] - 1; at >= start; at--) {
    const bit = (tables[at] >> 1) - UNSEEN;
    words[first + (bit >> 5)] ^= ((tables[at] & 1) ^ others) << bit;
  }
}

export function childCountOf(tree: Tree, node: number): number {
  const test = testOf(tree, node);
  if (test & MULTIWAY) return tree.tables[numberOf(tree, node) + TABLE_ENTRY_COUNT] + (test & GAPS_LAST);
  return test === 0 ? 0 : 2;
}

/** How many numbers make up one answer. */
export function answerWidth({ classCount }: Pick<TreeShape, 'classCount'>): number {
  return classCount > 2 ? classCount : 1;
}

/** Adds `share` of a leaf's answer to the `answerWidth` numbers at `sums[at]`. */
export function addLeafAnswer(
  tree: Tree,
  leaf: number,
  share: number,
  width: number,
  sums: Float64Array,
  at: number,
): void {
  const answer = tree.numbers[leaf << 1];
  if (width === 1) sums[at] += share * answer;
  else if (answer >= 0) sums[at + (answer | 0)] += share;
  else {
    const { mixtures } = tree;
    const end = ~answer + 2 * (mixtures[~answer] | 0);
    for (let i = ~answer + 1; i < end; i += 2) sums[at + (mixtures[i] | 0)] += share * mixtures[i + 1];
  }
}
