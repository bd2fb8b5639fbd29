import { indices } from '../core/arrays.js';
import { withParts } from '../features/columns.js';
import type { FeatureColumns } from '../table/column.js';
import { isTwoWay, type Tree } from '../tree/layout.js';
import type { Forest } from './forest.js';
import { quickFinder } from './kernels/lockstep.js';
import { NO_BRANCH } from './route.js';
import { walkerOf } from './walk.js';

/** Where most of the row ends: a leaf, or a node that has no branch for it. */
function endOf(tree: Tree, { columns }: FeatureColumns, row: number): number {
  let end = 0;
  let most = 0;
  walkerOf(tree).follow(
    (feature) => columns[feature][row],
    (node, share, branch) => {
      if (branch === NO_BRANCH && share > most) [end, most] = [node, share];
    },
  );
  return end;
}

/** For each tree, the node at which each row ends. The block has at most `rowsPerBlock` rows. */
export function leavesOfBlock(forest: Forest, cells: FeatureColumns): Int32Array[] {
  const block = withParts(forest, cells);
  const findLeaves = quickFinder(block, forest);
  const rows = indices(block.rowCount);
  return forest.trees.map((tree) =>
    isTwoWay(tree)
      ? findLeaves(tree, rows).slice(0, rows.length)
      : rows.map((row) => endOf(tree, block, row)),
  );
}
