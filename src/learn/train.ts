import type { Model } from '../model/model.js';
import { isIsolation } from '../options/applicability.js';
import { checkOptions, withDefaults } from '../options/learner.js';
import type { IsolationOptions, LearnerOptions, TargetTask, Task } from '../options/types.js';
import { type Plan, type RunOptions, runSync } from '../parallel/plan.js';
import { expectWork, runOnPool } from '../parallel/pool.js';
import type { RowOf } from '../table/row-type.js';
import type { Data } from '../table/table.js';
import { fitProblem } from './fit.js';
import { fitIsolationForest } from './isolation-forest.js';
import { frameProblem } from './problem/problem.js';
import type { ColumnChoices, Trained, TrainedDetector } from './trained-types.js';

export type TrainOptions<T extends Task = Task> = LearnerOptions & RunOptions & { task?: T };

const NANOSECONDS_PER_ROW_AND_TREE = 150;

/** Before the data has been looked at, and so 0 for whatever is not plainly rows or columns. */
function roughRowCount(data: Data): number {
  const { rowCount, length } = Object(data);
  return (rowCount ?? length ?? Object(Object.values(Object(data))[0]).length) || 0;
}

const trainingPlan = (data: Data, options: LearnerOptions): Plan<Model> =>
  isIsolation(options) ? fitIsolationForest(data, options) : fitProblem(frameProblem(data, options), options);

/** Trains on worker threads. The model's type follows from the rows' type, the target and `task`. */
export function train<Given extends Data>(
  data: Given,
  given: IsolationOptions & RunOptions,
): Promise<TrainedDetector<RowOf<Given>>>;
export function train<
  T extends Task = TargetTask,
  Given extends Data = Data,
  Target extends string = string,
  Used extends string = never,
  Unused extends string = never,
  Weight extends string = never,
>(
  data: Given,
  given: TrainOptions<T> & ColumnChoices<RowOf<Given>, Target, Used, Unused, Weight>,
): Promise<Trained<T, RowOf<Given>, Target, Used, Unused | Weight>>;
export async function train(data: Data, given: object): Promise<unknown> {
  const { options, run } = checkOptions(given);
  if (!isIsolation(options)) {
    // The task is not known yet, and the count of trees does not depend on it.
    const { trees = 1 } = withDefaults(options, 'classification');
    expectWork(trees, trees * roughRowCount(data) * NANOSECONDS_PER_ROW_AND_TREE, run);
  }
  return runOnPool(trainingPlan(data, options), run);
}

/** Trains on the calling thread, and gives the same model as `train`, byte for byte. */
export function trainSync<Given extends Data>(
  data: Given,
  given: IsolationOptions & RunOptions,
): TrainedDetector<RowOf<Given>>;
export function trainSync<
  T extends Task = TargetTask,
  Given extends Data = Data,
  Target extends string = string,
  Used extends string = never,
  Unused extends string = never,
  Weight extends string = never,
>(
  data: Given,
  given: TrainOptions<T> & ColumnChoices<RowOf<Given>, Target, Used, Unused, Weight>,
): Trained<T, RowOf<Given>, Target, Used, Unused | Weight>;
export function trainSync(data: Data, given: object): unknown {
  const { options, run } = checkOptions(given);
  return runSync(trainingPlan(data, options), run);
}
