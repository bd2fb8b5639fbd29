import { indices } from '../core/arrays.js';
import type { FeatureValues } from '../table/column.js';
import { addAnswer, answerWidth, type Tree } from '../tree/layout.js';
import { type Forest, votedClass } from './forest.js';
import { type RowBlock, rowBlock } from './kernels/block.js';
import { findLeafNumbers, findLeafNumbersOfRow, reached, walksInLockstep } from './kernels/lockstep.js';
import { walkerOf } from './walk.js';

function sumOf(numbers: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < numbers.length; i++) sum += numbers[i];
  return sum;
}

function addToEveryRow(sums: Float64Array): void {
  const { leafNumbers } = reached;
  const count = sums.length | 0;
  for (let row = 0; row < count; row++) sums[row] += leafNumbers[row];
}

function addToRows(tree: Tree, rows: Int32Array, sumsPerRow: number, sums: Float64Array): void {
  const { leafNumbers } = reached;
  const count = rows.length | 0;
  const width = sumsPerRow | 0;
  for (let i = 0; i < count; i++) addAnswer(tree, leafNumbers[i], 1, width, sums, Math.imul(rows[i], width));
}

/** The trees' answers for a block of rows, summed in tree order so that no result depends on threads. */
export class Tally {
  readonly sums: Float64Array;
  /** How many trees answered for each row, as of the last call of `averages`. */
  readonly voters: Int32Array;
  private readonly forest: Forest;
  private readonly abstains: boolean;
  private readonly width: number;
  private readonly leafNumbers: Float64Array;
  private readonly answer: Float64Array;
  /** Trees that answered for every row, and are not yet counted in `voters`. */
  private commonVoters = 0;
  private areAllQuick: boolean | undefined;

  constructor(forest: Forest, rowCount: number, abstains: boolean) {
    this.forest = forest;
    this.abstains = abstains;
    this.width = answerWidth(forest);
    this.sums = new Float64Array(rowCount * this.width);
    this.voters = new Int32Array(rowCount);
    this.leafNumbers = new Float64Array(forest.trees.length);
    this.answer = new Float64Array(this.width);
  }

  private isQuick(tree: Tree): boolean {
    return !this.abstains && !this.forest.hardVoting && walksInLockstep(tree);
  }

  /** Adds one tree's answers for the given rows of the block, which are ascending. */
  addTree(tree: Tree, block: RowBlock, rows: Int32Array): void {
    if (!this.isQuick(tree)) {
      this.addByWalking(tree, block, rows);
      return;
    }
    const { width, sums, voters } = this;
    findLeafNumbers(tree, block, rows);
    if (rows.length === sums.length) addToEveryRow(sums);
    else addToRows(tree, rows, width, sums);
    if (rows.length === voters.length) this.commonVoters++;
    else for (let i = 0; i < rows.length; i++) voters[rows[i]]++;
  }

  /** Starts afresh and adds every tree's answer for a block of one row. */
  countOneRow(block: RowBlock): void {
    const { leafNumbers, width, sums } = this;
    const { trees } = this.forest;
    for (let k = 0; k < width; k++) sums[k] = 0;
    this.voters[0] = 0;
    this.areAllQuick ??= trees.every(this.isQuick, this);
    if (this.areAllQuick) {
      findLeafNumbersOfRow(trees, block.cells, leafNumbers);
      if (width === 1) sums[0] = sumOf(leafNumbers);
      else for (let i = 0; i < trees.length; i++) addAnswer(trees[i], leafNumbers[i], 1, width, sums, 0);
      this.voters[0] = trees.length;
    } else for (const tree of trees) this.addByWalking(tree, block, [0]);
  }

  private addByWalking(tree: Tree, { cells, stride }: RowBlock, rows: ArrayLike<number>): void {
    const { forest, width, sums, answer } = this;
    const walker = walkerOf(tree);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      if (!walker.answer(cells, row * stride + 1, this.abstains, answer)) continue;
      this.voters[row]++;
      if (!forest.hardVoting) for (let k = 0; k < width; k++) sums[row * width + k] += answer[k];
      else if (width > 1) sums[row * width + votedClass(forest, answer)]++;
      else sums[row] += votedClass(forest, answer);
    }
  }

  /** Each row's probability for every class, or its predicted number; NaN where no tree answered. */
  averages(
    into: Float64Array = new Float64Array(this.voters.length * (this.forest.classCount || 1)),
  ): Float64Array {
    const { sums, voters, width } = this;
    const { classCount } = this.forest;
    const { commonVoters } = this;
    this.commonVoters = 0;
    for (let row = 0; row < voters.length; row++) {
      voters[row] += commonVoters;
      if (width > 1 || classCount === 0) {
        for (let at = row * width; at < (row + 1) * width; at++) into[at] = sums[at] / voters[row];
      } else {
        into[row * classCount] = (voters[row] - sums[row]) / voters[row];
        if (classCount === 2) into[2 * row + 1] = sums[row] / voters[row];
      }
    }
    return into;
  }
}

/** `Tally.averages` of the whole forest, for the rows from `start` up to `end`. */
export function averageAnswers(
  forest: Forest,
  columns: readonly FeatureValues[],
  { start, end }: { start: number; end: number },
  abstains: boolean,
): Float64Array {
  const block = rowBlock(columns, start, end);
  const rows = indices(end - start);
  const tally = new Tally(forest, rows.length, abstains);
  for (const tree of forest.trees) tally.addTree(tree, block, rows);
  return tally.averages();
}
