/** What a report shows, as plain JSON. It holds totals over groups of rows; privacy/ takes out the groups that are too small. */

import type { Noticed } from '../core/message.js';
import type { LatestScores } from '../evaluate/latest.js';
import type { Importance } from '../explain/importance/importance.js';
import type { ModelHeader } from '../model/header.js';
import type { ColumnType } from '../table/column.js';
import type { Scores } from '../tasks/scores.js';

/** No average in a report is over fewer rows than this. */
export const FEWEST_GROUP_ROWS = 3;

export interface ReportNode {
  /** The node's number in its tree, as in `treeSteps` and the path of `explain`. */
  readonly id: number;
  /** The parent's position in the list of nodes; -1 for the root. */
  readonly parent: number;
  /** What a row meets to get here from the parent, such as "age <= 30.5"; empty at the root. */
  readonly condition: string;
  /** The node's prediction, in words. */
  readonly answer: string;
  /** "12 rows, 75%". */
  readonly evidence: string;
  /** The largest classes here, each as its position in `classes` and its share; empty in regression. */
  readonly shares: readonly (readonly [classIndex: number, share: number])[];
  /** Regression: the answer's place between the tree's lowest, 0, and its highest, 1. */
  readonly height: number | null;
  /** The leaves below that are not listed. */
  readonly hiddenLeaves: number;
}

export interface ReportTree {
  /** Which tree of the model, counted from 0. */
  readonly index: number;
  readonly classes: readonly string[];
  readonly leafCount: number;
  /** Each before its children. */
  readonly nodes: readonly ReportNode[];
}

export interface RocCurve {
  readonly classIndex: number;
  readonly points: readonly (readonly [falsePositiveRate: number, truePositiveRate: number])[];
}

/** Of answering one class wherever its probability is at least `threshold`. */
export interface PrecisionRecall {
  readonly threshold: number;
  readonly precision: number;
  readonly recall: number;
}

export interface Residuals {
  /** Rows grouped by their prediction; `low` and `high` are one standard deviation from `actual`. */
  readonly bands: readonly { predicted: number; actual: number; low: number; high: number }[];
  /** Of actual minus predicted. The end bins take in the tails. */
  readonly histogram: readonly { from: number; to: number; rows: number }[];
}

/** Rows with like values of one feature. */
export interface ShapGroup {
  readonly name: string;
  /** From 0 for the lowest numbers to 1 for the highest; null for categories and missing values. */
  readonly rank: number | null;
  readonly rows: number;
  readonly mean: number;
}

export interface ShapSummary {
  /** How many rows were explained, and with how many of the trees. */
  readonly rows: number;
  readonly trees: number;
  /** In the order of the report's `importance`. */
  readonly features: readonly {
    feature: string;
    meanAbsolute: number;
    /** A position among the features that trees split: the column, or a part of its dates. */
    groupedBy: number;
    groups: readonly ShapGroup[];
  }[];
}

export interface Dependence {
  readonly feature: string;
  readonly type: ColumnType;
  readonly points: readonly { value: number | string; average: number }[];
}

export interface ReportData extends Noticed {
  readonly target: string;
  readonly targetType: ColumnType;
  readonly options: ModelHeader['options'];
  /** Where a threshold or class weights move it. Of two classes, the positive one is answered from `cutOff` up. */
  readonly decision: { readonly text: string; readonly cutOff: number | null } | null;
  readonly treeCount: number;
  readonly featureCount: number;
  readonly trainingRows: number;
  /** The rows of the data that have a target, and some weight. */
  readonly rows: number;
  /** The data is the table that the model learned from, so that `scores` flatter it. */
  readonly isTrainingData: boolean;
  /** On the data; where `curvesAreOutOfBag`, on a sample of a large table. */
  readonly scores: Scores;
  readonly outOfBag: Scores | null;
  readonly outOfBagCurve: ModelHeader['outOfBagCurve'];
  /** For a single tree on its training data. The curves then come from these predictions too. */
  readonly crossValidation: { readonly folds: number; readonly scores: Scores } | null;
  /** For training data that has a date. */
  readonly latest: LatestScores | null;
  /** The curves and `residuals` come from out-of-bag predictions of the training rows. */
  readonly curvesAreOutOfBag: boolean;
  readonly roc: readonly RocCurve[];
  /** For `label`, at each hundredth from 0 up that some row reaches, and at the model's own cut-off. */
  readonly precisionRecall: readonly PrecisionRecall[];
  /** Rows grouped by their probability of `label`, with the share of them that have it. */
  readonly reliability: readonly { predicted: number; actual: number }[];
  readonly residuals: Residuals | null;
  /** The shares that `importance(model)` gives, where those are held out. Otherwise see `permutation`. */
  readonly importance: readonly Importance[];
  /**
   * Where `importance` is by permutation, of features that the model uses: on how many rows, and whether those are
   * training rows that were answered by trees that had not seen them.
   */
  readonly permutation: { readonly rows: number; readonly isHeldOut: boolean } | null;
  /** The class whose probability `shap` and `dependence` are about; null in regression. */
  readonly label: string | null;
  readonly shap: ShapSummary;
  readonly dependence: { readonly rows: number; readonly features: readonly Dependence[] };
  readonly tree: ReportTree;
}
