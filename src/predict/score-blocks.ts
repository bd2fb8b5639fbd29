import type { PredictOptions } from '../options/types.js';
import type { FeatureColumns } from '../table/column.js';
import { blockOf, rowsPerBlock } from './blocks.js';
import type { Forest } from './forest.js';
import { Tally } from './tally.js';

/** Adds every tree's answers for a block of the model's columns to their new tally. */
export type BlockCounter = (tally: Tally, block: FeatureColumns) => void;

/** Calls `use` with each block's probabilities (rows × classes) or predicted numbers, in row order. */
export function scoreBlocks(
  countBlock: BlockCounter,
  forest: Forest,
  rows: FeatureColumns,
  { unseen }: PredictOptions,
  use: (answers: Float64Array, firstRow: number) => void,
): void {
  const size = rowsPerBlock(forest);
  for (let start = 0; start < rows.rowCount; start += size) {
    const block = blockOf(rows, start, start + size);
    const tally = new Tally(forest, block.rowCount, unseen === 'abstain');
    countBlock(tally, block);
    use(tally.answers(), start);
  }
}
