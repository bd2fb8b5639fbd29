export { CopseError, type ErrorCode } from './core/errors.js';
export type { ClusterOptions } from './distributed/cluster-options.js';
export {
  crossValidate,
  type DistributedOptions,
  type ShardReadOptions,
  train,
  trainShards,
  tune,
} from './distributed/learners.js';
export { type RunningWorker, startWorker, type WorkerOptions } from './distributed/worker.js';
