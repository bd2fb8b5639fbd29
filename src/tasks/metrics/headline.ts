/** The metrics to read first. With a rare class, accuracy says little: never answering that class scores well. */
import { mean } from '../../core/arrays.js';
import type { Scores } from '../scores.js';
import { METRICS, type MetricName, metricsIn } from './metric.js';

/** Of an even share: of two classes, one with under 20% of the rows is rare. */
const RARE_SHARE = 0.4;

/** `totals` are the classes' rows, or their weights. */
export function hasRareClass(totals: Iterable<number>): boolean {
  const present = [...totals].filter((total) => total > 0);
  const even = mean(present);
  return present.some((total) => total < RARE_SHARE * even);
}

/**
 * What a summary shows: the metrics that have a baseline to be read against, and precision and recall where a class
 * is rare or the model `isTilted` by a threshold or class weights.
 */
export function headlineMetrics(scores: Scores, isTilted = false): MetricName[] {
  const isRare = 'perClass' in scores && hasRareClass(scores.perClass.map(({ support }) => support));
  return [...metricsIn(scores.baseline), ...(isRare || isTilted ? (['precision', 'recall'] as const) : [])];
}

/** Says which class a precision or a recall is about. */
export function metricLabel(name: MetricName, scores: Scores): string {
  const { label } = METRICS[name];
  if (name in scores.baseline || !('positive' in scores)) return label;
  return scores.positive === null ? `mean ${label}` : `${label} of ${scores.positive}`;
}
