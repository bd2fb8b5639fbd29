import type { Job, Range } from '../parallel/plan.js';
import type { FeatureValues } from '../table/column.js';
import type { Forest } from './forest.js';
import type { PredictOptions } from './options.js';
import { decide } from './predict.js';
import { averageAnswers } from './tally.js';

interface Context {
  readonly forest: Forest;
  readonly columns: readonly FeatureValues[];
  readonly options: PredictOptions;
}

export const predictJob: Job<Context, Range, Int32Array | Float64Array> = {
  name: 'predict',
  run: ({ forest, columns, options }, rows) =>
    decide(forest, averageAnswers(forest, columns, rows, options.unseen === 'abstain'), options.threshold),
};
