/** The rows that an isolation forest finds strangest, and what is strange in each. */
import { highestPositions } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { checkModel } from '../../model/check-model.js';
import { type Model, rowsFor } from '../../model/model.js';
import { answersAsync } from '../../model/predict-async.js';
import { checked } from '../../options/option.js';
import { COUNT } from '../../options/rules.js';
import { RUN_OPTIONS } from '../../options/run.js';
import type { RunOptions } from '../../parallel/plan.js';
import { runOnPool } from '../../parallel/pool.js';
import { pickRows } from '../../table/feature-column.js';
import type { Data } from '../../table/table.js';
import type { Contribution } from '../contributions.js';
import { valueOfCell } from '../facts.js';
import { shapPlan } from '../shap/shap.js';
import { rarityTeller } from './rarity.js';

export interface OutlierOptions extends RunOptions {
  /** How many rows to list; 10 by default. */
  top?: number;
}

/** Plain JSON. */
export interface Outlier {
  /** Its position in the data, from 0. */
  readonly row: number;
  readonly score: number;
  /** The values that raise the score most, strongest first. Each `text` compares one with the rest of its column. */
  readonly reasons: readonly Contribution[];
}

export const OUTLIER_OPTIONS = { top: COUNT, ...RUN_OPTIONS };

const MOST_REASONS = 3;
/** Of the strongest reason. What adds less is not worth reading. */
const LEAST_SHARE = 1 / 4;

function strongestColumns(contributions: readonly number[]): number[] {
  const order = [...contributions.keys()].sort((a, b) => contributions[b] - contributions[a]);
  const least = Math.max(1e-9, LEAST_SHARE * contributions[order[0]]);
  return order.slice(0, MOST_REASONS).filter((column) => contributions[column] >= least);
}

/** The strangest rows of `data`, which may be the training data or new rows, strangest first. */
export async function outliers(model: Model, data: Data, options: OutlierOptions = {}): Promise<Outlier[]> {
  checkModel(model);
  const { top = 10, ...run } = checked(OUTLIER_OPTIONS, options);
  if (model.task !== 'anomaly') {
    throw new CopseError(
      'WRONG_TASK',
      `This is a ${model.task} model, and outliers need an isolation forest.`,
      {
        cures: [phrase`train with ${setting('algorithm', 'isolation-forest')}`],
      },
    );
  }
  const { forest, features } = model;
  const all = rowsFor(model, data);
  const scores = await answersAsync(forest, all, {}, run);
  const rows = highestPositions(scores, top);
  const { values } = await runOnPool(shapPlan(forest, pickRows(all, rows), 0), run);
  const rarityOf = rarityTeller(model, all);
  return Array.from(rows, (row, at) => ({
    row,
    score: scores[row],
    reasons: strongestColumns(values[at]).map((column) => ({
      feature: features[column].name,
      value: valueOfCell(features[column], all.columns[column][row]),
      text: rarityOf(column, row),
      contribution: values[at][column],
    })),
  }));
}
