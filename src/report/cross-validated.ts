import { CopseError } from '../core/errors.js';
import { crossValidate } from '../evaluate/folds/cross-validate.js';
import type { Model } from '../model/model.js';
import type { RunOptions } from '../parallel/plan.js';
import type { Data } from '../table/table.js';
import { taskOf } from '../tasks/task.js';
import type { ReportData } from './data.js';

export interface CrossValidated {
  readonly summary: NonNullable<ReportData['crossValidation']>;
  /** Laid out as `answersOf` gives them; NaN for a row that was never held out. */
  readonly answers: Float64Array;
}

const FOLDS = 5;

/** Honest answers for the training rows of a model that has no out-of-bag ones. Null where they are too few to deal. */
export async function crossValidated(
  model: Model,
  data: Data,
  run: RunOptions,
): Promise<CrossValidated | null> {
  const features = model.features.map(({ name }) => name);
  const { pruning, rowCount } = model.header;
  // Validation data is not kept, so each fold holds out as large a share of its own rows.
  const validation = pruning && { fraction: Math.min(0.5, pruning.rowCount / (pruning.rowCount + rowCount)) };
  // A format 1 model has no `dateParts`, and split its dates as they are.
  const learner = {
    dateParts: ['instant'] as const,
    validation,
    ...model.options,
    features,
    ignore: undefined,
  };
  const folds = Math.min(FOLDS, rowCount);
  try {
    const { pooled, predictions, probabilities } = await crossValidate(data, learner, { folds, ...run });
    const { width } = taskOf(model.forest);
    const answers = new Float64Array(predictions.length * width).fill(Number.NaN);
    predictions.forEach((prediction, row) => {
      if (prediction !== null) answers.set(probabilities?.[row] ?? [Number(prediction)], row * width);
    });
    return { summary: { folds, scores: pooled }, answers };
  } catch (error) {
    // The options fitted the whole table, so it is the smaller tables of the folds that they do not fit.
    if (error instanceof CopseError && ['BAD_OPTION', 'BAD_DATA', 'MISSING_COLUMN'].includes(error.code))
      return null;
    throw error;
  }
}
