import { joinedBlocks, sharedCopies } from '../core/arrays.js';
import type { PredictOptions } from '../options/types.js';
import { perform, type RunOptions, ranges } from '../parallel/plan.js';
import { runOnPool, threadCount } from '../parallel/pool.js';
import type { Forest } from '../predict/forest.js';
import { type PredictContext, predictJob } from '../predict/job.js';
import { rowsPerBlock } from '../predict/kernels/block.js';
import type { FeatureColumns, Label } from '../table/column.js';
import type { Data } from '../table/table.js';
import {
  addPredictions,
  type Classifier,
  checkModel,
  type Model,
  type Prediction,
  rowsFor,
} from './model.js';

function predictBlocks(
  context: PredictContext,
  rowCount: number,
  run: RunOptions,
): Promise<(Int32Array | Float64Array)[]> {
  const { forest, columns } = context;
  const workers = threadCount(run.threads);
  // Equal blocks, as many for each worker.
  const blockCount = workers * Math.ceil(rowCount / (workers * rowsPerBlock(columns.length)));
  const plan = perform({
    job: predictJob,
    context: { ...context, columns: sharedCopies(columns) },
    inputs: ranges(rowCount, Math.ceil(rowCount / blockCount) || 1),
    cost: rowCount * forest.trees.length * 40,
    stage: 'predicting',
    size: ({ start, end }) => end - start,
  });
  return runOnPool(plan, run);
}

/** As `answersOf`, on worker threads. */
export async function answersAsync(
  forest: Forest,
  { rowCount, columns }: FeatureColumns,
  options: PredictOptions,
  run: RunOptions,
): Promise<Float64Array> {
  return joinedBlocks(await predictBlocks({ forest, columns, options, keepsAnswers: true }, rowCount, run));
}

/** As `model.predict`, on worker threads. */
export async function predictAsync<M extends Model, Options extends PredictOptions & RunOptions = object>(
  model: M,
  data: Data,
  options?: Options,
): Promise<Prediction<M extends Classifier ? Label : number, Options>[]> {
  checkModel(model);
  const { threads, signal, onProgress, ...given }: PredictOptions & RunOptions = options ?? {};
  const { rowCount, columns } = rowsFor(model, data, given);
  const context = { forest: model.forest, columns, options: given };
  const predictions: (Label | null)[] = [];
  for (const decisions of await predictBlocks(context, rowCount, { threads, signal, onProgress })) {
    addPredictions(model, decisions, predictions);
  }
  return predictions as Prediction<M extends Classifier ? Label : number, Options>[];
}
