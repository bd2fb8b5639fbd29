/** Each row, answered by the trees that did not draw it. */

import { joinedBlocks, pick } from '../../core/arrays.js';
import { sumByColumn } from '../../features/sources.js';
import type { ModelHeader } from '../../model/header.js';
import { type Job, type Plan, perform } from '../../parallel/plan.js';
import { type LeafFinder, rowsPerBlock } from '../../predict/blocks.js';
import { quickFinder } from '../../predict/kernels/lockstep.js';
import { addTree } from '../../predict/quick.js';
import { Tally } from '../../predict/tally.js';
import { decisionsOf } from '../../tasks/answering.js';
import { joinPacked, type PackedAnswers, packed } from '../../tasks/packed-answers.js';
import { type Task, taskOf } from '../../tasks/task.js';
import { isTwoWay } from '../../tree/layout.js';
import { type BaggedForest, type Block, blocksOf, leftOutOf, openBlock } from './blocks.js';
import { addHeldOutGains, type HeldOutGains, sharesOfGains } from './held-out-gain.js';
import { slotsOf, truthsOf } from './node-means.js';

const CURVE_POINTS = 12;
/** The error curve is taken on as many rows as have this many numbers in their answers. */
const CURVE_CELLS = 1 << 16;
/** Gains are taken from the first trees: as many as have this many totals in their nodes, and at least so many. */
const GAIN_CELLS = 1 << 16;
const FEWEST_GAIN_TREES = 12;
const GAIN_SLOTS = 32;

/** Forest sizes at which the error is taken: dense at first, where it falls fastest. */
function curveSizes(treeCount: number): number[] {
  const size = (point: number): number =>
    Math.ceil((treeCount * point * point) / (CURVE_POINTS * CURVE_POINTS));
  return [...new Set(Array.from({ length: CURVE_POINTS }, (_, i) => size(i + 1)))];
}

/** Summed over the rows that have an answer. */
interface Loss {
  loss: number;
  weight: number;
}

function lossOf(
  loss: Task['loss'],
  decisions: Float64Array,
  actual: Float64Array,
  weights: Float64Array,
  scale: number,
): Loss {
  const sums = { loss: 0, weight: 0 };
  for (let i = 0; i < decisions.length; i++) {
    if (Number.isNaN(decisions[i])) continue;
    sums.weight += weights[i];
    sums.loss += weights[i] * loss(decisions[i] * scale, actual[i] * scale);
  }
  return sums;
}

interface BlockResult extends HeldOutGains {
  readonly rows: Int32Array;
  readonly answers: PackedAnswers;
  readonly decisions: Float64Array;
  readonly curve: readonly Loss[];
}

export const outOfBagJob: Job<BaggedForest, Block, BlockResult> = {
  name: 'out-of-bag',
  run(context, block) {
    const { set, forest, bags } = context;
    const { trees } = forest;
    const { width, loss } = taskOf(forest);
    const { rows, cells } = openBlock(set, block);
    const truths = truthsOf(set, rows, slotsOf(set, GAIN_SLOTS));
    const actual = new Float64Array(pick(set.classCount > 0 ? set.labels : set.targets, rows));
    const tally = new Tally(forest, rows.length, false);
    const places = new Int32Array(rows.length);
    const sums = { gains: new Float64Array(cells.columns.length), spread: 0 };
    const gainTrees = Math.max(
      FEWEST_GAIN_TREES,
      block.count,
      GAIN_CELLS / trees[0].nodeCount / truths.slots.width,
    );
    const findLeaves = quickFinder(cells, forest);
    const findAndJudge: LeafFinder = (tree, leftOut) => {
      const leaves = findLeaves(tree, leftOut);
      addHeldOutGains(sums, set, tree, { truths, leftOut, leaves });
      return leaves;
    };
    const sample = new Float64Array(
      width * Math.min(rows.length, Math.ceil(CURVE_CELLS / width / block.count)),
    );
    let index = 0;
    const curve = curveSizes(trees.length).map((size) => {
      for (; index < size; index++) {
        // A tree is judged on one block, so that its nodes are added up once.
        const isJudged = index < gainTrees && index % block.count === block.index;
        const leftOut = leftOutOf(bags[index], block, places);
        addTree(tally, trees[index], leftOut, cells.columns, isJudged ? findAndJudge : findLeaves);
      }
      return lossOf(
        loss,
        decisionsOf(forest, tally.answers(sample)),
        actual,
        truths.rowWeights,
        set.targetScale,
      );
    });
    const answers = tally.answers();
    return { rows, answers: packed(answers, width), decisions: decisionsOf(forest, answers), curve, ...sums };
  },
};

export interface OutOfBag {
  /** The rows of the table, in no useful order, with their answers and decisions; NaN where no tree left one out. */
  readonly rows: Int32Array;
  readonly answers: PackedAnswers;
  readonly decisions: Float64Array;
  readonly curve: ModelHeader['outOfBagCurve'];
  /** By column; only for trees of two-way splits. */
  readonly heldOutGains: number[] | undefined;
}

export function* predictOutOfBag(context: BaggedForest): Plan<OutOfBag> {
  const { set, forest } = context;
  const rowCount = set.rows.length;
  const blocks = yield* perform({
    job: outOfBagJob,
    context,
    inputs: blocksOf(rowCount, rowsPerBlock(forest)),
    cost: 20 * rowCount * forest.trees.length,
    stage: 'scoring',
  });
  const curve = curveSizes(forest.trees.length).map((trees, point) => {
    const total = (part: keyof Loss): number =>
      blocks.reduce((sum, block) => sum + block.curve[point][part], 0);
    return {
      trees,
      error: taskOf(forest).errorOfMeanLoss(total('loss') / total('weight')) / set.targetScale,
    };
  });
  return {
    rows: new Int32Array(joinedBlocks(blocks.map(({ rows }) => rows))),
    answers: joinPacked(blocks.map(({ answers }) => answers)),
    decisions: joinedBlocks(blocks.map(({ decisions }) => decisions)),
    curve: curve.filter(({ error }) => Number.isFinite(error)),
    heldOutGains: forest.trees.every(isTwoWay)
      ? sumByColumn(forest, sharesOfGains(blocks, rowCount))
      : undefined,
  };
}
