import type { Metric } from '../scores.js';

/** Turns 0 ÷ 0 and overflow into null, and −0 into 0, so that a score survives JSON unchanged. */
export function metric(value: number): Metric {
  return Number.isFinite(value) ? value + 0 : null;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The mean of the metrics that are defined. */
export function meanOfDefined(metrics: readonly Metric[]): Metric {
  const defined = metrics.filter((value) => value !== null);
  return metric(sum(defined) / defined.length);
}

/** A metric by its name, from scores or their baseline. */
export const metricOf = (scores: object, name: string): Metric => (scores as Record<string, Metric>)[name];
