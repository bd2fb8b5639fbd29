import { log1p, scaleFor } from '../../core/math.js';
import type { RegressionErrors, RegressionScores } from '../scores.js';
import { metric } from './metric.js';

interface NumberPredictions {
  /** NaN: the row has no target and is passed over. */
  readonly actual: Float64Array | Float32Array;
  /** NaN: the row has no answer and is not scored. */
  readonly predicted: Float64Array;
  readonly weights?: Float64Array | null;
}

/** Weighted sums of one predictor's errors, which come multiplied by a scale that keeps their squares in range. */
class Errors {
  squared = 0;
  absolute = 0;
  squaredOfLogs = 0;

  add(error: number, errorOfLogs: number, weight: number): void {
    this.squared += weight * error * error;
    this.absolute += weight * Math.abs(error);
    this.squaredOfLogs += weight * errorOfLogs * errorOfLogs;
  }

  scores(totalWeight: number, ofMean: Errors, scale: number): RegressionErrors {
    return {
      rmse: metric(Math.sqrt(this.squared / totalWeight) / scale),
      mae: metric(this.absolute / totalWeight / scale),
      r2: metric(1 - this.squared / ofMean.squared),
      rmsle: metric(Math.sqrt(this.squaredOfLogs / totalWeight)),
    };
  }
}

export function scoreRegression(predictions: NumberPredictions): RegressionScores {
  const { actual, predicted, weights } = predictions;
  const { rows, unanswered, totalWeight, mean } = tally(predictions);
  const scale = Math.min(scaleFor(actual), scaleFor(predicted));
  const logOfMean = log1p(mean);
  const ofModel = new Errors();
  const ofMean = new Errors();
  for (let row = 0; row < actual.length; row++) {
    const truth = actual[row];
    const answer = predicted[row];
    if (Number.isNaN(truth) || Number.isNaN(answer)) continue;
    const weight = weights ? weights[row] : 1;
    const logOfTruth = log1p(truth);
    ofModel.add((answer - truth) * scale, log1p(answer) - logOfTruth, weight);
    ofMean.add((mean - truth) * scale, logOfMean - logOfTruth, weight);
  }
  return {
    task: 'regression',
    rows,
    unanswered,
    ...ofModel.scores(totalWeight, ofMean, scale),
    baseline: { value: metric(mean), ...ofMean.scores(totalWeight, ofMean, scale) },
  };
}

function tally({ actual, predicted, weights }: NumberPredictions) {
  let rows = 0;
  let unanswered = 0;
  let totalWeight = 0;
  // Summing distances from the first target gives a constant target exactly its own mean.
  let origin = 0;
  let distance = 0;
  for (let row = 0; row < actual.length; row++) {
    if (Number.isNaN(actual[row])) continue;
    if (Number.isNaN(predicted[row])) {
      unanswered++;
      continue;
    }
    if (rows++ === 0) origin = actual[row];
    const weight = weights ? weights[row] : 1;
    totalWeight += weight;
    distance += weight * (actual[row] - origin);
  }
  return { rows, unanswered, totalWeight, mean: origin + distance / totalWeight };
}
