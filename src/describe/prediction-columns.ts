/** The columns of a file of predictions: cells copied as they were written, then what the model adds. */
import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { type Model, predictionOf } from '../model/model.js';
import { answersAsync } from '../model/predict-async.js';
import { checkQuantiles } from '../model/predict-quantiles.js';
import type { PredictOptions } from '../options/types.js';
import type { RunOptions } from '../parallel/plan.js';
import { quantilesOf } from '../predict/quantiles.js';
import type { FeatureColumns, Label } from '../table/column.js';
import type { Cell } from '../table/table.js';
import { decisionsOf } from '../tasks/answering.js';
import { writtenCell } from './csv-cells.js';

export interface PredictionColumnOptions extends PredictOptions {
  predictionColumn?: string;
  probabilities?: boolean;
  quantiles?: readonly number[];
}

export const probabilityNames = (classes: readonly Label[]): string[] =>
  classes.map((label) => `probability_${label}`);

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
  ];
}

/** `names`, each with `new_` in front for as long as one of `taken` has it. */
export function freeNames(names: readonly string[], taken: readonly string[]): string[] {
  const free = (name: string): string => (taken.includes(name) ? free(`new_${name}`) : name);
  return names.map(free);
}

/** Predicts `rows`, and gives each one's cells: those of the `kept` columns, then those of `predictionNames`. */
export async function predictedCells(
  model: Model,
  { rows, kept }: { readonly rows: FeatureColumns; readonly kept: readonly (readonly Cell[])[] },
  { threshold, unseen, probabilities, quantiles }: PredictionColumnOptions,
  run: RunOptions,
): Promise<(row: number) => Cell[]> {
  const { forest, classes, targetFeature } = model;
  const answers = await answersAsync(forest, rows, { threshold, unseen }, run);
  const decisions = decisionsOf(forest, answers, threshold);
  const bounds = quantiles && quantilesOf(forest, rows, quantiles);
  const probabilityCount = (probabilities && classes?.length) || 0;
  return (row) => {
    const cells = kept.map((column) => column[row]);
    cells.push(writtenCell(predictionOf(classes, decisions[row]) ?? null, targetFeature.type));
    for (let k = 0; k < probabilityCount; k++) cells.push(answers[row * probabilityCount + k]);
    for (const bound of bounds?.[row] ?? []) cells.push(writtenCell(bound, targetFeature.type));
    return cells;
  };
}
