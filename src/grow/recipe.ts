import type { EncodedTable } from '../encode/encoded.js';
import type { Criterion, TreeKind } from '../options/types.js';
import type { TreeShape } from '../tree/layout.js';
import type { RawCells } from './isolation/cells.js';

export const MAX_CLASSES = 10_000;

/** How to grow a tree. Every algorithm is one of these, run by the one node loop. */
export interface Recipe {
  readonly kind: TreeKind | 'isolation';
  readonly criterion: Criterion | 'squared-error';
  /** CART's candidates: every threshold, bucket edges refined as nodes narrow, or one at random. */
  readonly cuts: 'exact' | 'bucketed' | 'random';
  readonly sampleRows: number;
  readonly withReplacement: boolean;
  readonly featuresPerTree: number;
  readonly featuresPerSplit: number;
  /** False takes every feature in table order, so that the first wins a tie. */
  readonly shufflesFeatures: boolean;
  readonly maxDepth: number;
  readonly minRowsPerLeaf: number;
  readonly minRowsPerSplit: number;
  readonly minGain: number;
  /** 0 for none. */
  readonly equalWidthBins: number;
  /** ID3: a row with a missing value goes down every branch, as in C4.5. */
  readonly spreadsMissing: boolean;
  /** Many-valued features treat the categories with fewer rows than this in a node as one. */
  readonly poolsBelow: number;
  /** C4.5; 0 leaves the tree unpruned. */
  readonly pruneConfidence: number;
  readonly costComplexity: number;
  readonly keepsTargets: boolean;
  readonly seed: number;
}

export const leavesRowsOut = ({ withReplacement, sampleRows }: Recipe, rowCount: number): boolean =>
  withReplacement || sampleRows < rowCount;

export interface Copies {
  /** For each of a set's `rows`, the distinct row that it is a copy of. Those are numbered as they first appear. */
  readonly originals: Int32Array;
  readonly originalCount: number;
}

/** An encoded table, with what is to be learned from it. */
export interface TrainingSet extends TreeShape {
  readonly table: EncodedTable;
  /** The rows that have a target and a weight, ascending. */
  readonly rows: Int32Array;
  /** Each row's class; empty in regression. */
  readonly labels: Int32Array;
  /** Each row's number; empty in classification. */
  readonly targets: Float64Array;
  /** A power of two that brings the largest target near 1, so that squares neither overflow nor vanish. */
  readonly targetScale: number;
  /** Null if all are 1. */
  readonly weights: Float64Array | null;
  /** Null unless the table has copied rows, which are then drawn together. */
  readonly copies: Copies | null;
  /** By feature, 1 or -1 where the trees' number may only rise or fall with it, else 0. Empty if all are free. */
  readonly directions: readonly number[];
  /** What isolation trees read, in place of the table's features. */
  readonly raw?: RawCells;
}
