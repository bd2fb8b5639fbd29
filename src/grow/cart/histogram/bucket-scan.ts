/** Finds the best cut among the listed buckets of a scalar node. It agrees with `sweep` where they are exact. */

import type { Node } from '../../node.js';
import { workspace } from '../../rows/workspace.js';
import { type BestCut, GAPS_LEFT, ONLY_GAPS } from '../best-cut.js';

/** They are ordered by insertion, which would be slow for more. */
export const MAX_ORDERED_CATEGORIES = 1022;

const scratch = { means: new Float64Array(MAX_ORDERED_CATEGORIES + 2) } as const;

/**
 * Tries a cut before each of the first `known` buckets; the gaps, if any, are listed after them. A cut gains
 * excess² · weight / (left · right), where excess is the left's sum above what the node's mean would give it.
 */
export function scanBuckets(node: Node, known: number, gaps: number, best: BestCut): void {
  const { listedBuckets, listedWeights, listedSums } = workspace;
  const { weight, mean } = node;
  const { leastWeight } = best;
  const tolerance = best.tolerance / weight;
  let bar = best.bar / weight;
  let left = gaps === GAPS_LEFT ? listedWeights[known] : listedWeights[0];
  let sum = gaps === GAPS_LEFT ? listedSums[known] : listedSums[0];
  let found = -1;
  let foundLeft = 0;
  let foundSum = 0;
  let foundGain = 0;
  for (let position = gaps === GAPS_LEFT ? 0 : 1; position < known; position++) {
    const excess = sum - left * mean;
    const product = left * (weight - left);
    if (excess * excess > bar * product && left >= leastWeight && weight - left >= leastWeight) {
      found = position;
      foundLeft = left;
      foundSum = sum;
      foundGain = (excess * excess) / product;
      bar = foundGain + tolerance;
    }
    left += listedWeights[position];
    sum += listedSums[position];
  }
  if (found < 0) return;
  const low = found === 0 ? ONLY_GAPS : listedBuckets[found - 1];
  best.accept(foundGain * weight, low, listedBuckets[found], gaps, foundLeft, foundSum);
}

/** Merges every listed bucket lighter than `least` into one named `pool`. Returns the new count. */
export function poolLightBuckets(count: number, least: number, gapBucket: number, pool: number): number {
  const { listedBuckets, listedWeights, listedSums } = workspace;
  let kept = 0;
  let poolWeight = 0;
  let poolSum = 0;
  for (let position = 0; position < count; position++) {
    if (listedWeights[position] >= least || listedBuckets[position] === gapBucket) {
      listedBuckets[kept] = listedBuckets[position];
      listedWeights[kept] = listedWeights[position];
      listedSums[kept++] = listedSums[position];
    } else {
      poolWeight += listedWeights[position];
      poolSum += listedSums[position];
    }
  }
  listedBuckets[kept] = pool;
  listedWeights[kept] = poolWeight;
  listedSums[kept] = poolSum;
  return kept + +(kept < count);
}

export function orderBucketsByMean(count: number): void {
  const { means } = scratch;
  const { listedBuckets, listedWeights, listedSums } = workspace;
  for (let position = 0; position < count; position++) {
    const bucket = listedBuckets[position];
    const weight = listedWeights[position];
    const sum = listedSums[position];
    const mean = sum / weight;
    let at = position;
    for (; at > 0 && means[at - 1] > mean; at--) {
      means[at] = means[at - 1];
      listedBuckets[at] = listedBuckets[at - 1];
      listedWeights[at] = listedWeights[at - 1];
      listedSums[at] = listedSums[at - 1];
    }
    means[at] = mean;
    listedBuckets[at] = bucket;
    listedWeights[at] = weight;
    listedSums[at] = sum;
  }
}
