import { added } from '../../core/arrays.js';
import { sumByColumn } from '../../features/sources.js';
import { checkModel, type Model } from '../../model/model.js';
import { type Plan, perform, ranges, runSync } from '../../parallel/plan.js';
import type { Feature } from '../../table/column.js';
import { importanceJob, normalized } from './impurity-job.js';

export interface Importance {
  readonly feature: string;
  readonly importance: number;
}

/** Highest first; ties keep the order of the features. */
export function ranked(features: readonly Feature[], amounts: ArrayLike<number>): Importance[] {
  return features
    .map(({ name }, index) => ({ feature: name, importance: amounts[index] }))
    .sort((a, b) => b.importance - a.importance);
}

const TREES_PER_TASK = 8;

export function* importancePlan({
  forest,
  features,
  options,
  classes,
  nodeCount,
}: Model): Plan<Importance[]> {
  const sums = yield* perform({
    job: importanceJob,
    context: { forest, usesEntropy: classes !== undefined && options.criterion !== 'gini' },
    inputs: ranges(forest.trees.length, TREES_PER_TASK),
    cost: 100 * nodeCount,
  });
  return ranked(features, sumByColumn(forest, normalized(sums.reduce(added))));
}

/** Each feature's share of the decrease in impurity, averaged over the trees. The shares sum to 1. */
export function importance(model: Model): Importance[] {
  checkModel(model);
  return runSync(importancePlan(model));
}
