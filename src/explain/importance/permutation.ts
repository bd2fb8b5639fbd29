import { indices, sharedCopy } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { readTargets } from '../../evaluate/evaluate.js';
import { checkModel, type Model, rowsFor } from '../../model/model.js';
import { SEED } from '../../options/folds.js';
import { checked } from '../../options/option.js';
import { whole, words } from '../../options/rules.js';
import { RUN_OPTIONS } from '../../options/run.js';
import { type Plan, perform, type RunOptions } from '../../parallel/plan.js';
import { runOnPool } from '../../parallel/pool.js';
import type { Data } from '../../table/table.js';
import { chooseMetric, type MetricName, merit } from '../../tasks/metrics/metric.js';
import { type Importance, ranked } from './importance.js';
import { type PermutationContext, permutationJob } from './permutation-job.js';

export interface PermutationOptions extends RunOptions {
  /** Accuracy or RMSE by default. */
  metric?: MetricName;
  /** How often each feature is shuffled; 5 by default. */
  repeats?: number;
  seed?: number;
}

/** For each of `features`, by how much shuffling it worsens the metric. */
export function* permutationPlan(
  context: PermutationContext,
  features: readonly number[],
  repeats: number,
): Plan<number[]> {
  const { forest, rows, targets, metric } = context;
  const shuffles = features.flatMap((feature) =>
    Array.from(indices(repeats), (repeat) => ({ feature, repeat })),
  );
  const [intact, ...shuffled] = yield* perform({
    job: permutationJob,
    context: {
      ...context,
      rows: { ...rows, columns: rows.columns.map(sharedCopy) },
      targets: sharedCopy(targets),
    },
    inputs: [{ feature: -1, repeat: 0 }, ...shuffles],
    cost: shuffles.length * rows.rowCount * (forest.trees.length + 5) * 40,
    stage: 'shuffling',
  });
  const losses = features.map(() => 0);
  for (const [index, score] of shuffled.entries()) {
    if (intact === null || score === null)
      throw new CopseError('BAD_DATA', `These rows leave ${metric} undefined.`, {
        cures: [phrase`choose another ${setting('metric')}`],
      });
    losses[Math.floor(index / repeats)] += merit(metric, intact - score) / repeats;
  }
  return losses;
}

/** How much worse the model scores on `data` when one feature's values are shuffled among the rows. */
export async function permutationImportance(
  model: Model,
  data: Data,
  options: PermutationOptions = {},
): Promise<Importance[]> {
  checkModel(model);
  const {
    metric: wanted,
    repeats = 5,
    seed = 0,
    ...run
  } = checked(
    { metric: words("a metric's name", 'name'), repeats: whole(1, 1000), seed: SEED, ...RUN_OPTIONS },
    options,
  );
  const { forest, features } = model;
  const metric = chooseMetric(model.task, wanted);
  const context = { forest, rows: rowsFor(model, data), targets: readTargets(model, data), metric, seed };
  return ranked(features, await runOnPool(permutationPlan(context, [...features.keys()], repeats), run));
}
