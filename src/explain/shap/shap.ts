import { sharedCopy } from '../../core/arrays.js';
import { withParts } from '../../features/parts.js';
import { columnOfFeature } from '../../features/sources.js';
import { checkModel, type Model, rowsFor } from '../../model/model.js';
import { checked } from '../../options/option.js';
import { LABEL } from '../../options/rules.js';
import { RUN_OPTIONS } from '../../options/run.js';
import { type Plan, perform, type RunOptions, ranges } from '../../parallel/plan.js';
import { runOnPool } from '../../parallel/pool.js';
import type { Forest } from '../../predict/forest.js';
import type { FeatureColumns } from '../../table/column.js';
import type { Data } from '../../table/table.js';
import { type OutputOptions, outputIndexOf } from '../output.js';
import { shapJob } from './job.js';

export interface ShapValues {
  /** The output where no feature is known: its average over the training rows. */
  readonly baseline: number;
  /** `values[row][feature]`, in the order of `model.features`. With the baseline, a row sums to its output. */
  readonly values: number[][];
}

const ROWS_PER_PIECE = 512;
/** Few rows are shared out by trees as well. The pieces ignore the thread count, and so does rounding. */
const FEWEST_PIECES = 64;
const NANOSECONDS_PER_NODE = 25;
/** Preparing a tree costs about as much as this many rows. */
const ROWS_TO_PREPARE = 10;

export function* shapPlan(forest: Forest, rows: FeatureColumns, output: number): Plan<ShapValues> {
  const { rowCount, columns } = withParts(forest, rows);
  const treeCount = forest.trees.length;
  const rowRanges = rowCount > 0 ? ranges(rowCount, ROWS_PER_PIECE) : [{ start: 0, end: 0 }];
  const treeRanges = ranges(treeCount, Math.ceil((treeCount * rowRanges.length) / FEWEST_PIECES));
  const inputs = rowRanges.flatMap((rows) => treeRanges.map((trees) => ({ rows, trees })));
  const nodeCount = forest.trees.reduce((sum, tree) => sum + tree.nodeCount, 0);
  const sums = yield* perform({
    job: shapJob,
    context: { forest, columns: columns.map(sharedCopy), output },
    inputs,
    cost: (rowCount + ROWS_TO_PREPARE) * nodeCount * NANOSECONDS_PER_NODE,
    stage: 'explaining',
  });

  const values = Array.from({ length: rowCount }, () => rows.columns.map(() => 0));
  let baseline = 0;
  for (const [index, piece] of sums.entries()) {
    const { start, end } = inputs[index].rows;
    if (start === 0) baseline += piece.baseline;
    for (let feature = 0, at = 0; feature < columns.length; feature++) {
      const column = columnOfFeature(forest, feature);
      for (let row = start; row < end; row++) values[row][column] += piece.values[at++] / treeCount;
    }
  }
  return { baseline: baseline / treeCount, values };
}

/** Exact path-dependent TreeSHAP values of a regressor's prediction, or of one class's probability. */
export async function shap(
  model: Model,
  data: Data,
  options: OutputOptions & RunOptions = {},
): Promise<ShapValues> {
  checkModel(model);
  const { label, ...run } = checked({ label: LABEL, ...RUN_OPTIONS }, options);
  return runOnPool(shapPlan(model.forest, rowsFor(model, data), outputIndexOf(model, label)), run);
}
