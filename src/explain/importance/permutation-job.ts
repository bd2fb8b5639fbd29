import { indices, joinedBlocks, pick } from '../../core/arrays.js';
import { Random } from '../../core/random.js';
import { withParts } from '../../features/columns.js';
import { type Bag, ROWS_PER_WORD } from '../../grow/rows/sample.js';
import { leftOutOf } from '../../learn/out-of-bag/blocks.js';
import { type Job, ranges } from '../../parallel/plan.js';
import { answersOf } from '../../predict/answers.js';
import { blockOf, rowsPerBlock } from '../../predict/blocks.js';
import type { Forest } from '../../predict/forest.js';
import { quickFinder } from '../../predict/kernels/lockstep.js';
import { addTree } from '../../predict/quick.js';
import { Tally } from '../../predict/tally.js';
import { type FeatureColumns, UNSEEN } from '../../table/column.js';
import { type MetricName, metricOf } from '../../tasks/metrics/metric.js';
import type { Metric } from '../../tasks/scores.js';
import { taskOf } from '../../tasks/task.js';
import type { Judged } from './judged.js';

export interface PermutationContext extends Judged {
  readonly metric: MetricName;
  readonly seed: number;
}

/** The feature to shuffle, or -1 for none, and which of its shuffles this is. */
interface Shuffle {
  readonly feature: number;
  readonly repeat: number;
}

/** As `answersOf`, with each row answered only by the trees that left it out. */
function leftOutAnswers(forest: Forest, rows: FeatureColumns, bags: readonly Bag[]): Float64Array {
  const words = Math.max(1, Math.floor(rowsPerBlock(forest) / ROWS_PER_WORD));
  const blocks = ranges(bags[0].length, words).map(({ start, end }) => {
    const block = withParts(forest, blockOf(rows, start * ROWS_PER_WORD, end * ROWS_PER_WORD));
    const findLeaves = quickFinder(block, forest);
    const tally = new Tally(forest, block.rowCount, false);
    const places = new Int32Array(block.rowCount);
    for (const [index, tree] of forest.trees.entries()) {
      const leftOut = leftOutOf(bags[index].subarray(start, end), { index: 0, count: 1 }, places);
      addTree(tally, tree, leftOut, block.columns, findLeaves);
    }
    return tally.answers();
  });
  return joinedBlocks(blocks);
}

function score({ forest, targets, weights }: PermutationContext, answers: Float64Array): object {
  const { classCount } = forest;
  // Labels that training never saw make one more class, which is never predicted.
  const hasUnseen = classCount > 0 && targets.includes(UNSEEN);
  return taskOf(forest).score({
    classes: [...indices(classCount + Number(hasUnseen))],
    actual: hasUnseen ? targets.map((code) => (code === UNSEEN ? classCount : code)) : targets,
    answers,
    weights,
    confusionLimit: 0,
  });
}

export const permutationJob: Job<PermutationContext, Shuffle, Metric> = {
  name: 'permutation',
  run(context, { feature, repeat }) {
    const { forest, rows, bags, metric, seed } = context;
    const order = new Random(seed, repeat).shuffle(indices(rows.rowCount));
    const columns = rows.columns.map((column, index) => (index === feature ? pick(column, order) : column));
    const shuffled = { ...rows, columns };
    return metricOf(
      score(context, bags ? leftOutAnswers(forest, shuffled, bags) : answersOf(forest, shuffled)),
      metric,
    );
  },
};
