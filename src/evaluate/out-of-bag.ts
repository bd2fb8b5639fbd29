/** Out-of-bag answers after training. A model does not keep them, but its seed draws the same bags again. */
import { pick } from '../core/arrays.js';
import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { encodeTable } from '../encode/encode.js';
import { drawBags } from '../grow/rows/sample.js';
import { featureTable } from '../learn/feature-table.js';
import { type OutOfBag, predictOutOfBag } from '../learn/out-of-bag/answers.js';
import type { BaggedForest } from '../learn/out-of-bag/blocks.js';
import { standInFor } from '../learn/out-of-bag/stand-in.js';
import type { Problem } from '../learn/problem/problem.js';
import { recipeFor } from '../learn/resolve.js';
import { scoreRows } from '../learn/score-rows.js';
import { trainingSetOf } from '../learn/training-set.js';
import { withoutValidationRows } from '../learn/validation/rows.js';
import { checkModel } from '../model/check-model.js';
import { type Model, predictionOf, rowsFor } from '../model/model.js';
import { checked } from '../options/option.js';
import { RUN_OPTIONS } from '../options/run.js';
import type { Plan, RunOptions } from '../parallel/plan.js';
import { runOnPool } from '../parallel/pool.js';
import type { FeatureColumns, FeatureValues } from '../table/column.js';
import { UNSEEN } from '../table/column.js';
import { pickRows } from '../table/feature-column.js';
import type { Data } from '../table/table.js';
import { decisionsOf } from '../tasks/answering.js';
import { chooseMetric, metricOf } from '../tasks/metrics/metric.js';
import { unpacked } from '../tasks/packed-answers.js';
import type { Scores } from '../tasks/scores.js';
import { readTargets, readWeights, usableRows } from './targets.js';
import { recalledProblem } from './training.js';

/** The forest with the set that it learned from, and the rows of `data` that make up the set's table. */
interface Rebagged extends BaggedForest {
  readonly problem: Problem;
  readonly used: Int32Array;
}

/** `all` are the features of `data`. Null where it cannot be the training data. */
function* rebagged(model: Model, data: Data, all: FeatureColumns): Plan<Rebagged | null> {
  const { forest, features, header } = model;
  const used = usableRows(model, data);
  const targets = pick(readTargets(model, data), used);
  const hasUnseen = (cells: FeatureValues): boolean => cells instanceof Int32Array && cells.includes(UNSEEN);
  const { columns } = pickRows(all, used);
  if ([targets, ...columns].some(hasUnseen) || used.length < header.rowCount) return null;
  const weights = readWeights(model, data);
  const problem = recalledProblem(model, columns, targets, weights && pick(weights, used));
  const table = yield* featureTable(forest, yield* encodeTable(problem.features, used.length));
  const set = withoutValidationRows(trainingSetOf(problem, table, header.options, forest), header.options);
  if (set.rows.length !== header.rowCount) return null;
  const recipe = recipeFor(header.options, set.rows.length, features.length);
  return { set, forest, bags: drawBags(set, recipe, forest.trees.length), problem, used };
}

/** By the keenest metric that the task has. */
function areSameScores(recorded: Scores, scores: Scores): boolean {
  const name = chooseMetric(scores.task, scores.task === 'classification' ? 'logLoss' : 'rmse');
  const [before, now] = [metricOf(recorded, name) ?? 0, metricOf(scores, name) ?? 0];
  return scores.rows === recorded.rows && Math.abs(before - now) <= 1e-9 * before + Number.EPSILON;
}

/** Null unless the bags give the scores that training recorded, which fails where the rows have been reordered. */
function* confirmedAnswers(
  { outOfBag }: Model,
  { set, forest, bags, problem }: Rebagged,
): Plan<OutOfBag | null> {
  if (!outOfBag) return null;
  const answered = yield* predictOutOfBag({ set, forest, bags });
  return areSameScores(outOfBag, scoreRows(problem, forest, answered)) ? answered : null;
}

/** The out-of-bag answers, laid out as `answersOf` gives them; null unless `data` is the training data, in its order. */
export function* outOfBagAnswers(model: Model, data: Data, all: FeatureColumns): Plan<Float64Array | null> {
  const bagged = model.outOfBag && (yield* rebagged(model, data, all));
  const answered = bagged && (yield* confirmedAnswers(model, bagged));
  return answered && unpacked(answered.answers, pick(bagged.used, answered.rows), all.rowCount);
}

/** In a smaller table, trees grown without a fifth of the rows say little about the model's own. */
const FEWEST_STAND_IN_ROWS = 50;

/** For the training data: the model with its bags or, where those are empty or cannot be confirmed, its stand-in. */
export function* heldOutForest(model: Model, data: Data, all: FeatureColumns): Plan<Rebagged | null> {
  const bagged = yield* rebagged(model, data, all);
  if (!bagged || (yield* confirmedAnswers(model, bagged))) return bagged;
  if (bagged.set.rows.length < FEWEST_STAND_IN_ROWS) return null;
  return { ...bagged, ...(yield* standInFor(bagged.set, model.forest, model.header)) };
}

/** One entry for each row of the data: null for a row that was not learned from, or that every tree drew. */
export type OutOfBagPredictions<M extends Model = Model> = M extends {
  readonly positive: infer Class | undefined;
}
  ? { readonly predictions: (Class | null)[]; readonly probabilities: (number[] | null)[] }
  : { readonly predictions: (number | null)[]; readonly probabilities: null };

/** Each training row's prediction by the trees that did not draw it. These are what `model.outOfBag` scores. */
export async function outOfBagPredictions<M extends Model>(
  model: M,
  trainingData: Data,
  options: RunOptions = {},
): Promise<OutOfBagPredictions<M>> {
  checkModel(model);
  const run = checked(RUN_OPTIONS, options);
  if (!model.outOfBag) {
    throw new CopseError('UNSUPPORTED', 'This model has no out-of-bag rows.', {
      cures: [
        'take the predictions of crossValidate',
        phrase`train a forest with ${setting('outOfBag', true)} and ${setting('withReplacement', true)}`,
      ],
    });
  }
  const answers = await runOnPool(outOfBagAnswers(model, trainingData, rowsFor(model, trainingData)), run);
  if (!answers) {
    throw new CopseError('BAD_DATA', 'These are not the rows that the model learned from, in their order.', {
      cures: ['pass the training data as it was, with its target and any weights'],
    });
  }
  const { classes, forest } = model;
  const predictions = Array.from(decisionsOf(forest, answers), (decision) => predictionOf(classes, decision));
  const probabilities = classes
    ? predictions.map((label, row) =>
        label === null ? null : classes.map((_, k) => answers[row * classes.length + k]),
      )
    : null;
  return { predictions, probabilities } as OutOfBagPredictions<M>;
}
