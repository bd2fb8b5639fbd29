/** Out-of-bag answers after training. A model does not keep them, but its seed draws the same bags again. */

import { indices, pick } from '../core/arrays.js';
import { encodeTable } from '../encode/encode.js';
import { drawBags } from '../grow/rows/sample.js';
import { featureTable } from '../learn/feature-table.js';
import { predictOutOfBag } from '../learn/out-of-bag/answers.js';
import type { BaggedForest } from '../learn/out-of-bag/blocks.js';
import { equalRows } from '../learn/problem/copies/equal-rows.js';
import type { Problem } from '../learn/problem/problem.js';
import { recipeFor } from '../learn/resolve.js';
import { scoreRows } from '../learn/score-rows.js';
import { trainingSetOf } from '../learn/training-set.js';
import type { Model } from '../model/model.js';
import type { Plan } from '../parallel/plan.js';
import type { Column, Feature, FeatureColumns, FeatureValues } from '../table/column.js';
import type { Data } from '../table/table.js';
import { chooseMetric, metricOf } from '../tasks/metrics/metric.js';
import { unpacked } from '../tasks/packed-answers.js';
import type { Scores } from '../tasks/scores.js';
import { readTargets, readWeights } from './evaluate.js';
import { rowsToLearn } from './training-data.js';

function columnOf({ name, type, categories = [] }: Feature, cells: FeatureValues): Column {
  return type === 'categorical'
    ? { name, type, categories, codes: cells as Int32Array }
    : { name, type, values: cells as Float64Array };
}

/** The forest with the set that it learned from, and the rows of `data` that make up the set's table. */
export interface Rebagged extends BaggedForest {
  readonly problem: Problem;
  readonly used: Int32Array;
}

/** `all` are the features of `data`. Null where it cannot be the training data. */
export function* rebagged(model: Model, data: Data, all: FeatureColumns): Plan<Rebagged | null> {
  const { forest, features, header } = model;
  const used = rowsToLearn(model, data);
  const targets = pick(readTargets(model, data), used);
  const hasUnseen = (cells: FeatureValues): boolean =>
    cells instanceof Int32Array && cells.some((code) => code < -1);
  const columns = all.columns.map((cells) => pick(cells, used));
  if (!model.outOfBag || [targets, ...columns].some(hasUnseen) || used.length < header.rowCount) return null;
  const weights = readWeights(model, data);
  const problem: Problem = {
    rowCount: used.length,
    task: model.task,
    features: features.map((feature, index) => columnOf(feature, columns[index])),
    target: columnOf(header.target, targets),
    rowWeights: weights && pick(weights, used),
    copies: header.keepsCopiesTogether ? equalRows([...columns, targets], indices(used.length)) : null,
    notices: [],
    leftOut: [],
  };
  const table = yield* featureTable(forest, yield* encodeTable(problem.features, used.length));
  const set = trainingSetOf(problem, table, header.options);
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

/**
 * The out-of-bag answers for the training data, laid out as `answersOf` gives them. Null unless they give the scores
 * that training recorded, which fails where the rows have been reordered.
 */
export function* outOfBagAnswers(model: Model, data: Data, all: FeatureColumns): Plan<Float64Array | null> {
  const bagged = yield* rebagged(model, data, all);
  if (!bagged || !model.outOfBag) return null;
  const { set, forest, bags, problem, used } = bagged;
  const answered = yield* predictOutOfBag({ set, forest, bags });
  if (!areSameScores(model.outOfBag, scoreRows(problem, forest, answered))) return null;
  return unpacked(answered.answers, pick(used, answered.rows), all.rowCount);
}
