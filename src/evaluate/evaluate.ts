import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { checkModel } from '../model/check-model.js';
import { classIndexOf, type Model, rowsFor } from '../model/model.js';
import { checkOptionNames } from '../options/option.js';
import type { PredictOptions } from '../options/types.js';
import { answersOf } from '../predict/answers.js';
import type { Label } from '../table/column.js';
import type { Data } from '../table/table.js';
import { decisionsOf } from '../tasks/answering.js';
import type { Scores } from '../tasks/scores.js';
import { taskOf } from '../tasks/task.js';
import { readTargets, readWeights, withUnseenLabels } from './targets.js';

export interface EvaluateOptions extends PredictOptions {
  /** The class that `threshold`, `precision`, `recall` and `f1` are about; the model's by default. */
  positive?: Label;
}

type ScoresOf<M extends Model> = NonNullable<M['outOfBag']>;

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
