/** Chooses how far to shrink a forest's leaves, by out-of-bag squared error (the Brier score, for classes). */
import { withRoom } from '../core/arrays.js';
import { Random } from '../core/random.js';
import type { TrainingSet } from '../grow/recipe.js';
import { groupsOf, type Job, type Plan, perform } from '../parallel/plan.js';
import { rowsPerBlock } from '../predict/kernels/block.js';
import { findLeaves, walksInLockstep } from '../predict/kernels/lockstep.js';
import { answerWidth, type Tree } from '../tree/layout.js';
import { fillShrunkAnswers, nodeMeans, shrinkTree } from '../tree/shrink.js';
import type { GrownTree } from './grow-job.js';
import { blockOfRows, leftOutOf } from './out-of-bag.js';

/** In rows. The stronger ones count only if the first step away from 0 has helped. */
const STRENGTHS = [0, 1, 3, 10, 30, 100, 300];
/** Shrunk leaves hold every class, so with more than this they would take too much memory. */
const MOST_CLASSES = 32;
/** In a smaller table, such as XOR's four rows, a row that is left out has no like, so the most would always win. */
const FEWEST_ROWS = 50;
/** A sample with this many answers tells the strengths apart. */
const SAMPLED_ANSWERS = 30_000;
const MOST_SAMPLED_ROWS = 1 << 14;
const TREE_GROUPS = 4;

interface Trial {
  readonly set: TrainingSet;
  readonly rows: Int32Array;
  readonly meanWeight: number;
  readonly strengths: readonly number[];
}

/** Sent apart from the trial, so that each tree goes to one worker only. */
type BaggedTrees = readonly GrownTree[];

interface TrialSums {
  /** By strength, then row, then class. */
  readonly sums: Float64Array;
  readonly voters: Int32Array;
}

export const shrinkageTrialJob: Job<Trial, BaggedTrees, TrialSums> = {
  name: 'shrinkage-trial',
  run({ set, rows, meanWeight, strengths }, group) {
    const block = blockOfRows(set, rows);
    const width = answerWidth(set);
    const sums = new Float64Array(strengths.length * rows.length * width);
    const voters = new Int32Array(rows.length);
    const positions = new Int32Array(rows.length);
    const leaves = new Int32Array(rows.length);
    let answers: Float64Array = new Float64Array(0);
    for (const { tree, bag } of group) {
      const leftOut = leftOutOf(bag, rows, positions);
      findLeaves(tree, block, leftOut, leaves);
      for (let i = 0; i < leftOut.length; i++) voters[leftOut[i]]++;
      const nodes = nodeMeans(tree, width);
      answers = withRoom(answers, tree.nodeCount * width);
      for (const [step, strength] of strengths.entries()) {
        fillShrunkAnswers(nodes, strength * meanWeight, answers);
        addAnswers(answers, leaves, leftOut, width, sums.subarray(step * rows.length * width));
      }
    }
    return { sums, voters };
  },
};

function addAnswers(
  answers: Float64Array,
  leaves: Int32Array,
  rows: Int32Array,
  width: number,
  sums: Float64Array,
): void {
  for (let i = 0; i < rows.length; i++) {
    const from = Math.imul(leaves[i], width);
    const to = Math.imul(rows[i], width);
    for (let k = 0; k < width; k++) sums[to + k] += answers[from + k];
  }
}

function squaredError({ set, rows }: Trial, sums: Float64Array, voters: Int32Array): number {
  const width = answerWidth(set);
  let total = 0;
  for (let i = 0; i < rows.length; i++) {
    if (voters[i] === 0) continue;
    const row = rows[i];
    for (let k = 0; k < width; k++) {
      const truth = set.classCount === 0 ? set.targets[row] : +(set.labels[row] === (width === 1 ? 1 : k));
      const error = (sums[i * width + k] / voters[i] - truth) * set.targetScale;
      total += error * error * (set.weights?.[row] ?? 1);
    }
  }
  return total;
}

export function meanWeightOf({ weights, rows }: TrainingSet): number {
  return weights === null ? 1 : rows.reduce((sum, row) => sum + weights[row], 0) / rows.length;
}

function* errorsOf(grown: BaggedTrees, trial: Trial): Plan<number[]> {
  const width = answerWidth(trial.set);
  const [{ sums, voters }, ...others] = yield* perform({
    job: shrinkageTrialJob,
    context: trial,
    inputs: groupsOf(grown, Math.ceil(grown.length / TREE_GROUPS)),
    cost: 100 * width * grown.length * grown[0].tree.nodeCount,
  });
  for (const other of others) {
    for (let i = 0; i < sums.length; i++) sums[i] += other.sums[i];
    for (let i = 0; i < voters.length; i++) voters[i] += other.voters[i];
  }
  return trial.strengths.map((_, step) =>
    squaredError(trial, sums.subarray(step * trial.rows.length * width), voters),
  );
}

/** The strength, in rows, that serves a forest of unshrunk trees best. */
export function* chooseShrinkage(set: TrainingSet, grown: BaggedTrees, seed: number): Plan<number> {
  if (set.rows.length < FEWEST_ROWS) return 0;
  if (set.classCount > MOST_CLASSES || !grown.every(({ tree }) => walksInLockstep(tree))) return 0;
  const width = answerWidth(set);
  const most = Math.ceil(
    Math.min(SAMPLED_ANSWERS / width, MOST_SAMPLED_ROWS, rowsPerBlock(set.table.features.length)),
  );
  const rows =
    most < set.rows.length
      ? new Random(seed, -1).shuffle(set.rows.slice(), most).slice(0, most).sort()
      : set.rows;
  const trial = { set, rows, meanWeight: meanWeightOf(set) };
  // With many classes, a strength costs more than walking the trees again, so the stronger ones wait.
  const errors = yield* errorsOf(grown, {
    ...trial,
    strengths: width > 1 ? STRENGTHS.slice(0, 2) : STRENGTHS,
  });
  if (!(errors[1] < errors[0])) return 0;
  if (width > 1) errors.push(...(yield* errorsOf(grown, { ...trial, strengths: STRENGTHS.slice(2) })));
  return STRENGTHS[errors.indexOf(Math.min(...errors))];
}

export const shrinkJob: Job<{ classCount: number; strength: number }, readonly Tree[], Tree[]> = {
  name: 'shrink',
  run: ({ classCount, strength }, trees) => trees.map((tree) => shrinkTree(tree, classCount, strength)),
};

/** `trees` are spent: see `shrinkTree`. */
export function* shrinkTrees(
  trees: readonly Tree[],
  classCount: number,
  strength: number,
): Plan<readonly Tree[]> {
  if (strength === 0) return trees;
  const groups = yield* perform({
    job: shrinkJob,
    context: { classCount, strength },
    inputs: groupsOf(trees, Math.ceil(trees.length / 16)),
    cost: 30 * trees.length * trees[0].nodeCount,
  });
  return groups.flat();
}
