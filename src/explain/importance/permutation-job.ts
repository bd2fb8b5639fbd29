import { indices, pick } from '../../core/arrays.js';
import { Random } from '../../core/random.js';
import type { Job } from '../../parallel/plan.js';
import { answersOf } from '../../predict/answers.js';
import type { Forest } from '../../predict/forest.js';
import { type FeatureColumns, type FeatureValues, UNSEEN } from '../../table/column.js';
import { type MetricName, metricOf } from '../../tasks/metrics/metric.js';
import type { Metric } from '../../tasks/scores.js';
import { taskOf } from '../../tasks/task.js';

export interface PermutationContext {
  readonly forest: Forest;
  readonly rows: FeatureColumns;
  readonly targets: FeatureValues;
  readonly metric: MetricName;
  readonly seed: number;
}

/** The feature to shuffle, or -1 for none, and which of its shuffles this is. */
export interface Shuffle {
  readonly feature: number;
  readonly repeat: number;
}

function score({ forest, targets }: PermutationContext, answers: Float64Array): object {
  const { classCount } = forest;
  // Labels that training never saw make one more class, which is never predicted.
  const hasUnseen = classCount > 0 && targets.includes(UNSEEN);
  return taskOf(forest).score({
    classes: [...indices(classCount + Number(hasUnseen))],
    actual: hasUnseen ? targets.map((code) => (code === UNSEEN ? classCount : code)) : targets,
    answers,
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
