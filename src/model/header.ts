import type { Message } from '../core/message.js';
import type { Sourced } from '../features/parts.js';
import type { LearnerOptions, Task } from '../options/types.js';
import type { Forest } from '../predict/forest.js';
import type { Feature, Label } from '../table/column.js';
import type { Decision } from '../tasks/answering.js';
import type { Scores } from '../tasks/scores.js';
import type { Tree, TreeShape } from '../tree/layout.js';

/** A node, the feature that was tried there, and the tree's error rate or RMSE without and with that split. */
export type SplitTrial = readonly [node: number, feature: number, without: number, withSplit: number];

/** An input column in training. The ends of its spans are rounded outward. */
export interface InputSummary {
  /** The share of missing values, where there were any. */
  readonly missing?: number;
  readonly range?: readonly [number, number];
  /** From the first quartile to the third. */
  readonly middle?: readonly [number, number];
}

/** Everything in a model but its trees, as plain JSON. It holds no paths and no timings. */
export interface ModelHeader extends Sourced {
  /** With every default filled in. */
  readonly options: Readonly<LearnerOptions> & { readonly task: Task };
  /** In classification, its categories are the classes. */
  readonly target: Feature;
  readonly features: readonly Feature[];
  /** `options.shrinkage` in units of weight rather than of rows. */
  readonly shrinkageWeight: number;
  /** From `options.threshold`, or a forest's `options.classWeights`. */
  readonly decision?: Decision;
  readonly notices: readonly Message[];
  /** The columns that were not used, and why. */
  readonly leftOut: readonly { readonly name: string; readonly reason: string }[];
  /** How many rows were learned from. */
  readonly rowCount: number;
  /** By column; a format 1 model has none. */
  readonly inputs?: readonly InputSummary[];
  /** The most that one row weighs in a tree that draws it once. Models of format 1 or from shards lack it. */
  readonly heaviestWeight?: number;
  /** Rows that are equal in features and target were drawn together. */
  readonly keepsCopiesTogether?: true;
  /** Trees were dropped or pruned after training, so `options` no longer train the model's like. */
  readonly isCompacted?: true;
  /** Recognises the training table: see `fingerprint`. */
  readonly fingerprint: number;
  readonly outOfBag: Scores | null;
  /** The out-of-bag error rate, or RMSE, of the first so many trees. */
  readonly outOfBagCurve: readonly { readonly trees: number; readonly error: number }[];
  /** By column, its share of what the splits gain on rows that their trees left out; where there are such. */
  readonly heldOutGains?: readonly number[];
  /** For a tree that was pruned on validation rows: their count, and what each split did on them. */
  readonly pruning?: { readonly rowCount: number; readonly trials: readonly SplitTrial[] };
}

type Schema = Pick<ModelHeader, 'options' | 'target' | 'features' | 'sources' | 'decision'>;

export function shapeOf({ target, features, sources }: Omit<Schema, 'options'>): TreeShape {
  return {
    classCount: target.categories?.length ?? 0,
    categoryCounts: (sources?.map(({ column }) => features[column]) ?? features).map(
      (feature) => feature.categories?.length ?? -1,
    ),
  };
}

export function forestOf(schema: Schema, trees: readonly Tree[]): Forest {
  const { task, algorithm, voting, positive } = schema.options;
  return {
    ...schema.decision,
    ...shapeOf(schema),
    sources: schema.sources,
    task,
    trees,
    hardVoting: voting === 'hard',
    // C4.5 has a margin of its own; for the rest it only keeps rounding from breaking a tie.
    tieMargin: algorithm === 'c45' ? 1e-6 : 1e-12,
    positive: schema.target.categories?.indexOf(positive as Label) ?? -1,
  };
}
