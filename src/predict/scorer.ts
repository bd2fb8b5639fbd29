import type { PredictOptions } from '../options/types.js';
import type { FeatureColumns } from '../table/column.js';
import type { Forest } from './forest.js';

/** How a model adds up its trees. Every scorer gives the same answers, to the last bit. */
export interface Scorer {
  /** Calls `use` with runs of answers, in row order: probabilities (rows × classes) or predicted numbers. */
  scoreRows(
    forest: Forest,
    rows: FeatureColumns,
    options: PredictOptions,
    use: (answers: Float64Array) => void,
  ): void;
  /**
   * Fills `answer` for one row, and returns how many trees answered. The row's cells start at `cells[1]`,
   * after a NaN.
   */
  scoreRow(forest: Forest, cells: Float64Array, abstains: boolean, answer: Float64Array): number;
}
