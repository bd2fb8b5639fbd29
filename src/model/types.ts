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

/** An `Input`'s features. Its other members are `unknown`. */
type FeatureOf<Input> = { [Name in keyof Input]-?: unknown extends Input[Name] ? never : Name }[keyof Input];

/**
 * What a `Given` record must be besides. Extra columns are welcome, unless a feature is absent too, which looks like a
 * misspelling. An array, or an object whose keys are not known, is left to the check at run time.
 */
type Fitting<Given, Input> = Given extends readonly unknown[] | ArrayBufferView
  ? unknown
  : string extends keyof Given
    ? unknown
    : [keyof Given] extends [never]
      ? Partial<Input>
      : FeatureOf<Input> extends keyof Given
        ? Input
        : Input & { readonly [Name in Exclude<keyof Given, keyof Input>]: never };

export interface Vote<Class extends Label = Label> {
  readonly label: Class;
  readonly votes: number;
}

interface ModelOf<T extends Task, Input, Value, Scores> {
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
  predictOne<Options extends PredictOptions = object, Given extends object = object>(
    record: Given & Fitting<Given, Input>,
    options?: Options,
  ): Prediction<Value, Options>;
  toBytes(): Uint8Array<ArrayBuffer>;
  toJSON(): ModelJson;
}

/** `Input` is a record to predict. Training on typed rows fills in both parameters. */
export interface Classifier<Input = object, Class extends Label = Label>
  extends ModelOf<'classification', Input, Class, ClassificationScores> {
  readonly classes: readonly Class[];
  /** The class that thresholds and explanations are about; with two classes there always is one. */
  readonly positive: Class | undefined;
  /** The probability from which `positive` is answered, where the model was trained with a `threshold`. */
  readonly threshold: number | undefined;
  /** For each row, in the order of `classes`. */
  probabilities(data: Data, options?: PredictOptions): number[][];
  probability<Given extends object, Named extends Label = Class>(
    record: Given & Fitting<Given, Input>,
    label?: Class | `${Class}` | (string extends Named ? Label : Named & Class),
  ): number;
  /** Most votes first. Trees that abstain are not counted. */
  votes<Given extends object>(record: Given & Fitting<Given, Input>, options?: PredictOptions): Vote<Class>[];
}

export interface Regressor<Input = object> extends ModelOf<'regression', Input, number, RegressionScores> {
  readonly classes?: undefined;
}

/** Every member that `Whole` has beyond `Part`'s, as `never`, which adds nothing to a union. */
type Lacking<Whole, Part> = { readonly [Name in Exclude<keyof Whole, keyof Part>]: never };

/**
 * The regressor that a target of classes never gives. In a union with its `Classifier`, it lets a program test for
 * either task, and leaves the classifier's members usable with no test.
 */
export interface RuledOutRegressor<Input, Class extends Label>
  extends ModelOf<
      'regression',
      Input,
      never,
      RegressionScores & Lacking<ClassificationScores, RegressionScores>
    >,
    Omit<Classifier<Input, Class>, keyof Regressor> {
  readonly classes: never;
}

/** An isolation forest. It predicts scores from 0 to 1, higher for stranger rows, and `target` is their name. */
export interface AnomalyDetector<Input = object> extends ModelOf<'anomaly', Input, number, never> {
  readonly classes?: undefined;
}

export type Model<Input = object, Class extends Label = Label> =
  Classifier<Input, Class> | Regressor<Input> | AnomalyDetector<Input>;
export type ModelFor<T extends Task, Input = object, Class extends Label = Label> = Extract<
  Model<Input, Class>,
  { task: T }
>;

/** What `toTypes` declares as `Types`. */
export interface ModelTypes {
  readonly task: Task;
  readonly input: object;
  readonly prediction: Label;
}

/** A loaded model has the task that was asked for, or the types that were declared for it. */
export type Loaded<T extends Task | ModelTypes> = T extends {
  task: infer Own extends Task;
  input: infer Input;
  prediction: infer Class extends Label;
}
  ? ModelFor<Own, Input, Class>
  : ModelFor<T & Task>;

export interface LoadOptions<T extends Task | ModelTypes> {
  /** Checked on loading. */
  task?: T extends ModelTypes ? T['task'] : T;
}
