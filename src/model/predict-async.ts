import { sharedCopy } from '../core/arrays.js';
import { perform, type RunOptions, ranges } from '../parallel/plan.js';
import { runOnPool, threadCount } from '../parallel/pool.js';
import type { Label } from '../table/column.js';
import type { Data } from '../table/table.js';
import { rowsPerBlock } from './block.js';
import { type Classifier, type Model, type Prediction, predictionOf, rowsFor } from './model.js';
import type { PredictOptions } from './options.js';
import { predictJob } from './predict-job.js';

/** As `model.predict`, on worker threads. */
export async function predictAsync<M extends Model, Options extends PredictOptions & RunOptions = object>(
  model: M,
  data: Data,
  options?: Options,
): Promise<Prediction<M extends Classifier ? Label : number, Options>[]> {
  const { threads, signal, onProgress, ...given }: PredictOptions & RunOptions = options ?? {};
  const { rowCount, columns } = rowsFor(model, data, given);
  const workers = threadCount(threads);
  // Equal blocks, as many for each worker.
  const blockCount = workers * Math.ceil(rowCount / (workers * rowsPerBlock(columns.length)));
  const plan = perform({
    job: predictJob,
    context: { forest: model.forest, columns: columns.map(sharedCopy), options: given },
    inputs: ranges(rowCount, Math.ceil(rowCount / blockCount) || 1),
    cost: rowCount * model.treeCount * 40,
    stage: 'predicting',
    size: ({ start, end }) => end - start,
  });
  const predictions: (Label | null)[] = [];
  for (const decisions of await runOnPool(plan, { threads, signal, onProgress })) {
    for (const decision of decisions) predictions.push(predictionOf(model, decision));
  }
  return predictions as Prediction<M extends Classifier ? Label : number, Options>[];
}
