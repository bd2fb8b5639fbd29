/** Why each of many rows gets its prediction. */
import { indices } from '../core/arrays.js';
import { labelText } from '../describe/conditions/condition-text.js';
import { checkModel } from '../model/check-model.js';
import { type Model, predictionOf, rowsFor } from '../model/model.js';
import { answersAsync } from '../model/predict-async.js';
import { checked } from '../options/option.js';
import { COUNT, LABEL } from '../options/rules.js';
import { RUN_OPTIONS } from '../options/run.js';
import type { RunOptions } from '../parallel/plan.js';
import { runOnPool } from '../parallel/pool.js';
import type { FeatureColumns, Label } from '../table/column.js';
import type { Data } from '../table/table.js';
import { decisionsOf } from '../tasks/answering.js';
import { type Contribution, contributionsOf, outputWords } from './contributions.js';
import { outputIndexOf } from './output.js';
import { questionsPlan } from './shap/shap.js';

export interface ReasonsOptions extends RunOptions {
  /** The most reasons for a row; 3 by default. */
  count?: number;
  /** The class whose probability is explained; each row's predicted one by default. */
  label?: Label;
}

/** Plain JSON. */
export interface Reasons {
  readonly prediction: Label;
  /** The class whose probability the reasons raise or lower; null where a number is predicted. */
  readonly label: Label | null;
  /** Largest first, whatever their sign. A feature that adds nothing is no reason. */
  readonly reasons: readonly Contribution[];
}

export interface ExplainedRows {
  /** A row's SHAP values, and the class that they are for. */
  shapOf(row: number): { label: Label | null; baseline: number; values: readonly number[] };
  reasonsOf(row: number, count: number): Reasons;
}

/** Below this share of the baseline or of a row's largest value, a value is only rounding. */
const NOTHING = 1e-12;

/** With two classes one set of values serves both, so SHAP values are the positive one's. */
export const explainsEachRowsClass = ({ classes }: Model, label: Label | undefined): boolean =>
  label === undefined && classes !== undefined && classes.length > 2;

/** `decisions` are the rows' predictions, as the task gives them. */
export async function explainRows(
  model: Model,
  rows: FeatureColumns,
  decisions: Float64Array,
  label: Label | undefined,
  run: RunOptions,
): Promise<ExplainedRows> {
  const { forest, classes } = model;
  const common = explainsEachRowsClass(model, label) ? undefined : outputIndexOf(model, label);
  const outputOf = (row: number): number => common ?? decisions[row];
  const byOutput: number[][] = [];
  for (const row of indices(rows.rowCount)) {
    byOutput[outputOf(row)] ??= [];
    byOutput[outputOf(row)].push(row);
  }
  const questions = byOutput.flatMap((own, output) => ({ output, rows: Int32Array.from(own) }));
  const { baselines, values } = await runOnPool(questionsPlan(forest, rows, questions), run);
  const shapOf = (row: number) => ({
    label: classes?.[outputOf(row)] ?? null,
    baseline: baselines[outputOf(row)],
    values: values[row],
  });
  return {
    shapOf,
    reasonsOf(row, count) {
      const prediction = predictionOf(classes, decisions[row]) as Label;
      const own = shapOf(row);
      const isOpposite = classes !== undefined && label === undefined && own.label !== prediction;
      const signed = isOpposite ? own.values.map((value) => -value) : own.values;
      const strongest = contributionsOf(model, (column) => rows.columns[column][row], signed, count);
      const least = NOTHING * Math.max(Math.abs(own.baseline), Math.abs(strongest[0].contribution));
      return {
        prediction,
        label: isOpposite ? prediction : own.label,
        reasons: strongest.filter(({ contribution }) => Math.abs(contribution) > least),
      };
    },
  };
}

/** "Sex is female (+31.0% for survived)", "area is 2500 (+41230)". */
export function reasonTexts(model: Model, { label, reasons }: Reasons): string[] {
  const { change } = outputWords(model, Math.abs(reasons[0]?.contribution));
  const about = label === null ? '' : ` for ${labelText(label)}`;
  return reasons.map(({ text, contribution }) => `${text} (${change(contribution)}${about})`);
}

/** Each row's prediction, with the features that moved it most: the first of `explain`'s contributions. */
export async function reasons(model: Model, data: Data, options: ReasonsOptions = {}): Promise<Reasons[]> {
  checkModel(model);
  const { count = 3, label, ...run } = checked({ count: COUNT, label: LABEL, ...RUN_OPTIONS }, options);
  const rows = rowsFor(model, data);
  const decisions = decisionsOf(model.forest, await answersAsync(model.forest, rows, {}, run));
  const { reasonsOf } = await explainRows(model, rows, decisions, label, run);
  return Array.from(decisions, (_, row) => reasonsOf(row, count));
}
