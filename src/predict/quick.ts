/** Many rows through one tree at a time, by the kernels that `copse/predict` does without. */

import { indices } from '../core/arrays.js';
import { withParts } from '../features/columns.js';
import type { Tree } from '../tree/layout.js';
import type { LeafFinder } from './blocks.js';
import { countBlockInTurn } from './kernels/in-turn.js';
import { quickFinder } from './kernels/lockstep.js';
import { multiwayLeaves, NO_LEAF } from './kernels/multiway.js';
import { walks } from './kernels/partition.js';
import { countIfShallow } from './kernels/shallow.js';
import type { BlockCounter } from './score-blocks.js';
import type { Tally } from './tally.js';
import { walkerOf } from './walk.js';

/** With fewer, what is spent on each tree outweighs the quicker steps. */
const FEWEST_ROWS = 64;

/** The commonest case has a loop of its own: soft votes of one number each. */
function addNumbers({ numbers }: Tree, rows: Int32Array, sums: Float64Array, voters: Int32Array): void {
  const { leaves } = walks;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    sums[row] += numbers[leaves[row] << 1];
    voters[row]++;
  }
}

/** Apart from the loop that calls it, which a closure would slow. */
function addWalk(tally: Tally, tree: Tree, row: number, columns: readonly ArrayLike<number>[]): void {
  tally.addWalk(tree, (feature) => columns[feature][row], row);
}

/** Adds one tree's answers for some rows of the block that has these columns and this finder. */
export function addTree(
  tally: Tally,
  tree: Tree,
  rows: Int32Array,
  columns: readonly ArrayLike<number>[],
  findLeaves: LeafFinder,
): void {
  if (!tally.takesLeaves(tree)) {
    const leaves = tally.abstains ? null : multiwayLeaves(tree, walkerOf(tree).weights, rows, columns);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      if (leaves && leaves[row] !== NO_LEAF) tally.addLeaf(tree, leaves[row], row);
      else addWalk(tally, tree, row, columns);
    }
    return;
  }
  const { forest, sums, voters } = tally;
  const leaves = findLeaves(tree, rows);
  if (sums.length === voters.length && !forest.hardVoting) addNumbers(tree, rows, sums, voters);
  else for (let i = 0; i < rows.length; i++) tally.addLeaf(tree, leaves[rows[i]], rows[i]);
}

export const countQuickly: BlockCounter = (tally, rows) => {
  if (rows.rowCount < FEWEST_ROWS) return countBlockInTurn(tally, rows);
  const block = withParts(tally.forest, rows);
  if (countIfShallow(tally, block)) return;
  const findLeaves = quickFinder(block, tally.forest);
  const everyRow = indices(block.rowCount);
  for (const tree of tally.forest.trees) addTree(tally, tree, everyRow, block.columns, findLeaves);
};
