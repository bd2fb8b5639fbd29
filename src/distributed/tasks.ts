/** What a worker does for each kind of task. */
import { type Fit, fitFold, fitFoldJob, type Study } from '../evaluate/folds/fit-fold.js';
import { checkOptions } from '../options/learner.js';
import { type Job, perform, type RunOptions } from '../parallel/plan.js';
import { runOnPool } from '../parallel/pool.js';
import {
  FIT,
  GROW_CONTEXT,
  RANGE,
  SHARD_CONTEXT,
  SHARD_TASK,
  STUDY,
  type TaskKind,
  verified,
} from './messages.js';
import { growShard, type Shard, type ShardContext, surveyShard } from './shards/tasks.js';
import { growPackedJob, type KeyedContext } from './tree-jobs.js';

interface Assignment {
  readonly context: unknown;
  /** The same for the same context, and for no other. */
  readonly contextKey: string;
  readonly input: unknown;
  /** The real path of the only folder that may be read. */
  readonly folder: string | undefined;
  readonly run: RunOptions;
}

/** Never on this thread, however small the job: this thread must stay free to renew BullMQ's locks. */
async function onThread<Context, Input, Output>(
  job: Job<Context, Input, Output>,
  context: Context,
  input: Input,
  run: RunOptions,
): Promise<Output> {
  const [output] = await runOnPool(perform({ job, context, inputs: [input], cost: Infinity }), run);
  return output;
}

function fitOf({ context, input }: Assignment): [Study, Fit] {
  const { options, fold } = verified(FIT, input);
  return [verified(STUDY, context) as unknown as Study, { options: checkOptions(options).options, fold }];
}

function shardOf({ context, input, folder }: Assignment): Shard {
  const { path, options } = verified(SHARD_TASK, input);
  return {
    ...(verified(SHARD_CONTEXT, context) as ShardContext),
    path,
    options: checkOptions(options).options,
    folder,
  };
}

export const TASKS: Readonly<Record<TaskKind, (assignment: Assignment) => Promise<unknown>>> = {
  grow({ context, contextKey, input, run }) {
    const keyed = { ...verified(GROW_CONTEXT, context), key: contextKey } as unknown as KeyedContext;
    return onThread(growPackedJob, keyed, verified(RANGE, input), run);
  },
  'small-fit': (assignment) => onThread(fitFoldJob, ...fitOf(assignment), assignment.run),
  'large-fit': (assignment) => runOnPool(fitFold(...fitOf(assignment)), assignment.run),
  'survey-shard': (assignment) => surveyShard(shardOf(assignment)),
  'grow-shard': (assignment) => growShard(shardOf(assignment), assignment.run),
};
