import { sum } from '../../core/arrays.js';
import { positiveClass } from '../../learn/problem/classes.js';
import type { Problem } from '../../learn/problem/problem.js';
import { forestOf } from '../../model/header.js';
import type { LearnerOptions } from '../../options/types.js';
import type { Forest } from '../../predict/forest.js';
import { meanOfDefined, metric, metricOf, metricsIn } from '../../tasks/metrics/metric.js';
import type { ClassificationScores, Metric, Scores } from '../../tasks/scores.js';

type Statistic = (values: readonly Metric[]) => Metric;

/** A forest without trees, which scores the decisions of the learner's models. Every fold has the same positive class. */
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
  const replaced = <Part extends object>(whole: Part, parts: readonly object[]): Part => ({
    ...whole,
    ...Object.fromEntries(
      metricsIn(whole).map((name) => [name, statistic(parts.map((part) => metricOf(part, name)))]),
    ),
  });
  if (!('perClass' in pooled)) return replaced(pooled, folds);
  const ofClass = (k: number) => folds.map((fold) => (fold as ClassificationScores).perClass[k]);
  return {
    ...replaced(pooled, folds),
    perClass: pooled.perClass.map((scores, k) => replaced(scores, ofClass(k))),
  };
}
