import { indices, sharedCopies, sum } from '../../core/arrays.js';
import { withParts } from '../../features/columns.js';
import { columnOfFeature } from '../../features/sources.js';
import { checkModel } from '../../model/check-model.js';
import { type Model, rowsFor } from '../../model/model.js';
import { checked } from '../../options/option.js';
import { LABEL } from '../../options/rules.js';
import { RUN_OPTIONS } from '../../options/run.js';
import { type Plan, perform, type RunOptions, ranges } from '../../parallel/plan.js';
import { runOnPool } from '../../parallel/pool.js';
import type { Forest } from '../../predict/forest.js';
import type { FeatureColumns } from '../../table/column.js';
import type { Data } from '../../table/table.js';
import { answerOfMean } from '../../tasks/task.js';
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
const NANOSECONDS_PER_NODE = 8;
/** Preparing a tree costs about as much as this many rows. */
const ROWS_TO_PREPARE = 20;

/** Some rows, by position, and the output to explain for them. */
interface Question {
  readonly output: number;
  readonly rows: Int32Array;
}

/** Every row is in one of the `questions`, and `baselines` is by output. */
export function* questionsPlan(
  forest: Forest,
  cells: FeatureColumns,
  questions: readonly Question[],
): Plan<{ baselines: number[]; values: number[][] }> {
  const { rowCount, columns } = withParts(forest, cells);
  const treeCount = forest.trees.length;
  const parts = questions.flatMap(({ output, rows }) =>
    ranges(rows.length || 1, ROWS_PER_PIECE).map(({ start, end }) => ({
      output,
      rows: rows.slice(start, end),
      isFirst: start === 0,
    })),
  );
  const treeRanges = ranges(treeCount, Math.ceil((treeCount * parts.length) / FEWEST_PIECES) || 1);
  const inputs = parts.flatMap((part) => treeRanges.map((trees) => ({ ...part, trees })));
  const nodeCount = forest.trees.reduce((sum, tree) => sum + tree.nodeCount, 0);
  const sums = yield* perform({
    job: shapJob,
    context: { forest, columns: sharedCopies(columns) },
    inputs,
    cost: (rowCount + ROWS_TO_PREPARE * parts.length) * nodeCount * NANOSECONDS_PER_NODE,
    stage: 'explaining',
  });

  const values = Array.from({ length: rowCount }, () => cells.columns.map(() => 0));
  const baselines: number[] = [];
  for (const [index, piece] of sums.entries()) {
    const { output, rows, isFirst } = inputs[index];
    if (isFirst) baselines[output] = (baselines[output] ?? 0) + piece.baseline;
    for (let feature = 0, at = 0; feature < columns.length; feature++) {
      const column = columnOfFeature(forest, feature);
      for (const row of rows) values[row][column] += piece.values[at++] / treeCount;
    }
  }
  const means = baselines.map((sum) => sum / treeCount);
  if (forest.task !== 'anomaly') return { baselines: means, values };
  return {
    baselines: [answerOfMean(forest, means[0])],
    values: values.map((row) => inScores(forest, means[0], row)),
  };
}

/** An anomaly score is no sum over trees. So a row's values, of its path length, are scaled to add up to it. */
function inScores(forest: Forest, baseline: number, values: readonly number[]): number[] {
  const total = sum(values);
  // Values that cancel out take the slope at the baseline.
  const change = Math.abs(total) > 1e-8 ? total : 1e-8;
  const slope = (answerOfMean(forest, baseline + change) - answerOfMean(forest, baseline)) / change;
  return values.map((value) => value * slope + 0);
}

export function* shapPlan(forest: Forest, rows: FeatureColumns, output: number): Plan<ShapValues> {
  const { baselines, values } = yield* questionsPlan(forest, rows, [
    { output, rows: indices(rows.rowCount) },
  ]);
  return { baseline: baselines[output], values };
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
