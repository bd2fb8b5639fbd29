import { CopseError } from '../core/errors.js';
import { ranges } from '../parallel/plan.js';
import type { FeatureColumns } from '../table/column.js';
import { rowsPerBlock } from './block.js';
import { type Forest, pickClasses } from './forest.js';
import type { PredictOptions } from './options.js';
import { averageAnswers } from './tally.js';

export function checkPredictOptions(forest: Forest, options: PredictOptions): void {
  const { threshold, unseen = 'fallback', ...rest } = options;
  const [unknown] = Object.keys(rest);
  let problem = unknown && `Unknown option "${unknown}". Prediction takes threshold and unseen.`;
  if (!['fallback', 'abstain', 'error'].includes(unseen))
    problem = "`unseen` is 'fallback', 'abstain' or 'error'.";
  if (threshold !== undefined && !(forest.classCount === 2 && threshold >= 0 && threshold <= 1)) {
    problem = '`threshold` is a probability from 0 to 1, for models of two classes.';
  }
  if (problem) throw new CopseError('BAD_OPTION', problem);
}

/** Calls `use` with each block's probabilities (rows × classes) or predicted numbers, in row order. */
export function forEachBlockOfAnswers(
  forest: Forest,
  { rowCount, columns }: FeatureColumns,
  { unseen }: PredictOptions,
  use: (answers: Float64Array, firstRow: number) => void,
): void {
  for (const range of ranges(rowCount, rowsPerBlock(columns.length))) {
    use(averageAnswers(forest, columns, range, unseen === 'abstain'), range.start);
  }
}

/** Every row's probabilities (rows × classes) or predicted number; NaN where no tree answered. */
export function answersOf(forest: Forest, rows: FeatureColumns, options: PredictOptions = {}): Float64Array {
  const width = forest.classCount || 1;
  const all = new Float64Array(rows.rowCount * width);
  forEachBlockOfAnswers(forest, rows, options, (answers, firstRow) => all.set(answers, firstRow * width));
  return all;
}

/** One number a row: the position of its class, or its predicted value. */
export function decide(forest: Forest, answers: Float64Array, threshold?: number): Int32Array | Float64Array {
  return forest.classCount > 0 ? pickClasses(forest, answers, threshold) : answers;
}
