import { crossValidate } from '../evaluate/folds/cross-validate.js';
import { isTooFewRows, learnerOf } from '../evaluate/training.js';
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
  if (model.header.isCompacted) return null;
  const folds = Math.min(FOLDS, model.header.rowCount);
  try {
    const { pooled, predictions, probabilities } = await crossValidate(data, learnerOf(model), {
      folds,
      ...run,
    });
    const { width } = taskOf(model.forest);
    const answers = new Float64Array(predictions.length * width).fill(Number.NaN);
    predictions.forEach((prediction, row) => {
      if (prediction !== null) answers.set(probabilities?.[row] ?? [Number(prediction)], row * width);
    });
    return { summary: { folds, scores: pooled }, answers };
  } catch (error) {
    if (isTooFewRows(error)) return null;
    throw error;
  }
}
