import type { PredictOptions } from '../options/types.js';
import type { Job, Range } from '../parallel/plan.js';
import type { FeatureValues } from '../table/column.js';
import { decide } from './decide.js';
import type { Forest } from './forest.js';
import { averageAnswers } from './tally.js';

export interface PredictContext {
  readonly forest: Forest;
  readonly columns: readonly FeatureValues[];
  readonly options: PredictOptions;
  /** Return the probabilities themselves, and not the classes that they pick. */
  readonly keepsAnswers?: boolean;
}

export const predictJob: Job<PredictContext, Range, Int32Array | Float64Array> = {
  name: 'predict',
  run({ forest, columns, options, keepsAnswers }, rows) {
    const answers = averageAnswers(forest, columns, rows, options.unseen === 'abstain');
    return keepsAnswers ? answers : decide(forest, answers, options.threshold);
  },
};
