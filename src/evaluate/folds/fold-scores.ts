import { positiveClass } from '../../learn/problem/classes.js';
import type { Problem } from '../../learn/problem/problem.js';
import { forestOf } from '../../model/header.js';
import type { LearnerOptions } from '../../options/types.js';
import type { Forest } from '../../predict/forest.js';
import { meanOfDefined, metric, metricOf, sum } from '../../tasks/metrics/metric.js';
import type { Metric, Scores } from '../../tasks/scores.js';

/** Each task's metrics; the first is the one that `tune` goes by unless told otherwise. */
export const METRICS = {
  classification: ['accuracy', 'balancedAccuracy', 'auc', 'logLoss', 'brier', 'precision', 'recall', 'f1'],
  regression: ['rmse', 'mae', 'r2', 'rmsle'],
} as const;
const CLASS_METRICS = ['precision', 'recall', 'f1', 'auc'] as const;

export type MetricName = (typeof METRICS)[keyof typeof METRICS][number];
export type Statistic = (values: readonly Metric[]) => Metric;

/** A forest without trees, which picks classes as the learner's models do. Every fold has the same positive class. */
export function judgeOf({ target, task }: Problem, options: LearnerOptions): Forest {
  const positive = target.type === 'categorical' ? positiveClass(target, options) : undefined;
  return forestOf({ options: { ...options, task, positive }, target, features: [] }, []);
}

/** The sample standard deviation of the metrics that are defined. */
export const deviationOfDefined: Statistic = (metrics) => {
  const mean = meanOfDefined(metrics);
  if (mean === null) return null;
  const squares = metrics.filter((value) => value !== null).map((value) => (value - mean) * (value - mean));
  return metric(Math.sqrt(sum(squares) / (squares.length - 1)));
};

/** `pooled`, with each metric replaced by a statistic over the folds. Counts and the baseline stay as they are. */
export function overFolds<S extends Scores>(pooled: S, folds: readonly S[], statistic: Statistic): S {
  const replaced = (names: readonly MetricName[], parts: readonly object[]) =>
    Object.fromEntries(names.map((name) => [name, statistic(parts.map((part) => metricOf(part, name)))]));
  const perClassOf = (scores: Scores) => (scores.task === 'classification' ? scores.perClass : []);
  const perClass = perClassOf(pooled).map((scores, k) => ({
    ...scores,
    ...replaced(
      CLASS_METRICS,
      folds.map((fold) => perClassOf(fold)[k]),
    ),
  }));
  return {
    ...pooled,
    ...replaced(METRICS[pooled.task], folds),
    ...(pooled.task === 'classification' && { perClass }),
  };
}
