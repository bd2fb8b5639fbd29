import { indices } from '../core/arrays.js';
import { withParts } from '../features/parts.js';
import type { PredictOptions } from '../options/types.js';
import type { FeatureColumns } from '../table/column.js';
import { blockOf, type FinderMaker, rowsPerBlock } from './blocks.js';
import type { Forest } from './forest.js';
import { Tally } from './tally.js';

/** Calls `use` with each block's probabilities (rows × classes) or predicted numbers, in row order. */
export function scoreBlocks(
  finderFor: FinderMaker,
  forest: Forest,
  rows: FeatureColumns,
  { unseen }: PredictOptions,
  use: (answers: Float64Array, firstRow: number) => void,
): void {
  const size = rowsPerBlock(forest);
  for (let start = 0; start < rows.rowCount; start += size) {
    const block = withParts(forest, blockOf(rows, start, start + size));
    const findLeaves = finderFor(block, forest);
    const everyRow = indices(block.rowCount);
    const tally = new Tally(forest, block.rowCount, unseen === 'abstain');
    for (const tree of forest.trees) tally.addTree(tree, everyRow, block.columns, findLeaves);
    use(tally.answers(), start);
  }
}
