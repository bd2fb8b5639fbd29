import { added } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { sumByColumn } from '../../features/sources.js';
import { checkModel } from '../../model/check-model.js';
import type { Model } from '../../model/model.js';
import { checked } from '../../options/option.js';
import { oneOf } from '../../options/rules.js';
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

export function* impurityPlan({ forest, features, options, classes, nodeCount }: Model): Plan<Importance[]> {
  const sums = yield* perform({
    job: importanceJob,
    context: { forest, usesEntropy: classes !== undefined && options.criterion !== 'gini' },
    inputs: ranges(forest.trees.length, TREES_PER_TASK),
    cost: 100 * nodeCount,
  });
  return ranked(features, sumByColumn(forest, normalized(sums.reduce(added))));
}

export interface ImportanceOptions {
  /** `'held-out'` by default, where the model has it. */
  kind?: 'held-out' | 'impurity';
}

/**
 * Each feature's share of what the splits gain on rows that their trees left out, where noise earns about 0; or
 * its share of the decrease in impurity, which favours features with many values.
 */
export function importance(model: Model, options: ImportanceOptions = {}): Importance[] {
  checkModel(model);
  const { heldOutGains } = model.header;
  const { kind = heldOutGains ? 'held-out' : 'impurity' } = checked(
    { kind: oneOf('held-out', 'impurity') },
    options,
  );
  if (kind === 'impurity') return runSync(impurityPlan(model));
  if (heldOutGains) return ranked(model.features, heldOutGains);
  throw new CopseError(
    'UNSUPPORTED',
    phrase`${setting('kind', kind)} needs a forest of CART trees that was trained with out-of-bag scores.`,
    { cures: ['take permutation importance', phrase`use ${setting('kind', 'impurity')}`] },
  );
}
