import type { ColumnType, Label } from '../table/column.js';

export type Task = 'classification' | 'regression';
export type TreeKind = 'cart' | 'id3' | 'c45';
export type Algorithm = 'forest' | 'extra-trees' | TreeKind;
export type Criterion = 'gini' | 'entropy' | 'gain' | 'gain-ratio';
export type Amount = number | { readonly fraction: number };
export type FeatureAmount = Amount | 'sqrt' | 'all';

/** A learner, as plain JSON. A model records these with every default filled in. */
export interface LearnerOptions {
  /** The column to predict. */
  target: string;
  task?: Task;
  algorithm?: Algorithm;
  /** The kind of tree in a forest. */
  base?: TreeKind;
  features?: readonly string[];
  ignore?: readonly string[];
  types?: Readonly<Record<string, ColumnType>>;
  /** The class that thresholds, precision, recall and explanations are about. */
  positive?: Label;
  weightColumn?: string;
  classWeights?: 'balanced' | Readonly<Record<string, number>>;
  trees?: number;
  sampleRows?: Amount;
  withReplacement?: boolean;
  featuresPerSplit?: FeatureAmount;
  featuresPerTree?: FeatureAmount;
  voting?: 'soft' | 'hard';
  /** The root has depth 0. */
  maxDepth?: number;
  minRowsPerLeaf?: number;
  minRowsPerSplit?: number;
  minGain?: number;
  criterion?: Criterion;
  equalWidthBins?: number;
  prune?: boolean;
  pruneConfidence?: number;
  costComplexity?: number;
  /** Forests of CART trees: how far each node's answer is pulled toward its parent's, in rows. */
  shrinkage?: number;
  /** Regression forests: keep each leaf's targets, for `predictQuantiles`. */
  quantiles?: boolean;
  outOfBag?: boolean;
  seed?: number;
}

export interface PredictOptions {
  /** With two classes, answer `positive` from this probability up. */
  threshold?: number;
  /** What to do with a category that a node has no branch for. */
  unseen?: 'fallback' | 'abstain' | 'error';
}
