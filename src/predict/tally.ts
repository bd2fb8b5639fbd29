import { type Answering, answeringOf } from '../tasks/answering.js';
import { addLeafAnswer, answerWidth, isTwoWay, numberOf, type Tree } from '../tree/layout.js';
import { type LeafFinder, MOST_BLOCK_ROWS } from './blocks.js';
import type { Forest } from './forest.js';
import { leavesOfRow } from './kernels/across-trees.js';
import { walks } from './kernels/partition.js';
import { type CellOf, walkerOf } from './walk.js';

/** The commonest case has a loop of its own: soft votes of one number each. */
function addNumbers({ numbers }: Tree, rows: Int32Array, sums: Float64Array, voters: Int32Array): void {
  const { leaves } = walks;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    sums[row] += numbers[leaves[row] << 1];
    voters[row]++;
  }
}

/** The trees' answers for some rows, summed in tree order so that no result depends on threads. */
export class Tally {
  /** How many trees have answered for each row. */
  readonly voters: Int32Array;
  readonly #sums: Float64Array;
  readonly #forest: Forest;
  readonly #task: Answering;
  readonly #abstains: boolean;
  /** One tree's answer on its way to becoming its vote. */
  readonly #ofTree: Float64Array;
  #areAllQuick: boolean | undefined;

  constructor(forest: Forest, rowCount: number, abstains: boolean) {
    this.#forest = forest;
    this.#task = answeringOf(forest);
    this.#abstains = abstains;
    this.#ofTree = new Float64Array(answerWidth(forest));
    this.#sums = new Float64Array(rowCount * answerWidth(forest));
    this.voters = new Int32Array(rowCount);
  }

  #addVote(row: number): void {
    const ofTree = this.#ofTree;
    this.#task.vote(ofTree);
    for (let k = 0; k < ofTree.length; k++) this.#sums[row * ofTree.length + k] += ofTree[k];
    this.voters[row]++;
  }

  #addLeaf(tree: Tree, leaf: number, row: number): void {
    const ofTree = this.#ofTree;
    const width = ofTree.length;
    // A leaf of one class is its own vote.
    if (this.#forest.hardVoting && (width === 1 || numberOf(tree, leaf) < 0)) {
      for (let k = 0; k < width; k++) ofTree[k] = 0;
      addLeafAnswer(tree, leaf, 1, width, ofTree, 0);
      this.#addVote(row);
    } else {
      addLeafAnswer(tree, leaf, 1, width, this.#sums, row * width);
      this.voters[row]++;
    }
  }

  #addWalk(tree: Tree, cellOf: CellOf, row: number): void {
    if (walkerOf(tree).answer(cellOf, this.#ofTree, this.#abstains)) this.#addVote(row);
  }

  /** Adds one tree's answers for some rows of the block that has these columns and this finder. */
  addTree(tree: Tree, rows: Int32Array, columns: readonly ArrayLike<number>[], findLeaves: LeafFinder): void {
    if (this.#abstains || !isTwoWay(tree)) {
      for (const row of rows) this.#addWalk(tree, (feature) => columns[feature][row], row);
      return;
    }
    const leaves = findLeaves(tree, rows);
    if (this.#ofTree.length === 1 && !this.#forest.hardVoting)
      addNumbers(tree, rows, this.#sums, this.voters);
    else for (let i = 0; i < rows.length; i++) this.#addLeaf(tree, leaves[rows[i]], rows[i]);
  }

  /** For a tally of one row: starts afresh and adds every tree. Feature f is `cells[f + 1]`, after a NaN. */
  countRow(cells: Float64Array): void {
    const { trees } = this.#forest;
    this.voters[0] = 0;
    for (let k = 0; k < this.#sums.length; k++) this.#sums[k] = 0;
    this.#areAllQuick ??= !this.#abstains && trees.length <= MOST_BLOCK_ROWS && trees.every(isTwoWay);
    if (this.#areAllQuick) {
      const leaves = leavesOfRow(trees, cells);
      for (let index = 0; index < trees.length; index++) this.#addLeaf(trees[index], leaves[index], 0);
    } else for (const tree of trees) this.#addWalk(tree, (feature) => cells[feature + 1], 0);
  }

  /** The answers so far of as many rows as `into` has room for; NaN where no tree has answered. */
  answers(into: Float64Array = new Float64Array(this.voters.length * this.#task.width)): Float64Array {
    const { voters } = this;
    for (let row = 0; row * this.#task.width < into.length; row++)
      this.#task.average(this.#sums, voters[row], row, into);
    return into;
  }
}
