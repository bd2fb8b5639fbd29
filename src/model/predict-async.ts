import type { PredictOptions } from '../options/types.js';
import type { RunOptions } from '../parallel/plan.js';
import { runOnPool, threadCount } from '../parallel/pool.js';
import { answersPlan, type PredictContext } from '../predict/answers.js';
import type { Forest } from '../predict/forest.js';
import type { FeatureColumns, Label } from '../table/column.js';
import type { Data } from '../table/table.js';
import { checkModel } from './check-model.js';
import {
  addProbabilities,
  asClassifier,
  type Model,
  type Prediction,
  predictionOf,
  rowsFor,
} from './model.js';

const onWorkers = (context: PredictContext, run: RunOptions): Promise<Float64Array> =>
  runOnPool(answersPlan(context, threadCount(run.threads)), run);

/** As `answersOf`, on worker threads. */
export function answersAsync(
  forest: Forest,
  rows: FeatureColumns,
  options: PredictOptions,
  run: RunOptions,
): Promise<Float64Array> {
  return onWorkers({ forest, rows, options }, run);
}

interface PredictAsyncOptions extends PredictOptions, RunOptions {
  /** Answer as `model.probabilities` does. */
  probabilities?: boolean;
}

type Answer<M extends Model, Options> = Options extends { probabilities: true }
  ? number[]
  : Prediction<M extends { positive: infer Class | undefined } ? Class : number, Options>;

/** Apart from its caller, since V8 compiles all of a function that has a hot loop, on a core that a worker needs. */
function addPredictions({ classes }: Model, decisions: Float64Array, into: (Label | null)[]): void {
  for (let row = 0; row < decisions.length; row++) into.push(predictionOf(classes, decisions[row]));
}

/** As `model.predict`, on worker threads. */
export async function predictAsync<M extends Model, const Options extends PredictAsyncOptions = object>(
  model: M,
  data: Data,
  options?: Options,
): Promise<Answer<M, Options>[]> {
  checkModel(model);
  const { threads, signal, onProgress, probabilities, ...given }: PredictAsyncOptions = options ?? {};
  const classifier = probabilities && asClassifier(model);
  const context = {
    forest: model.forest,
    rows: rowsFor(model, data, given),
    options: given,
    decides: !classifier,
  };
  const numbers = await onWorkers(context, { threads, signal, onProgress });
  const answers: never[] = [];
  if (classifier) addProbabilities(classifier, numbers, answers);
  else addPredictions(model, numbers, answers);
  return answers;
}
