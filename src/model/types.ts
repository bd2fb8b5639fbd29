/** A model as its users see it. */
import type { PredictOptions, Task } from '../options/types.js';
import type { Forest } from '../predict/forest.js';
import type { Feature, Label } from '../table/column.js';
import type { Data } from '../table/table.js';
import type { ClassificationScores, RegressionScores } from '../tasks/scores.js';
import type { ModelJson } from './format/file.js';
import type { ModelHeader } from './header.js';

/** A prediction is null only where every tree may abstain. */
export type Prediction<Value, Options> = 'unseen' extends keyof Options
  ? 'abstain' extends Options['unseen']
    ? Value | null
    : Value
  : Value;

export interface Vote {
  readonly label: Label;
  readonly votes: number;
}

interface ModelOf<T extends Task, Value, Scores> {
  readonly task: T;
  readonly target: string;
  readonly features: readonly Feature[];
  /** The target as a column: what a file's target cells are read against. */
  readonly targetFeature: Feature;
  /** The learner, with every default filled in. */
  readonly options: ModelHeader['options'];
  readonly notices: readonly string[];
  readonly treeCount: number;
  readonly nodeCount: number;
  readonly leafCount: number;
  readonly outOfBag: Scores | null;
  /** For copse's own functions; not a stable interface. */
  readonly header: ModelHeader;
  /** For copse's own functions; not a stable interface. */
  readonly forest: Forest;
  predict<Options extends PredictOptions = object>(
    data: Data,
    options?: Options,
  ): Prediction<Value, Options>[];
  predictOne<Options extends PredictOptions = object>(
    record: object,
    options?: Options,
  ): Prediction<Value, Options>;
  toBytes(): Uint8Array<ArrayBuffer>;
  toJSON(): ModelJson;
}

export interface Classifier extends ModelOf<'classification', Label, ClassificationScores> {
  readonly classes: readonly Label[];
  /** The class that thresholds and explanations are about; with two classes there always is one. */
  readonly positive: Label | undefined;
  /** The probability from which `positive` is answered, where the model was trained with a `threshold`. */
  readonly threshold: number | undefined;
  /** For each row, in the order of `classes`. */
  probabilities(data: Data, options?: PredictOptions): number[][];
  probability(record: object, label?: Label): number;
  /** Most votes first. Trees that abstain are not counted. */
  votes(record: object, options?: PredictOptions): Vote[];
}

export interface Regressor extends ModelOf<'regression', number, RegressionScores> {
  readonly classes?: undefined;
}

/** An isolation forest. It predicts scores from 0 to 1, higher for stranger rows, and `target` is their name. */
export interface AnomalyDetector extends ModelOf<'anomaly', number, never> {
  readonly classes?: undefined;
}

export type Model = Classifier | Regressor | AnomalyDetector;
export type ModelFor<T extends Task> = Extract<Model, { task: T }>;
