import { UNSEEN } from '../table/column.js';

/**
 * A tree in memory. Node 0 is the root; a node's children are adjacent and have higher numbers than it.
 * Each node is 16 bytes, seen through both `numbers` and `links`:
 *
 *   number  a threshold or a leaf's answer; or, in a split by category, two integers: the sides of the first
 *           categories (see `sideBit`), and the start of the split's table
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
  /** Lists of bin cuts. */
  readonly cuts: readonly (readonly number[])[];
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

/** A category table is these fields, then its entries: ascending category << 1, plus 1 if right. */
export const TABLE_ENTRY_COUNT = 0;
export const TABLE_CUTS = 1;
export const TABLE_OTHERS_RIGHT = 2;
export const TABLE_POOLED = 3;
export const TABLE_ENTRIES = 4;

/** The bit that stands for a code in a subset's bitmap, where 1 is right. A node itself holds the first 32. */
export const sideBit = (code: number): number => code - UNSEEN;

export const testOf = (tree: Tree, node: number): number => tree.links[(node << 2) + 2];
export const firstChildOf = (tree: Tree, node: number): number => tree.links[(node << 2) + 3];
export const numberOf = (tree: Tree, node: number): number => tree.numbers[node << 1];
export const tableOf = (tree: Tree, node: number): number => tree.links[(node << 2) + 1];
export const isLeaf = (tree: Tree, node: number): boolean => !testOf(tree, node);
export const featureOf = (tree: Tree, node: number): number => (testOf(tree, node) >> FLAG_BITS) - 1;
export const isMultiway = (tree: Tree, node: number): boolean => (testOf(tree, node) & MULTIWAY) !== 0;

/** Every row reaches exactly one leaf, by two-way splits of its own cells. */
export const isTwoWay = ({ flags }: Tree): boolean => (flags & (MULTIWAY | GAPS_SPREAD | BINNED)) === 0;

export function childCountOf(tree: Tree, node: number): number {
  const test = testOf(tree, node);
  if (test & MULTIWAY) return tree.tables[tableOf(tree, node) + TABLE_ENTRY_COUNT] + (test & GAPS_LAST);
  return test && 2;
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
  const answer = numberOf(tree, leaf);
  if (width === 1) sums[at] += share * answer;
  else if (answer >= 0) sums[at + (answer | 0)] += share;
  else {
    const { mixtures } = tree;
    const end = ~answer + 2 * (mixtures[~answer] | 0);
    for (let i = ~answer + 1; i < end; i += 2) sums[at + (mixtures[i] | 0)] += share * mixtures[i + 1];
  }
}
