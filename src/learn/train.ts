import type { AnomalyDetector, Model, ModelFor } from '../model/model.js';
import { isForest, isIsolation } from '../options/applicability.js';
import { checkOptions } from '../options/learner.js';
import type { IsolationOptions, LearnerOptions, TargetTask, Task } from '../options/types.js';
import { type Plan, type RunOptions, runSync } from '../parallel/plan.js';
import { expectWork, runOnPool } from '../parallel/pool.js';
import type { Data } from '../table/table.js';
import { fitProblem } from './fit.js';
import { fitIsolationForest } from './isolation-forest.js';
import { frameProblem } from './problem/problem.js';

export type TrainOptions<T extends Task = Task> = LearnerOptions & RunOptions & { task?: T };

const NANOSECONDS_PER_ROW_AND_TREE = 150;

/** Before the data has been looked at, and so 0 for whatever is not plainly rows or columns. */
function roughRowCount(data: Data): number {
  const { rowCount, length } = Object(data);
  return (rowCount ?? length ?? Object(Object.values(Object(data))[0]).length) || 0;
}

const trainingPlan = (data: Data, options: LearnerOptions): Plan<Model> =>
  isIsolation(options) ? fitIsolationForest(data, options) : fitProblem(frameProblem(data, options), options);

/** Trains on worker threads. Passing `task` narrows the type of the result. */
export function train(data: Data, given: IsolationOptions & RunOptions): Promise<AnomalyDetector>;
export function train<T extends Task = TargetTask>(data: Data, given: TrainOptions<T>): Promise<ModelFor<T>>;
export async function train(data: Data, given: object): Promise<Model> {
  const { options, run } = checkOptions(given);
  const { trees = isForest(options) ? 100 : 1 } = options;
  if (!isIsolation(options))
    expectWork(trees, trees * roughRowCount(data) * NANOSECONDS_PER_ROW_AND_TREE, run);
  return runOnPool(trainingPlan(data, options), run);
}

/** Trains on the calling thread, and gives the same model as `train`, byte for byte. */
export function trainSync(data: Data, given: IsolationOptions & RunOptions): AnomalyDetector;
export function trainSync<T extends Task = TargetTask>(data: Data, given: TrainOptions<T>): ModelFor<T>;
export function trainSync(data: Data, given: object): Model {
  const { options, run } = checkOptions(given);
  return runSync(trainingPlan(data, options), run);
}
