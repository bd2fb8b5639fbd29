import { classTotals } from '../../learn/problem/classes.js';
import type { Problem } from '../../learn/problem/problem.js';
import { hasRareClass } from '../../tasks/metrics/headline.js';
import type { MetricName } from '../../tasks/metrics/metric.js';
import type { Settings } from './grid.js';

/** What ranks the trials in place of accuracy, which with a rare class would reward never answering it. */
export function rareClassMetric(
  { target, rowWeights }: Problem,
  settings: readonly Settings[] = [],
): MetricName | undefined {
  if (target.type !== 'categorical' || !hasRareClass(classTotals(target, rowWeights))) return undefined;
  // These leave a forest's probabilities alone, so only a metric of its decisions can tell them apart.
  if (settings.some((point) => 'classWeights' in point || 'threshold' in point)) return 'balancedAccuracy';
  return target.categories.length === 2 ? 'averagePrecision' : 'brier';
}
