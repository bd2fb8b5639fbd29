import type { Job, Range } from '../../parallel/plan.js';
import { blockOf } from '../../predict/blocks.js';
import type { Forest } from '../../predict/forest.js';
import { leavesOfBlock } from '../../predict/leaves.js';
import type { FeatureColumns } from '../../table/column.js';

interface LeavesContext {
  readonly forest: Forest;
  readonly rows: FeatureColumns;
}

/** By tree, and then by row of the block. */
export const leavesJob: Job<LeavesContext, Range, Int32Array[]> = {
  name: 'leaves',
  run: ({ forest, rows }, { start, end }) => leavesOfBlock(forest, blockOf(rows, start, end)),
};

/** For each row of the block, in how many trees it reaches the leaf that `wanted` names. */
export const sharedLeavesJob: Job<LeavesContext & { wanted: readonly number[] }, Range, Int32Array> = {
  name: 'shared leaves',
  run(context, block) {
    const counts = new Int32Array(block.end - block.start);
    for (const [tree, leaves] of leavesJob.run(context, block).entries()) {
      const wanted = context.wanted[tree];
      for (let row = 0; row < counts.length; row++) counts[row] += +(leaves[row] === wanted);
    }
    return counts;
  },
};
