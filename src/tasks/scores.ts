import type { Label } from '../table/column.js';

/** A metric, or null where the rows leave it undefined. */
export type Metric = number | null;

interface RowCounts {
  /** The rows that were scored. */
  readonly rows: number;
  /** Rows with a target but no answer: every tree abstained, or no tree left the row out of its bag. */
  readonly unanswered: number;
  /** Present where each row counts as much as its `weightColumn` says. */
  readonly weighted?: true;
}

/** One class against all the others. */
export interface ClassScores {
  readonly label: Label;
  /** The rows, or their weight, that truly have this class. */
  readonly support: number;
  readonly precision: Metric;
  readonly recall: Metric;
  readonly f1: Metric;
  readonly auc: Metric;
}

/** Plain JSON. */
export interface ClassificationScores extends RowCounts {
  readonly task: 'classification';
  readonly accuracy: Metric;
  /** The mean recall of the classes that occur. */
  readonly balancedAccuracy: Metric;
  /** With more than two classes, the mean of each one's AUC against the rest. */
  readonly auc: Metric;
  /** The area under the precision-recall steps: of `positive` for two classes, else the mean over the classes. */
  readonly averagePrecision: Metric;
  /** In nats, with probabilities kept at least 2^−52 away from 0 and 1. */
  readonly logLoss: Metric;
  /** From 0 to 1 for two classes; from 0 to 2 for more, where it is summed over the classes. */
  readonly brier: Metric;
  /** The class that `precision`, `recall` and `f1` are about. With null they are means over the classes. */
  readonly positive: Label | null;
  readonly precision: Metric;
  readonly recall: Metric;
  readonly f1: Metric;
  /** The model's classes, then any labels that training never saw. */
  readonly classes: readonly Label[];
  readonly perClass: readonly ClassScores[];
  /** `confusion[actual][predicted]`, in the order of `classes`; null where there are too many classes. */
  readonly confusion: readonly (readonly number[])[] | null;
  /** Always answering the commonest class of the scored rows, with the classes' shares as probabilities. */
  readonly baseline: { readonly label: Label | null } & Pick<
    ClassificationScores,
    'accuracy' | 'balancedAccuracy' | 'auc' | 'averagePrecision' | 'logLoss' | 'brier'
  >;
}

export interface RegressionErrors {
  readonly rmse: Metric;
  readonly mae: Metric;
  readonly r2: Metric;
  /** Null where a target or a prediction is −1 or less. */
  readonly rmsle: Metric;
}

/** Plain JSON. */
export interface RegressionScores extends RowCounts, RegressionErrors {
  readonly task: 'regression';
  /** Always answering `value`, the mean of the scored rows. */
  readonly baseline: RegressionErrors & { readonly value: Metric };
}

export type Scores = ClassificationScores | RegressionScores;
