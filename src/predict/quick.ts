/** Many rows through one tree at a time, by the kernels that `copse/predict` does without. */

import { indices } from '../core/arrays.js';
import { withParts } from '../features/columns.js';
import { hardVoteOfTwo } from '../tasks/answering.js';
import { answerWidth, type Tree } from '../tree/layout.js';
import type { LeafFinder } from './blocks.js';
import { countRowQuickly } from './kernels/joined.js';
import { quickFinder } from './kernels/lockstep.js';
import { multiwayLeaves, NO_LEAF } from './kernels/multiway.js';
import { countIfShallow } from './kernels/shallow.js';
import { leavesOfRows } from './kernels/stage.js';
import type { BlockCounter } from './score-blocks.js';
import type { Tally } from './tally.js';
import { walkerOf } from './walk.js';

/** With fewer, what is spent on each tree outweighs the quicker steps. */
const FEWEST_ROWS = 32;

// The commonest cases of `Tally.addLeaf` have loops of their own.

function addNumbers({ sums, voters }: Tally, { numbers }: Tree, rows: Int32Array): void {
  const leaves = leavesOfRows;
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

/** A leaf of one class is that class's vote, hard or soft. With two classes, only the second one's is counted. */
function addClasses(tally: Tally, tree: Tree, rows: Int32Array): void {
  const leaves = leavesOfRows;
  const { sums, voters, forest } = tally;
  const { numbers } = tree;
  const width = answerWidth(forest);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const answer = numbers[leaves[row] << 1];
    if (answer < 0) {
      tally.addLeaf(tree, leaves[row], row);
      continue;
    }
    if (width === 1) sums[row] += hardVoteOfTwo(forest, answer);
    else sums[Math.imul(row, width) + (answer | 0)]++;
    voters[row]++;
  }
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
  findLeaves(tree, rows);
  if (tally.forest.classCount > 2 || (tally.forest.classCount > 0 && tally.forest.hardVoting))
    addClasses(tally, tree, rows);
  else addNumbers(tally, tree, rows);
}

export const countQuickly: BlockCounter = (tally, rows) => {
  const block = withParts(tally.forest, rows);
  if (block.rowCount < FEWEST_ROWS) {
    const cells = new Float64Array(block.columns.length);
    for (let row = 0; row < block.rowCount; row++) {
      for (let feature = 0; feature < cells.length; feature++) cells[feature] = block.columns[feature][row];
      countRowQuickly(tally, cells, row);
    }
    return;
  }
  if (countIfShallow(tally, block)) return;
  const findLeaves = quickFinder(block, tally.forest);
  const everyRow = indices(block.rowCount);
  for (const tree of tally.forest.trees) addTree(tally, tree, everyRow, block.columns, findLeaves);
};
