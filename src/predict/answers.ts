import type { PredictOptions } from '../options/types.js';
import { ranges } from '../parallel/plan.js';
import type { FeatureColumns } from '../table/column.js';
import type { Forest } from './forest.js';
import { rowsPerBlock } from './kernels/block.js';
import { averageAnswers } from './tally.js';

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
