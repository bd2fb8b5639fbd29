import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { quantilesOf } from '../predict/quantiles.js';
import type { Data } from '../table/table.js';
import { checkModel } from './check-model.js';
import { type Model, rowsFor } from './model.js';

export function checkQuantiles(model: Model, quantiles: readonly number[]): void {
  checkModel(model);
  if (model.task !== 'regression') {
    throw new CopseError(
      'WRONG_TASK',
      `Quantiles are for regression, and this model predicts ${model.classes ? 'classes' : 'anomaly scores'}.`,
    );
  }
  if (!model.options.quantiles) {
    throw new CopseError('BAD_OPTION', 'This model keeps only the means of its leaves.', {
      option: 'quantiles',
      cures: [phrase`train a forest with ${setting('quantiles', true)}`],
    });
  }
  const isShare = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value <= 1;
  if (!Array.isArray(quantiles) || quantiles.length === 0 || !quantiles.every(isShare)) {
    throw new CopseError(
      'BAD_OPTION',
      phrase`${setting('quantiles')} must be a list of numbers from 0 to 1, such as 0.05 and 0.95.`,
    );
  }
}

/** For each row, the given quantiles of its target. The model is a regression forest trained with `quantiles: true`. */
export function predictQuantiles(model: Model, data: Data, quantiles: readonly number[]): number[][] {
  checkQuantiles(model, quantiles);
  return quantilesOf(model.forest, rowsFor(model, data), quantiles);
}
