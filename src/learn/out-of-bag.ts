import { joinedBlocks } from '../core/arrays.js';
import { decodeRows } from '../encode/decode.js';
import type { TrainingSet } from '../grow/recipe.js';
import type { ModelHeader } from '../model/header.js';
import { type Job, type Plan, perform, type Range, ranges } from '../parallel/plan.js';
import { type Forest, pickClass } from '../predict/forest.js';
import { type RowBlock, rowBlock, rowsPerBlock } from '../predict/kernels/block.js';
import { Tally } from '../predict/tally.js';
import { isInBag } from './grow-job.js';

const CURVE_POINTS = 12;
const MOST_ROWS = 1 << 15;

export interface BaggedForest {
  readonly set: TrainingSet;
  readonly forest: Forest;
  readonly bags: readonly Uint8Array[];
}

export function blockOfRows({ table }: TrainingSet, rows: Int32Array): RowBlock {
  return rowBlock(decodeRows(table, rows), 0, rows.length);
}

/** The positions in `rows` of those that a tree did not draw, as a view of `into`. */
export function leftOutOf(bag: Uint8Array, rows: Int32Array, into: Int32Array): Int32Array {
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    into[count] = i;
    count += 1 - isInBag(bag, rows[i]);
  }
  return into.subarray(0, count);
}

/** Forest sizes at which the error is taken: dense at first, where it falls fastest. */
function curveSizes(treeCount: number): number[] {
  const size = (point: number): number =>
    Math.ceil((treeCount * point * point) / (CURVE_POINTS * CURVE_POINTS));
  return [...new Set(Array.from({ length: CURVE_POINTS }, (_, i) => size(i + 1)))];
}

/** Wrong classes, or squared errors in the set's scale, summed over the rows that have an answer. */
interface Loss {
  loss: number;
  rows: number;
}

function lossOf({ set, forest }: BaggedForest, rows: Int32Array, answers: Float64Array): Loss {
  const width = forest.classCount || 1;
  let loss = 0;
  let answered = 0;
  for (let i = 0; i < rows.length; i++) {
    if (Number.isNaN(answers[i * width])) continue;
    answered++;
    if (forest.classCount > 0) loss += +(pickClass(forest, answers, i * width) !== set.labels[rows[i]]);
    else {
      const error = (answers[i] - set.targets[rows[i]]) * set.targetScale;
      loss += error * error;
    }
  }
  return { loss, rows: answered };
}

export const outOfBagJob: Job<BaggedForest, Range, { answers: Float64Array; curve: Loss[] }> = {
  name: 'out-of-bag',
  run(context, { start, end }) {
    const { set, forest, bags } = context;
    const rows = set.rows.subarray(start, end);
    const block = blockOfRows(set, rows);
    const tally = new Tally(forest, rows.length, false);
    const positions = new Int32Array(rows.length);
    const answers = tally.averages();
    let tree = 0;
    const curve = curveSizes(bags.length).map((size) => {
      for (; tree < size; tree++)
        tally.addTree(forest.trees[tree], block, leftOutOf(bags[tree], rows, positions));
      return lossOf(context, rows, tally.averages(answers));
    });
    return { answers, curve };
  },
};

export interface OutOfBag {
  /** For each of the set's rows, as `Tally.averages`; NaN for a row that no tree left out. */
  readonly answers: Float64Array;
  readonly curve: ModelHeader['outOfBagCurve'];
}

export function* predictOutOfBag(context: BaggedForest): Plan<OutOfBag> {
  const { set, forest } = context;
  const rowCount = set.rows.length;
  // The blocks must not depend on the threads, as sums over them are stored. They are equal, and even in number.
  const mostRows = Math.min(MOST_ROWS, rowsPerBlock(set.table.features.length));
  const blockRows = Math.ceil(rowCount / (2 * Math.ceil(rowCount / (2 * mostRows))));
  const blocks = yield* perform({
    job: outOfBagJob,
    context,
    inputs: ranges(rowCount, blockRows),
    cost: 30 * rowCount * forest.trees.length,
    stage: 'scoring',
    size: ({ start, end }) => end - start,
  });
  const answers = joinedBlocks(blocks.map((block) => block.answers));
  const curve = curveSizes(forest.trees.length).map((trees, point) => {
    const total = (part: keyof Loss): number =>
      blocks.reduce((sum, block) => sum + block.curve[point][part], 0);
    const mean = total('loss') / total('rows');
    return { trees, error: forest.classCount > 0 ? mean : Math.sqrt(mean) / set.targetScale };
  });
  return { answers, curve: curve.filter(({ error }) => Number.isFinite(error)) };
}
