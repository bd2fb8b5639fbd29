/**
 * Pruning on rows that the tree did not learn from. A split is judged by the whole tree's loss on them, with it
 * and without it. A tie changes nothing: pre-pruning does not make the split, and post-pruning does not remove it.
 */
import { sum } from '../../core/arrays.js';
import {
  type Branch,
  branchesOfTree,
  descendants,
  entriesAsLeaf,
  makeLeaf,
  sendBranches,
} from '../../grow/prune/branch.js';
import type { SplitTrial } from '../../model/header.js';
import type { Forest } from '../../predict/forest.js';
import { NO_BRANCH } from '../../predict/route.js';
import { walkerOf } from '../../predict/walk.js';
import type { FeatureColumns, FeatureValues } from '../../table/column.js';
import { type Task, taskOf } from '../../tasks/task.js';
import { TreeBuilder } from '../../tree/builder.js';
import type { Tree } from '../../tree/layout.js';
import { forEachNode } from '../../tree/replay.js';

export interface ValidationRows {
  readonly cells: FeatureColumns;
  /** Each row's class or number. */
  readonly truths: FeatureValues;
  /** 0 for a row that is not to count. */
  readonly weights: Float64Array;
}

/** Losses that differ by less than this share are equal but for rounding. */
const LOSS_TOLERANCE = 1e-12;
const STORED_DIGITS = 7;

/** A row, or the share of one that was spread over several branches. */
interface Piece {
  readonly row: number;
  readonly share: number;
  /** What the tree, as it stands, answers for it. */
  answer: Float64Array;
}

/** The tree's answers for the validation rows, kept up to date while its splits come and go. */
class Standing {
  /** Of all the rows. */
  loss = 0;
  readonly #task: Task;
  readonly #rows: ValidationRows;
  readonly #scale: number;
  readonly #answers: Float64Array;
  readonly #losses: Float64Array;
  /** Listed by the node where they end in the full tree, depth first, so that a subtree's are together. */
  readonly #pieces: Piece[] = [];
  readonly #starts: Int32Array;
  readonly #ends: Int32Array;

  /** It starts with no answers. `scale` keeps squared errors from overflowing. */
  constructor(forest: Forest, branches: readonly Branch[], rows: ValidationRows, scale: number) {
    const { rowCount, columns } = rows.cells;
    this.#task = taskOf(forest);
    this.#rows = rows;
    this.#scale = scale;
    this.#answers = new Float64Array(rowCount * this.#task.width);
    this.#losses = new Float64Array(rowCount);
    this.#starts = new Int32Array(branches.length);
    this.#ends = new Int32Array(branches.length);

    const answer = new Float64Array(this.#task.width);
    const ending = branches.map((): Piece[] => []);
    const walker = walkerOf(forest.trees[0]);
    for (let row = 0; row < rowCount; row++) {
      if (rows.weights[row] === 0) continue;
      walker.follow(
        (feature) => columns[feature][row],
        (node, share, branch) => branch === NO_BRANCH && ending[node].push({ row, share, answer }),
      );
    }
    for (const { grown } of descendants(branches[0])) {
      this.#starts[grown.id] = this.#pieces.length;
      for (const piece of ending[grown.id]) this.#pieces.push(piece);
      this.#ends[grown.id] = this.#pieces.length;
    }
    for (const { grown } of branches.toReversed())
      if (grown.split) this.#ends[grown.id] = this.#ends[grown.children.at(-1) as number];
  }

  #piecesBelow({ grown: { id } }: Branch): Piece[] {
    return this.#pieces.slice(this.#starts[id], this.#ends[id]);
  }

  #give(piece: Piece, answer: Float64Array): void {
    const { row, share } = piece;
    const { width, decide, loss } = this.#task;
    const answers = this.#answers;
    for (let k = 0, at = row * width; k < width; k++, at++)
      answers[at] = answers[at] - share * piece.answer[k] + share * answer[k];
    piece.answer = answer;
    const { weights, truths } = this.#rows;
    const ofRow = weights[row] * loss(decide(answers, row) * this.#scale, truths[row] * this.#scale);
    this.loss += ofRow - this.#losses[row];
    this.#losses[row] = ofRow;
  }

  /** Answers the rows that reach a branch as if it were a leaf. Returns what undoes that. */
  stopAt(branch: Branch): () => void {
    const pieces = this.#piecesBelow(branch);
    const earlier = pieces.map(({ answer }) => answer);
    for (const piece of pieces) this.#give(piece, branch.grown.answer);
    return () => {
      for (const [at, piece] of pieces.entries()) this.#give(piece, earlier[at]);
    };
  }
}

/** Notes a branch's two losses, and says which is lower: below 0 for the loss with its split. */
type Compare = (branch: Branch, without: number, withSplit: number) => number;

/** A node's best split depends on nothing below it, so this is the tree that stopping the growth would give. */
function pruneFromRoot(root: Branch, standing: Standing, compare: Compare): void {
  for (const branch of descendants(root)) {
    if (!branch.split) continue;
    const without = standing.loss;
    for (const child of branch.children) standing.stopAt(child);
    if (compare(branch, without, standing.loss) < 0) continue;
    standing.stopAt(branch);
    makeLeaf(branch, entriesAsLeaf(branch.grown));
  }
}

function pruneFromLeaves(root: Branch, standing: Standing, compare: Compare): void {
  const topDown = [...descendants(root)];
  for (const branch of topDown) standing.stopAt(branch);
  for (const branch of topDown.reverse()) {
    if (!branch.split) continue;
    const withSplit = standing.loss;
    const undo = standing.stopAt(branch);
    if (compare(branch, standing.loss, withSplit) > 0) makeLeaf(branch, entriesAsLeaf(branch.grown));
    else undo();
  }
}

/** Prunes the forest's one tree. `scale` is the training set's `targetScale`. */
export function pruneOnValidation(
  forest: Forest,
  when: 'pre' | 'post',
  rows: ValidationRows,
  scale: number,
): { tree: Tree; trials: SplitTrial[] } {
  const branches = branchesOfTree(forest.trees[0], forest);
  const standing = new Standing(forest, branches, rows, scale);
  standing.stopAt(branches[0]);
  const rootLoss = standing.loss;
  const losses = new Map<Branch, readonly [number, number]>();
  const compare: Compare = (branch, without, withSplit) => {
    losses.set(branch, [without, withSplit]);
    const isTie = Math.abs(withSplit - without) <= LOSS_TOLERANCE * (rootLoss + without);
    return isTie ? 0 : withSplit - without;
  };
  const prune = when === 'pre' ? pruneFromRoot : pruneFromLeaves;
  prune(branches[0], standing, compare);

  const builder = new TreeBuilder(forest);
  sendBranches(branches[0], builder);
  const tree = builder.finish();

  const { errorOfMeanLoss } = taskOf(forest);
  const weight = sum(rows.weights);
  const errorOf = (loss: number): number =>
    Number((errorOfMeanLoss(Math.max(0, loss) / weight) / scale).toPrecision(STORED_DIGITS));
  const trials: SplitTrial[] = [];
  const remaining = descendants(branches[0]);
  forEachNode(tree, 0, (node) => {
    const branch: Branch = remaining.next().value;
    const [without, withSplit] = losses.get(branch) ?? [0, 0];
    if (branch.grown.split)
      trials.push([node, branch.grown.split.feature, errorOf(without), errorOf(withSplit)]);
  });
  return { tree, trials };
}
