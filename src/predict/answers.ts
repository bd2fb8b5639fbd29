/** A forest's answers by the quickest kernels, here or as a job. */
import { joinedBlocks, sharedCopies } from '../core/arrays.js';
import type { PredictOptions } from '../options/types.js';
import { type Job, type Plan, perform, type Range, ranges } from '../parallel/plan.js';
import type { FeatureColumns } from '../table/column.js';
import { decisionsOf } from '../tasks/answering.js';
import { blockOf, rowsPerBlock } from './blocks.js';
import type { Forest } from './forest.js';
import { countQuickly } from './quick.js';
import { scoreBlocks } from './score-blocks.js';

const NANOSECONDS_PER_WALK = 30;
const CELLS_COPIED_IN_A_WALK = 20;

/** Every row's probabilities (rows × classes) or predicted number; NaN where no tree answered. */
export function answersOf(forest: Forest, rows: FeatureColumns, options: PredictOptions = {}): Float64Array {
  const blocks: Float64Array[] = [];
  scoreBlocks(countQuickly, forest, rows, options, (answers) => blocks.push(answers));
  return blocks.length === 1 ? blocks[0] : joinedBlocks(blocks);
}

export interface PredictContext {
  readonly forest: Forest;
  readonly rows: FeatureColumns;
  readonly options: PredictOptions;
  /** Return each row's decision in place of its answer. */
  readonly decides?: boolean;
}

export const predictJob: Job<PredictContext, Range, Float64Array> = {
  name: 'predict',
  run({ forest, rows, options, decides }, { start, end }) {
    const answers = answersOf(forest, blockOf(rows, start, end), options);
    return decides ? decisionsOf(forest, answers, options.threshold) : answers;
  },
};

/** As `answersOf`, in equal blocks, as many for each of so many threads. */
export function* answersPlan(context: PredictContext, threads = 1): Plan<Float64Array> {
  const { forest, rows } = context;
  const { rowCount } = rows;
  const blockCount = threads * Math.ceil(rowCount / (threads * rowsPerBlock(forest)));
  // A wide table is answered here, in less time than it would take to copy it for the workers.
  const isWide = rows.columns.length > CELLS_COPIED_IN_A_WALK * forest.trees.length;
  const blocks = yield* perform({
    job: predictJob,
    context: isWide ? context : { ...context, rows: { rowCount, columns: sharedCopies(rows.columns) } },
    lasting: 'forest',
    inputs: ranges(rowCount, Math.ceil(rowCount / blockCount) || 1),
    cost: isWide ? 0 : NANOSECONDS_PER_WALK * rowCount * forest.trees.length,
    stage: 'predicting',
    size: ({ start, end }) => end - start,
  });
  return joinedBlocks(blocks);
}
