import { sharedCopy } from '../core/arrays.js';
import { scoreAnswers } from '../evaluate/evaluate.js';
import { pickRows, placeAnswers, rowsToLearn } from '../evaluate/training-data.js';
import { type ResolvedOptions, recipeFor } from '../learn/resolve.js';
import type { Model } from '../model/model.js';
import { type Plan, perform, ranges } from '../parallel/plan.js';
import { rowsPerBlock } from '../predict/kernels/block.js';
import type { FeatureColumns } from '../table/column.js';
import type { Data } from '../table/table.js';
import type { Metric, Scores } from '../tasks/scores.js';
import { heldOutJob } from './held-out-job.js';

const isClose = (a: Metric | undefined, b: Metric): boolean =>
  typeof a === 'number' && b !== null && Math.abs(a - b) <= 1e-9 * Math.abs(a) + Number.EPSILON;

/** The curve's errors ignore row weights, as `scores` do; log loss is the keener test where there are none. */
function matchesTraining({ header, outOfBag, options }: Model, scores: Scores): boolean {
  const error = header.outOfBagCurve.at(-1)?.error;
  if (scores.rows !== outOfBag?.rows) return false;
  if (scores.task === 'regression') return isClose(error, scores.rmse);
  if (outOfBag.task === 'classification' && options.weightColumn === undefined)
    return isClose(outOfBag.logLoss, scores.logLoss);
  return isClose(error, 1 - (scores.accuracy ?? Number.NaN));
}

/**
 * The out-of-bag answers for the training data, laid out as `answersOf` gives them. A model does not keep
 * them, but its seed draws the same bags again. Null unless they give the scores that training recorded,
 * which fails where the rows have been reordered.
 */
export function* outOfBagAnswers(model: Model, data: Data, all: FeatureColumns): Plan<Float64Array | null> {
  const { forest, features, header } = model;
  const used = rowsToLearn(model, data);
  if (!model.outOfBag || used.length !== header.rowCount) return null;
  const rows = { rowCount: used.length, columns: pickRows(all, used).columns.map(sharedCopy) };
  const blocks = yield* perform({
    job: heldOutJob,
    context: {
      forest,
      rows,
      recipe: recipeFor(model.options as ResolvedOptions, used.length, features.length),
    },
    inputs: ranges(used.length, rowsPerBlock(features.length)),
    cost: 30 * used.length * forest.trees.length,
    stage: 'scoring',
    size: ({ start, end }) => end - start,
  });
  const answers = placeAnswers(blocks, used, all.rowCount, forest.classCount || 1);
  return matchesTraining(model, scoreAnswers(model, data, answers)) ? answers : null;
}
