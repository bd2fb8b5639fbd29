import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { checkModel } from '../model/check-model.js';
import { type Classifier, classIndexOf, type Model, rowsFor } from '../model/model.js';
import { checkHasTarget } from '../options/learner.js';
import { checkOptionNames } from '../options/option.js';
import type { PredictOptions } from '../options/types.js';
import { answersOf } from '../predict/answers.js';
import { asCategorical } from '../table/categories.js';
import { quote } from '../table/cells.js';
import { type FeatureValues, type Label, UNSEEN } from '../table/column.js';
import { cellsFor } from '../table/feature-column.js';
import { asTable } from '../table/from-data.js';
import type { Data } from '../table/table.js';
import { decisionsOf } from '../tasks/answering.js';
import type { Scores } from '../tasks/scores.js';
import { taskOf } from '../tasks/task.js';
import { checkedWeights } from '../tasks/weights.js';

export interface EvaluateOptions extends PredictOptions {
  /** The class that `threshold`, `precision`, `recall` and `f1` are about; the model's by default. */
  positive?: Label;
}

export type ScoresOf<M extends Model> = NonNullable<M['outOfBag']>;

/** These scores are not stored, so they can afford a larger matrix than a model's header. */
const CONFUSION_LIMIT = 2000;

/**
 * Scores the model on rows whose target is known. Rows count as in `weightColumn` where the data has
 * it. Those without a target are passed over, and a label that
 * training never saw counts as a class that the model always gets wrong.
 */
export function evaluate<M extends Model>(model: M, data: Data, options: EvaluateOptions = {}): ScoresOf<M> {
  checkModel(model);
  const { positive: _, ...predictOptions } = options ?? {};
  checkOptionNames(options, ['positive', 'threshold', 'unseen']);
  const answers = answersOf(model.forest, rowsFor(model, data, predictOptions), predictOptions);
  return scoreAnswers(model, data, answers, options) as ScoresOf<M>;
}

/** Scores `answers`, which are laid out as `answersOf` gives them, against the targets in `data`. */
export function scoreAnswers(
  model: Model,
  data: Data,
  answers: Float64Array,
  { positive, threshold }: EvaluateOptions = {},
): Scores {
  const actual = readTargets(model, data);
  const { forest } = model;
  const judge =
    positive === undefined ? forest : { ...forest, positive: classNamed(model, 'positive', positive) };
  const classes = model.classes && withUnseenLabels(model, data, actual as Int32Array);
  // The model's own threshold stays about its own positive class.
  const decisions = decisionsOf(threshold === undefined ? forest : judge, answers, threshold);
  const weights = readWeights(model, data, actual);
  const { unknown } = taskOf(forest);
  return taskOf(judge).score({
    actual: weights ? actual.map((truth, row) => (weights[row] > 0 ? truth : unknown)) : actual,
    answers,
    decisions,
    weights,
    classes,
    confusionLimit: CONFUSION_LIMIT,
  });
}

/** The position of the class that an option names. */
export function classNamed(model: Model, option: string, label: Label | undefined): number {
  if (model.classes) return classIndexOf(model, label);
  throw new CopseError('BAD_OPTION', phrase`${setting(option)} needs a classification model.`);
}

/** Each row's target: a number or NaN, or a class's position, MISSING or UNSEEN. */
export function readTargets(model: Model, data: Data): FeatureValues {
  checkHasTarget(model.options);
  const name = quote(model.target);
  if (Array.isArray(data) && (Array.isArray(data[0]) || ArrayBuffer.isView(data[0]))) {
    throw new CopseError('BAD_DATA', `Rows as arrays have no target ${name}.`, {
      cures: ['use tableFromMatrix(x, y)'],
    });
  }
  const targets = cellsFor(data, model.targetFeature);
  if (targets.some(taskOf(model.forest).isKnown)) return targets;
  throw new CopseError('BAD_DATA', `No row has a value for the target ${name}.`, { column: model.target });
}

/** Null where the model has no `weightColumn`, or the data has no value in it. `targets` are the data's. */
export function readWeights(
  model: Model,
  data: Data,
  targets = readTargets(model, data),
): Float64Array | null {
  const { weightColumn: name } = model.options;
  if (name === undefined) return null;
  try {
    const cells = cellsFor(data, { name, type: 'numeric' });
    const { isKnown } = taskOf(model.forest);
    return cells.every(Number.isNaN) ? null : checkedWeights(name, cells, (row) => isKnown(targets[row]));
  } catch (error) {
    if (error instanceof CopseError && error.code === 'MISSING_COLUMN') return null;
    throw error;
  }
}

/** Gives each UNSEEN in `actual` a position after the model's classes, and returns the longer list. */
export function withUnseenLabels(
  { target, classes }: Classifier,
  data: Data,
  actual: Int32Array,
): readonly Label[] {
  if (!actual.includes(UNSEEN)) return classes;
  const { contents } = asTable(data, { features: [target], types: { [target]: 'categorical' } });
  const { codes, categories } = asCategorical(contents[0]);
  const unseen = [...new Set(codes.filter((_, row) => actual[row] === UNSEEN))].sort((a, b) => a - b);
  const positions = new Map(unseen.map((code, index) => [code, classes.length + index]));
  actual.forEach((code, row) => {
    if (code === UNSEEN) actual[row] = positions.get(codes[row]) as number;
  });
  return [...classes, ...unseen.map((code) => categories[code])];
}
