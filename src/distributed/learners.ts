/** The library's functions, with their trees grown on other machines. */

import { CopseError } from '../core/errors.js';
import {
  type CrossValidateOptions,
  type CrossValidation,
  crossValidateWith,
} from '../evaluate/folds/cross-validate.js';
import { type TuneOptions, type Tuning, tuneWith } from '../evaluate/tune/tune.js';
import { fitProblem } from '../learn/fit.js';
import { frameProblem } from '../learn/problem/problem.js';
import type { TrainOptions } from '../learn/train.js';
import type { ModelFor } from '../model/model.js';
import { isIsolation } from '../options/applicability.js';
import { checkOptions } from '../options/learner.js';
import { checked } from '../options/option.js';
import type { Task } from '../options/types.js';
import type { RunOptions } from '../parallel/plan.js';
import { runOnPool } from '../parallel/pool.js';
import { FILE_OPTIONS, type FileOptions } from '../read/options.js';
import type { Data } from '../table/table.js';
import { Cluster } from './cluster.js';
import type { ClusterOptions } from './cluster-options.js';
import { onCluster } from './remote.js';
import { checkShards, fitShards } from './shards/shards.js';

export type DistributedOptions<T extends Task = Task> = TrainOptions<T> & ClusterOptions;
export type ShardReadOptions = FileOptions;

/** The URL goes no further than the connection, so that no model or task can hold its password. */
function separate<T extends Task>(given: DistributedOptions<T>, more?: RunOptions) {
  const { redis, waitForWorkers, ...local } = { ...given };
  if (isIsolation(local)) {
    throw new CopseError(
      'UNSUPPORTED',
      'An isolation forest reads only small samples, and gains nothing from other machines.',
      {
        cures: ['train it on this one'],
      },
    );
  }
  return {
    local: local as TrainOptions<T>,
    cluster: { redis, waitForWorkers, signal: more?.signal ?? local.signal },
  };
}

/** Gives the same model as local training, byte for byte. */
export async function train<T extends Task = Task>(
  data: Data,
  given: DistributedOptions<T>,
): Promise<ModelFor<T>> {
  const { local, cluster } = separate(given);
  const { options, run } = checkOptions(local);
  const plan = fitProblem(frameProblem(data, options), options);
  return (await Cluster.use(cluster, (workers) =>
    runOnPool(plan, run, onCluster(workers).runBatch),
  )) as ModelFor<T>;
}

export async function crossValidate<T extends Task = Task>(
  data: Data,
  given: DistributedOptions<T>,
  validation: CrossValidateOptions = {},
): Promise<CrossValidation<T>> {
  const { local, cluster } = separate(given, validation);
  checkOptions(local);
  return Cluster.use(cluster, (workers) => crossValidateWith(onCluster(workers), data, local, validation));
}

export async function tune<T extends Task = Task>(
  data: Data,
  given: DistributedOptions<T>,
  search: TuneOptions = {},
): Promise<Tuning<T>> {
  const { local, cluster } = separate(given, search);
  return Cluster.use(cluster, (workers) => tuneWith(onCluster(workers), data, local, search));
}

/** For a table that fits no one machine. `paths` are files under the workers' folder; this process reads none of them. */
export async function trainShards<T extends Task = Task>(
  paths: readonly string[],
  given: DistributedOptions<T>,
  read: ShardReadOptions = {},
): Promise<ModelFor<T>> {
  const { local, cluster } = separate(given);
  const { options, run } = checkOptions(local);
  checkShards(paths, options);
  checked(FILE_OPTIONS, read);
  return (await Cluster.use(cluster, (workers) =>
    fitShards(workers, paths, options, read, run),
  )) as ModelFor<T>;
}
