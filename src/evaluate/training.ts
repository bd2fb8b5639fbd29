/** A model's training, recalled: its learner, its problem and its data. */
import { CopseError } from '../core/errors.js';
import { knownCopies } from '../learn/problem/copies/copies.js';
import type { Problem } from '../learn/problem/problem.js';
import { fingerprint } from '../model/fingerprint.js';
import type { Model } from '../model/model.js';
import type { LearnerOptions } from '../options/types.js';
import type { FeatureColumns, FeatureValues } from '../table/column.js';
import type { Data } from '../table/data.js';
import { columnOf, pickRows } from '../table/feature-column.js';
import { usableRows } from './targets.js';

export function learnerOf({ options, features, header }: Model): LearnerOptions {
  const { sampleRows } = options;
  const { pruning, rowCount } = header;
  return {
    // A format 1 model has no `dateParts`, and split its dates as they are.
    dateParts: ['instant'],
    // Validation data is not kept, so as large a share of the rows is held out.
    validation: pruning && { fraction: Math.min(0.5, pruning.rowCount / (pruning.rowCount + rowCount)) },
    ...options,
    features: features.map(({ name }) => name),
    ignore: undefined,
    sampleRows: typeof sampleRows === 'number' ? { fraction: sampleRows / rowCount } : sampleRows,
  };
}

/** Options that fitted a whole table may not fit a part of it. */
export const isTooFewRows = (error: unknown): boolean =>
  error instanceof CopseError && ['BAD_OPTION', 'BAD_DATA', 'MISSING_COLUMN'].includes(error.code);

/** The problem that a model learned, from cells that were matched to its features and its target. */
export function recalledProblem(
  { task, features, header }: Model,
  columns: readonly FeatureValues[],
  targets: FeatureValues,
  rowWeights: Float64Array | null,
): Problem {
  return {
    rowCount: targets.length,
    task,
    features: features.map((feature, index) => columnOf(feature, columns[index])),
    target: columnOf(header.target, targets),
    rowWeights,
    copies: header.keepsCopiesTogether ? knownCopies([...columns, targets]) : null,
    notices: [],
    leftOut: [],
  };
}

/** Whether `data`, whose features are `rows`, is the table that the model was trained on, in any order. */
export function isTrainingData(model: Model, data: Data, rows: FeatureColumns): boolean {
  // C4.5 keeps idle rows in its table; the other learners drop them first.
  if (fingerprint(rows) === model.header.fingerprint) return true;
  const used = usableRows(model, data);
  return used.length < rows.rowCount && fingerprint(pickRows(rows, used)) === model.header.fingerprint;
}
