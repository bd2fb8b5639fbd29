import type { ModelFor } from '../model/model.js';
import { isForest } from '../options/applicability.js';
import { checkOptions } from '../options/learner.js';
import type { LearnerOptions, Task } from '../options/types.js';
import { type RunOptions, runSync } from '../parallel/plan.js';
import { expectWork, runOnPool } from '../parallel/pool.js';
import type { Data } from '../table/table.js';
import { fitProblem } from './fit.js';
import { frameProblem } from './problem/problem.js';

export type TrainOptions<T extends Task = Task> = LearnerOptions & RunOptions & { task?: T };

const NANOSECONDS_PER_ROW_AND_TREE = 150;

/** Before the data has been looked at, and so 0 for whatever is not plainly rows or columns. */
function roughRowCount(data: Data): number {
  const { rowCount, length } = Object(data);
  return (rowCount ?? length ?? Object(Object.values(Object(data))[0]).length) || 0;
}

/** Trains on worker threads. Passing `task` narrows the type of the result. */
export async function train<T extends Task = Task>(data: Data, given: TrainOptions<T>): Promise<ModelFor<T>> {
  const { options, run } = checkOptions(given);
  const { trees = isForest(options) ? 100 : 1 } = options;
  expectWork(trees, trees * roughRowCount(data) * NANOSECONDS_PER_ROW_AND_TREE, run);
  return (await runOnPool(fitProblem(frameProblem(data, options), options), run)) as ModelFor<T>;
}

/** Trains on the calling thread, and gives the same model as `train`, byte for byte. */
export function trainSync<T extends Task = Task>(data: Data, given: TrainOptions<T>): ModelFor<T> {
  const { options, run } = checkOptions(given);
  return runSync(fitProblem(frameProblem(data, options), options), run) as ModelFor<T>;
}
