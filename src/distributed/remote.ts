/** Sends the costly parts of local plans to a cluster. Everything else stays on this machine's pool. */
import { sharedCopy } from '../core/arrays.js';
import type { Elsewhere } from '../evaluate/folds/run-fits.js';
import { bagLength } from '../grow/rows/sample.js';
import { type GrowContext, type GrownTree, growJob, treeCostOf } from '../learn/grow-job.js';
import {
  type Batch,
  groupsOf,
  perform,
  progressCounter,
  type Range,
  type RunOptions,
} from '../parallel/plan.js';
import { runBatch, runOnPool } from '../parallel/pool.js';
import type { Tree, TreeShape } from '../tree/layout.js';
import type { Cluster } from './cluster.js';
import { FOLD_ANSWERS, malformed, PACKED_TREES, verified } from './messages.js';
import { unpackJob } from './tree-jobs.js';

/** A task costs a few round trips, which this much work outweighs. */
const NANOSECONDS_PER_TASK = 100e6;
const NANOSECONDS_PER_TREE_BYTE = 20;
/** The cluster queues only what its workers can take, so this merely has to be more than that. */
const FITS_AT_ONCE = 2048;

export async function unpackTrees(
  { classCount, categoryCounts }: TreeShape,
  shrinkageWeight: number,
  sources: readonly Uint8Array[],
  run: RunOptions,
): Promise<Tree[]> {
  const plan = perform({
    job: unpackJob,
    context: { classCount, categoryCounts, shrinkageWeight },
    // Copies, since a message carries the whole buffer behind a view.
    inputs: sources.map((bytes) => [bytes.slice()]),
    cost: NANOSECONDS_PER_TREE_BYTE * sources.reduce((sum, { length }) => sum + length, 0),
  });
  return (await runOnPool(plan, run)).flat();
}

/** Maps all items at once. The first failure cancels the rest. */
export async function mapAtOnce<Item, Result>(
  items: readonly Item[],
  outer: AbortSignal | undefined,
  map: (item: Item, signal: AbortSignal, index: number) => Promise<Result>,
): Promise<Result[]> {
  const stop = new AbortController();
  // A signal for each item, as Node warns of more than ten listeners on one.
  const newSignal = (): AbortSignal => AbortSignal.any(outer ? [outer, stop.signal] : [stop.signal]);
  try {
    return await Promise.all(items.map((item, index) => map(item, newSignal(), index)));
  } finally {
    stop.abort();
  }
}

async function growRemotely(
  cluster: Cluster,
  batch: Batch<GrowContext, Range>,
  run: RunOptions,
): Promise<GrownTree[][]> {
  const { context, inputs } = batch;
  const { set, recipe, shrinkageWeight, notesBags } = context;
  const finished = progressCounter(batch as Batch, run.onProgress);
  const bagWords = notesBags ? bagLength(set) : 0;
  // A task is a run of the batch's inputs, which follow one another.
  const inputCost = treeCostOf(recipe) * (inputs[0].end - inputs[0].start);
  const groups = groupsOf(inputs, Math.ceil(NANOSECONDS_PER_TASK / inputCost));
  const outputs = await mapAtOnce(groups, run.signal, async (group, signal) => {
    const range = { start: group[0].start, end: group[group.length - 1].end };
    const packed = verified(PACKED_TREES, await cluster.ask('thread', 'grow', context, range, signal));
    if (packed.length !== range.end - range.start || packed.some(({ bag }) => bag.length !== bagWords)) {
      throw malformed('the trees are not those that were asked for');
    }
    const trees = await unpackTrees(
      set,
      shrinkageWeight,
      packed.map(({ bytes }) => bytes),
      { threads: run.threads, signal },
    );
    const grown = trees.map((tree, i) => ({ tree, bag: sharedCopy(packed[i].bag) }));
    batch.watch?.(grown);
    finished(range);
    return group.map(({ start, end }) => grown.slice(start - range.start, end - range.start));
  });
  return outputs.flat();
}

export function onCluster(cluster: Cluster): Elsewhere {
  return {
    runBatch: (batch, run) =>
      batch.job === growJob && batch.inputs.length > 0
        ? growRemotely(cluster, batch as Batch<GrowContext, Range>, run)
        : runBatch(batch, run),
    fitsAtOnce: FITS_AT_ONCE,
    async fit(study, fit, isSmall, signal) {
      const output = await cluster.ask(
        isSmall ? 'thread' : 'machine',
        isSmall ? 'small-fit' : 'large-fit',
        study,
        fit,
        signal,
      );
      const { rows, answers, decisions } = verified(FOLD_ANSWERS, output);
      const { target, rowCount } = study.problem;
      const width = target.type === 'categorical' ? target.categories.length : 1;
      const isWhole = answers.length === rows.length * width && decisions.length === rows.length;
      if (isWhole && rows.every((row) => row >= 0 && row < rowCount)) return { rows, answers, decisions };
      throw malformed('the answers are not for these rows');
    },
  };
}
