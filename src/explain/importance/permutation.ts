import { indices } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { columnOfFeature } from '../../features/sources.js';
import { checkModel } from '../../model/check-model.js';
import { type Model, rowsFor } from '../../model/model.js';
import { SEED } from '../../options/folds.js';
import { checkHasTarget } from '../../options/learner.js';
import { checked } from '../../options/option.js';
import { whole, words } from '../../options/rules.js';
import { RUN_OPTIONS } from '../../options/run.js';
import { type Plan, perform, type RunOptions } from '../../parallel/plan.js';
import { runOnPool } from '../../parallel/pool.js';
import type { Forest } from '../../predict/forest.js';
import type { Data } from '../../table/table.js';
import { chooseMetric, type MetricName, merit, squaredErrorMetric } from '../../tasks/metrics/metric.js';
import { featureOf, isLeaf } from '../../tree/layout.js';
import { type Importance, ranked } from './importance.js';
import { judgedOn } from './judged.js';
import { type PermutationContext, permutationJob } from './permutation-job.js';

export interface PermutationOptions extends RunOptions {
  /** The Brier score or RMSE by default. */
  metric?: MetricName;
  /** How often each feature is shuffled; 5 by default. */
  repeats?: number;
  seed?: number;
}

/** The columns that some tree splits. Shuffling another changes nothing. */
export function usedColumns(forest: Forest): number[] {
  const used = new Set<number>();
  for (const tree of forest.trees) {
    for (let node = 0; node < tree.nodeCount; node++)
      if (!isLeaf(tree, node)) used.add(columnOfFeature(forest, featureOf(tree, node)));
  }
  return [...used].sort((a, b) => a - b);
}

/** For each of `features`, by how much shuffling it worsens the metric. */
export function* permutationPlan(
  context: PermutationContext,
  features: readonly number[],
  repeats: number,
): Plan<number[]> {
  const { forest, rows, metric } = context;
  const shuffles = features.flatMap((feature) =>
    Array.from(indices(repeats), (repeat) => ({ feature, repeat })),
  );
  const [intact, ...shuffled] = yield* perform({
    job: permutationJob,
    context,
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

/**
 * How much worse the model scores on `data` when one feature's values are shuffled among the rows. A training row is
 * answered only by trees that did not learn from it.
 */
export async function permutationImportance(
  model: Model,
  data: Data,
  options: PermutationOptions = {},
): Promise<Importance[]> {
  checkModel(model);
  checkHasTarget(model.options);
  const {
    metric: wanted,
    repeats = 5,
    seed = 0,
    ...run
  } = checked(
    { metric: words("a metric's name", 'name'), repeats: whole(1, 1000), seed: SEED, ...RUN_OPTIONS },
    options,
  );
  const metric = chooseMetric(model.task, wanted ?? squaredErrorMetric(model.task));
  const judged = await runOnPool(judgedOn(model, data, rowsFor(model, data)), run);
  const used = usedColumns(model.forest);
  const losses = await runOnPool(permutationPlan({ ...judged, metric, seed }, used, repeats), run);
  const amounts = new Float64Array(model.features.length);
  for (const [at, column] of used.entries()) amounts[column] = losses[at];
  return ranked(model.features, amounts);
}
