import { type Answering, answeringOf } from '../tasks/answering.js';
import { addLeafAnswer, answerWidth, isTwoWay, numberOf, type Tree } from '../tree/layout.js';
import type { Forest } from './forest.js';
import { type CellOf, walkerOf } from './walk.js';

/** The trees' answers for some rows, summed in tree order so that no result depends on threads. */
export class Tally {
  declare readonly forest: Forest;
  /** How many trees have answered for each row. */
  declare readonly voters: Int32Array;
  /** `answerWidth` numbers for each row. */
  declare readonly sums: Float64Array;
  readonly #task: Answering;
  declare readonly abstains: boolean;
  /** One tree's answer on its way to becoming its vote. */
  readonly #ofTree: Float64Array;

  constructor(forest: Forest, rowCount: number, abstains: boolean) {
    this.forest = forest;
    this.voters = new Int32Array(rowCount);
    this.sums = new Float64Array(rowCount * answerWidth(forest));
    this.#task = answeringOf(forest);
    this.abstains = abstains;
    this.#ofTree = new Float64Array(answerWidth(forest));
  }

  clear(): void {
    this.voters.fill(0);
    this.sums.fill(0);
  }

  /** Whether a leaf is all that there is to know of a row's way through the tree. If not, use `addWalk`. */
  takesLeaves(tree: Tree): boolean {
    return !this.abstains && isTwoWay(tree);
  }

  #addVote(row: number): void {
    const ofTree = this.#ofTree;
    this.#task.vote(ofTree);
    for (let k = 0; k < ofTree.length; k++) this.sums[row * ofTree.length + k] += ofTree[k];
    this.voters[row]++;
  }

  addLeaf(tree: Tree, leaf: number, row: number): void {
    const ofTree = this.#ofTree;
    const width = ofTree.length;
    // A leaf of one class is its own vote.
    if (this.forest.hardVoting && (width === 1 || numberOf(tree, leaf) < 0)) {
      for (let k = 0; k < width; k++) ofTree[k] = 0;
      addLeafAnswer(tree, leaf, 1, width, ofTree, 0);
      this.#addVote(row);
    } else {
      addLeafAnswer(tree, leaf, 1, width, this.sums, row * width);
      this.voters[row]++;
    }
  }

  addWalk(tree: Tree, cellOf: CellOf, row: number): void {
    if (walkerOf(tree).answer(cellOf, this.#ofTree, this.abstains)) this.#addVote(row);
  }

  /** The answers so far of as many rows as `into` has room for; NaN where no tree has answered. */
  answers(into: Float64Array = new Float64Array(this.voters.length * this.#task.width)): Float64Array {
    for (let row = 0; row * this.#task.width < into.length; row++)
      this.#task.average(this.sums, this.voters[row], row, into);
    return into;
  }
}
