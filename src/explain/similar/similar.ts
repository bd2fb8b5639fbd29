/** Rows are alike, as far as a model cares, where its trees put them in the same leaves. */
import { highestPositions, joinedBlocks, sharedCopies } from '../../core/arrays.js';
import { checkModel } from '../../model/check-model.js';
import { type Model, rowsFor } from '../../model/model.js';
import { checked } from '../../options/option.js';
import { COUNT } from '../../options/rules.js';
import { RUN_OPTIONS } from '../../options/run.js';
import { type Plan, perform, type Range, type RunOptions, ranges, runSync } from '../../parallel/plan.js';
import { runOnPool } from '../../parallel/pool.js';
import { rowsPerBlock } from '../../predict/blocks.js';
import type { Forest } from '../../predict/forest.js';
import { leavesOfBlock } from '../../predict/leaves.js';
import type { FeatureColumns } from '../../table/column.js';
import { matchRecord } from '../../table/match/match.js';
import type { Data } from '../../table/table.js';
import { leavesJob, sharedLeavesJob } from './jobs.js';

export interface SimilarOptions extends RunOptions {
  /** How many rows to give; 10 by default. */
  count?: number;
}

export interface SimilarRow {
  /** Its position in the data, from 0. */
  readonly row: number;
  /** The share of the trees in which it reaches the same leaf as the record. */
  readonly similarity: number;
}

export const USUAL_COUNT = 10;
const MOST_LEAVES_IN_A_BLOCK = 1 << 20;
const NANOSECONDS_PER_WALK = 30;

function blocksOf(forest: Forest, { rowCount, columns }: FeatureColumns) {
  const treeCount = forest.trees.length;
  return {
    context: { forest, rows: { rowCount, columns: sharedCopies(columns) } },
    inputs: ranges(rowCount, Math.min(rowsPerBlock(forest), Math.ceil(MOST_LEAVES_IN_A_BLOCK / treeCount))),
    cost: NANOSECONDS_PER_WALK * rowCount * treeCount,
    stage: 'finding leaves',
    size: ({ start, end }: Range) => end - start,
  };
}

function* leavesPlan(model: Model, data: Data): Plan<number[][]> {
  const blocks = yield* perform({ job: leavesJob, ...blocksOf(model.forest, rowsFor(model, data)) });
  return blocks.flatMap((byTree) => Array.from(byTree[0], (_, row) => byTree.map((own) => own[row])));
}

/** The `count` of `rows` that are most like the row with these `cells`. Ties keep their order. */
export function* similarPlan(
  forest: Forest,
  rows: FeatureColumns,
  cells: ArrayLike<number>,
  count: number,
): Plan<SimilarRow[]> {
  const record = rows.columns.map((column, at) =>
    (column instanceof Int32Array ? Int32Array : Float64Array).of(cells[at]),
  );
  const wanted = leavesOfBlock(forest, { rowCount: 1, columns: record }).map(([leaf]) => leaf);
  const { context, ...batch } = blocksOf(forest, rows);
  const shared = joinedBlocks(
    yield* perform({ job: sharedLeavesJob, context: { ...context, wanted }, ...batch }),
  );
  return Array.from(highestPositions(shared, count), (row) => ({
    row,
    similarity: shared[row] / wanted.length,
  }));
}

function leavesWork(model: Model, data: Data, options: RunOptions = {}): [Plan<number[][]>, RunOptions] {
  checkModel(model);
  return [leavesPlan(model, data), checked(RUN_OPTIONS, options)];
}

function similarWork(
  model: Model,
  data: Data,
  record: object,
  options: SimilarOptions = {},
): [Plan<SimilarRow[]>, RunOptions] {
  checkModel(model);
  const { count = USUAL_COUNT, ...run } = checked({ count: COUNT, ...RUN_OPTIONS }, options);
  const cells = new Float64Array(model.features.length);
  matchRecord(record, model.features, cells);
  return [similarPlan(model.forest, rowsFor(model, data), cells, count), run];
}

/** For each row, the number of the leaf that it reaches in each tree. */
export function leaves(model: Model, data: Data, options?: RunOptions): number[][] {
  return runSync(...leavesWork(model, data, options));
}

/** As `leaves`, on worker threads. */
export async function leavesAsync(model: Model, data: Data, options?: RunOptions): Promise<number[][]> {
  return runOnPool(...leavesWork(model, data, options));
}

/** The rows of `data` that share a leaf with `record` in the most trees, the most similar first. */
export function similarRows(
  model: Model,
  data: Data,
  record: object,
  options?: SimilarOptions,
): SimilarRow[] {
  return runSync(...similarWork(model, data, record, options));
}

/** As `similarRows`, on worker threads. */
export async function similarRowsAsync(
  model: Model,
  data: Data,
  record: object,
  options?: SimilarOptions,
): Promise<SimilarRow[]> {
  return runOnPool(...similarWork(model, data, record, options));
}
