import { indices, pick } from '../../core/arrays.js';
import { Random } from '../../core/random.js';
import type { Job } from '../../parallel/plan.js';
import { answersOf } from '../../predict/answers.js';
import { type Forest, pickClasses } from '../../predict/forest.js';
import { type FeatureColumns, type FeatureValues, UNSEEN } from '../../table/column.js';
import { scoreClassification } from '../../tasks/metrics/classification.js';
import { metricOf } from '../../tasks/metrics/metric.js';
import { scoreRegression } from '../../tasks/metrics/regression.js';
import type { Metric } from '../../tasks/scores.js';

export interface PermutationContext {
  readonly forest: Forest;
  readonly rows: FeatureColumns;
  readonly targets: FeatureValues;
  readonly metric: string;
  readonly seed: number;
}

/** The feature to shuffle, or -1 for none, and which of its shuffles this is. */
export interface Shuffle {
  readonly feature: number;
  readonly repeat: number;
}

function score({ forest, targets }: PermutationContext, answers: Float64Array): object {
  const { classCount, positive } = forest;
  if (classCount === 0) return scoreRegression({ actual: targets as Float64Array, predicted: answers });
  // Labels that training never saw make one more class, which is never predicted.
  return scoreClassification({
    classes: [...indices(classCount + Number(targets.includes(UNSEEN)))],
    positive,
    actual: (targets as Int32Array).map((code) => (code === UNSEEN ? classCount : code)),
    predicted: pickClasses(forest, answers),
    probabilities: answers,
    confusionLimit: 0,
  });
}

export const permutationJob: Job<PermutationContext, Shuffle, Metric> = {
  name: 'permutation',
  run(context, { feature, repeat }) {
    const { forest, rows, metric, seed } = context;
    const order = new Random(seed, repeat).shuffle(indices(rows.rowCount));
    const columns = rows.columns.map((column, index) => (index === feature ? pick(column, order) : column));
    return metricOf(score(context, answersOf(forest, { ...rows, columns })), metric);
  },
};
