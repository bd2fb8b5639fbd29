/** The one table of metrics, and the arithmetic that they share. */
import { sum } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { simplify } from '../../core/suggest.js';
import type { Task } from '../../options/types.js';
import type { Metric } from '../scores.js';

interface MetricEntry {
  readonly task: Task;
  /** As it reads inside a sentence. */
  readonly label: string;
  /** Less is better. */
  readonly isLoss?: true;
  /** A share of the rows, or an amount in the target's unit; otherwise a plain number. */
  readonly unit?: 'share' | 'target';
}

/** A task's first metric is its chief one, which searches go by unless told otherwise. */
const TABLE = {
  accuracy: { task: 'classification', label: 'accuracy', unit: 'share' },
  balancedAccuracy: { task: 'classification', label: 'balanced accuracy', unit: 'share' },
  auc: { task: 'classification', label: 'AUC' },
  averagePrecision: { task: 'classification', label: 'average precision' },
  logLoss: { task: 'classification', label: 'log loss', isLoss: true },
  brier: { task: 'classification', label: 'Brier score', isLoss: true },
  precision: { task: 'classification', label: 'precision', unit: 'share' },
  recall: { task: 'classification', label: 'recall', unit: 'share' },
  f1: { task: 'classification', label: 'F1' },
  rmse: { task: 'regression', label: 'RMSE', isLoss: true, unit: 'target' },
  mae: { task: 'regression', label: 'MAE', isLoss: true, unit: 'target' },
  r2: { task: 'regression', label: 'R²' },
  rmsle: { task: 'regression', label: 'RMSLE', isLoss: true },
} satisfies Record<string, MetricEntry>;

export type MetricName = keyof typeof TABLE;
export const METRICS: Readonly<Record<MetricName, MetricEntry>> = TABLE;
export const METRIC_NAMES = Object.keys(TABLE) as MetricName[];

export const metricsOf = (task: Task): MetricName[] =>
  METRIC_NAMES.filter((name) => METRICS[name].task === task);

/** The metrics that `scores` or their part has. A model saved by an earlier release may lack some. */
export const metricsIn = (scores: object): MetricName[] => METRIC_NAMES.filter((name) => name in scores);

/** The metric that the user named, in any case or as a flag's value; by default the task's chief one. */
export function chooseMetric(task: Task, wanted?: string): MetricName {
  const names = metricsOf(task);
  const chosen = names.find((name) => wanted === undefined || simplify(name) === simplify(wanted));
  if (chosen) return chosen;
  const says = phrase`For ${task}, ${setting('metric')} must be one of ${names.join(', ')}; not "${`${wanted}`}".`;
  throw new CopseError('BAD_OPTION', says);
}

/** Unlike accuracy, it sees a rare class's probability move even where the answer stays the same. */
export const squaredErrorMetric = (task: Task): MetricName => (task === 'classification' ? 'brier' : 'rmse');

/** A score with its sign turned so that more is better. */
export const merit = (name: MetricName, score: number): number => (METRICS[name].isLoss ? -score : score);

/** Turns 0 ÷ 0 and overflow into null, and −0 into 0, so that a score survives JSON unchanged. */
export function metric(value: number): Metric {
  return Number.isFinite(value) ? value + 0 : null;
}

/** The mean of the metrics that are defined. */
export function meanOfDefined(metrics: readonly Metric[]): Metric {
  const defined = metrics.filter((value) => value !== null);
  return metric(sum(defined) / defined.length);
}

/** A metric by its name, from scores or their baseline. */
export const metricOf = (scores: object, name: string): Metric => (scores as Record<string, Metric>)[name];
