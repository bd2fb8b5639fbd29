/** The columns of a file of predictions: cells copied as they were written, then what the model adds. */
import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { writtenCell } from '../describe/csv-cells.js';
import { type Model, predictionOf } from '../model/model.js';
import { answersAsync } from '../model/predict-async.js';
import { checkQuantiles } from '../model/predict-quantiles.js';
import { checked } from '../options/option.js';
import { COUNT } from '../options/rules.js';
import type { PredictOptions } from '../options/types.js';
import type { RunOptions } from '../parallel/plan.js';
import { quantilesOf } from '../predict/quantiles.js';
import type { FeatureColumns, Label } from '../table/column.js';
import type { Cell } from '../table/table.js';
import { decisionsOf } from '../tasks/answering.js';
import { outputIndexOf } from './output.js';
import { type ExplainedRows, explainRows, explainsEachRowsClass, reasonTexts } from './reasons.js';

export interface PredictionColumnOptions extends PredictOptions {
  predictionColumn?: string;
  probabilities?: boolean;
  quantiles?: readonly number[];
  /** How many of each row's strongest reasons to give in words. */
  reasons?: number;
  /** Give the baseline and every SHAP value. */
  shap?: boolean;
  /** The class that those two are about. */
  label?: Label;
}

export const probabilityNames = (classes: readonly Label[]): string[] =>
  classes.map((label) => `probability_${label}`);

const reasonCount = ({ features }: Model, { reasons = 0 }: PredictionColumnOptions): number =>
  Math.min(reasons, features.length);

function explanationNames(model: Model, options: PredictionColumnOptions): string[] {
  const { reasons, shap, label, unseen } = options;
  checked({ reasons: COUNT }, { reasons });
  if (!reasons && !shap) {
    if (label === undefined) return [];
    const says = phrase`${setting('label')} needs ${setting('reasons')} or ${setting('shap', true)}.`;
    throw new CopseError('BAD_OPTION', says);
  }
  if (unseen === 'abstain') {
    const says = phrase`Reasons and SHAP values count every tree, so they cannot go with ${setting('unseen', unseen)}.`;
    throw new CopseError('BAD_OPTION', says);
  }
  if (label !== undefined) outputIndexOf(model, label);
  const names = Array.from({ length: reasonCount(model, options) }, (_, at) => `reason_${at + 1}`);
  if (shap && explainsEachRowsClass(model, label)) names.push('explained_class');
  return shap ? [...names, 'baseline', ...model.features.map(({ name }) => `shap_${name}`)] : names;
}

/** The names of the columns that the model adds. Refuses those that it cannot give. */
export function predictionNames(model: Model, options: PredictionColumnOptions): string[] {
  const { predictionColumn = 'prediction', probabilities, quantiles } = options;
  if (probabilities && !model.classes) {
    const says = phrase`${setting('probabilities')} needs classes, and this model predicts a number.`;
    throw new CopseError('BAD_OPTION', says);
  }
  if (quantiles) checkQuantiles(model, quantiles);
  return [
    predictionColumn,
    ...probabilityNames((probabilities && model.classes) || []),
    ...(quantiles ?? []).map((share) => `quantile_${share}`),
    ...explanationNames(model, options),
  ];
}

/** `names`, each with `new_` in front for as long as one of `taken` has it. */
export function freeNames(names: readonly string[], taken: readonly string[]): string[] {
  const free = (name: string): string => (taken.includes(name) ? free(`new_${name}`) : name);
  return names.map(free);
}

function explanationCells(
  model: Model,
  explained: ExplainedRows,
  row: number,
  options: PredictionColumnOptions,
): Cell[] {
  const count = reasonCount(model, options);
  const texts = count > 0 ? reasonTexts(model, explained.reasonsOf(row, count)) : [];
  const cells = Array.from({ length: count }, (_, at): Cell => texts[at] ?? null);
  if (!options.shap) return cells;
  const { label, baseline, values } = explained.shapOf(row);
  return cells.concat(explainsEachRowsClass(model, options.label) ? [label] : [], baseline, values);
}

/** Predicts `rows`, and gives each one's cells: those of the `kept` columns, then those of `predictionNames`. */
export async function predictedCells(
  model: Model,
  { rows, kept }: { readonly rows: FeatureColumns; readonly kept: readonly (readonly Cell[])[] },
  options: PredictionColumnOptions,
  run: RunOptions,
): Promise<(row: number) => Cell[]> {
  const { forest, classes, targetFeature } = model;
  const { threshold, unseen, probabilities, quantiles, reasons, shap, label } = options;
  const answers = await answersAsync(forest, rows, { threshold, unseen }, run);
  const decisions = decisionsOf(forest, answers, threshold);
  const bounds = quantiles && quantilesOf(forest, rows, quantiles);
  const probabilityCount = (probabilities && classes?.length) || 0;
  const explained = reasons || shap ? await explainRows(model, rows, decisions, label, run) : undefined;
  return (row) => {
    const cells = kept.map((column) => column[row]);
    cells.push(writtenCell(predictionOf(classes, decisions[row]) ?? null, targetFeature.type));
    for (let k = 0; k < probabilityCount; k++) cells.push(answers[row * probabilityCount + k]);
    for (const bound of bounds?.[row] ?? []) cells.push(writtenCell(bound, targetFeature.type));
    return explained ? cells.concat(explanationCells(model, explained, row, options)) : cells;
  };
}
