import { sharedCopy } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { checkModel } from '../../model/check-model.js';
import { type Model, rowsFor } from '../../model/model.js';
import { checked, checkValue } from '../../options/option.js';
import { COLUMN, LABEL, rule, whole } from '../../options/rules.js';
import { RUN_OPTIONS } from '../../options/run.js';
import { type Plan, perform, type RunOptions } from '../../parallel/plan.js';
import { runOnPool } from '../../parallel/pool.js';
import { countByCode } from '../../table/categories.js';
import { requireColumn } from '../../table/choose-columns.js';
import type { Feature, FeatureValues } from '../../table/column.js';
import { matchFeatures } from '../../table/match/match.js';
import type { Cell, Data } from '../../table/table.js';
import { valueOfCell } from '../facts.js';
import { type OutputOptions, outputIndexOf } from '../output.js';
import { type DependenceContext, dependenceJob, type Variation } from './job.js';

export interface DependenceOptions extends OutputOptions, RunOptions {
  feature: string;
  /** The values to try; null is a missing value. By default they are chosen from the data. */
  values?: readonly (Cell | Date)[];
  /** The most values to choose; 20 by default. */
  points?: number;
}

export interface DependencePoint {
  readonly value: Cell;
  /** The output, averaged over the rows with the feature set to `value` in all of them. */
  readonly average: number;
}

/** The commonest categories, in their own order. */
function commonCodes(codes: FeatureValues, categoryCount: number, most: number): number[] {
  const counts = countByCode(codes, categoryCount);
  const present = [...counts.keys()].filter((code) => counts[code] > 0);
  return present
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, most)
    .sort((a, b) => a - b);
}

/** Every distinct number if they are few, or else the middles of equal shares of the rows. */
function spreadNumbers(numbers: FeatureValues, most: number): number[] {
  const sorted = Float64Array.from(numbers).filter(Number.isFinite).sort();
  const distinct = sorted.filter((value, i) => i === 0 || value !== sorted[i - 1]);
  if (distinct.length <= most) return [...distinct];
  const quantile = (_: unknown, i: number): number => sorted[Math.floor(((i + 0.5) / most) * sorted.length)];
  return [...new Set(Array.from({ length: most }, quantile))];
}

/** Up to `most` cells that stand for a column. */
export function gridOf({ categories }: Feature, column: FeatureValues, most: number): number[] {
  return categories ? commonCodes(column, categories.length, most) : spreadNumbers(column, most);
}

export function dependencePlan(context: DependenceContext, variations: readonly Variation[]): Plan<number[]> {
  const { forest, rows } = context;
  return perform({
    job: dependenceJob,
    context: { ...context, rows: { ...rows, columns: rows.columns.map(sharedCopy) } },
    inputs: variations,
    cost: variations.length * rows.rowCount * forest.trees.length * 40,
    stage: 'varying',
  });
}

const DEPENDENCE_OPTIONS = {
  feature: COLUMN,
  values: rule<DependenceOptions['values']>('an array', Array.isArray),
  points: whole(2, 10_000),
  label: LABEL,
  ...RUN_OPTIONS,
};

/** How a regressor's prediction, or one class's probability, follows one feature on average. */
export async function partialDependence(
  model: Model,
  data: Data,
  options: DependenceOptions,
): Promise<DependencePoint[]> {
  checkModel(model);
  const { feature: wanted, values, points = 20, label, ...run } = checked(DEPENDENCE_OPTIONS, options);
  const name = checkValue('feature', COLUMN, wanted);
  const names = model.features.map((feature) => feature.name);
  const index = requireColumn(names, name, 'feature');
  const feature = model.features[index];
  const output = outputIndexOf(model, label);
  const rows = rowsFor(model, data);
  if (rows.rowCount === 0) throw new CopseError('BAD_DATA', 'The data has no rows to average over.');

  const cells = values
    ? [...matchFeatures({ [feature.name]: values }, [feature], { rejectUnseen: true }).columns[0]]
    : gridOf(feature, rows.columns[index], points);
  const variations = cells.map((cell) => ({ feature: index, cell }));
  const averages = await runOnPool(dependencePlan({ forest: model.forest, rows, output }, variations), run);
  return cells.map((cell, at) => ({ value: valueOfCell(feature, cell), average: averages[at] }));
}
