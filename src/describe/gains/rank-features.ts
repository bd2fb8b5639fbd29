import { CopseError } from '../../core/errors.js';
import { information } from '../../grow/information.js';
import { GainScorer } from '../../grow/multiway/gain-scorer.js';
import { frameProblem, type Problem } from '../../learn/problem/problem.js';
import { checkOptions } from '../../options/learner.js';
import { checkOptionNames } from '../../options/option.js';
import type { LearnerOptions } from '../../options/types.js';
import type { Label } from '../../table/column.js';
import type { Data } from '../../table/table.js';
import { type FeatureGain, featureGain, highestGainFirst, openRoot } from './gain-table.js';

const RANK_OPTIONS = ['target', 'features', 'ignore', 'types', 'weightColumn', 'equalWidthBins'] as const;

export type RankOptions = Pick<LearnerOptions, (typeof RANK_OPTIONS)[number]>;

/** In bits. Missing labels are passed over. */
export function entropy(labels: Iterable<Label | null | undefined>): number {
  if (typeof labels !== 'object' || !labels?.[Symbol.iterator]) {
    throw new CopseError('BAD_DATA', "entropy takes an array of labels, such as ['yes', 'no', 'yes'].");
  }
  const counts = new Map<Label, number>();
  let total = 0;
  for (const label of labels) {
    const isBlank = typeof label === 'string' && label.trim() === '';
    if (label === null || label === undefined || Number.isNaN(label) || isBlank) continue;
    if (typeof label === 'object') {
      throw new CopseError('BAD_DATA', 'entropy takes labels, not records. Pass one column of them.');
    }
    counts.set(label, (counts.get(label) ?? 0) + 1);
    total++;
  }
  return total > 0 ? information([...counts.values()]) / total : 0;
}

/**
 * Each feature's information gain about the target's classes, highest first. A numeric feature is cut at
 * its best threshold, and missing values scale the gain by the share of rows that have a value.
 */
export function rankFeatures(data: Data, given: RankOptions): FeatureGain[] {
  checkOptionNames(given, RANK_OPTIONS);
  const { options } = checkOptions({ ...given, task: 'classification' });
  return rankProblem(frameProblem(data, options), options).gains;
}

/** For a classification problem: the target's entropy, and the features' gains. */
export function rankProblem(
  problem: Problem,
  options: RankOptions,
): { entropy: number; gains: FeatureGain[] } {
  const { features, node, keys } = openRoot(problem, {
    ...options,
    task: 'classification',
    algorithm: 'c45',
  });
  const scorer = new GainScorer(node, keys);
  const scores = features.map((feature) =>
    keys.isCategorical(feature)
      ? scorer.scoreCategories(feature, false)
      : (scorer.scorePlainThresholds(feature, false) ?? { feature, gain: 0, splitInfo: 0 }),
  );
  return {
    entropy: information(node.classWeights, 0, node.classCount) / node.weight,
    gains: highestGainFirst(scores.map((score) => featureGain(problem.features, score))),
  };
}
