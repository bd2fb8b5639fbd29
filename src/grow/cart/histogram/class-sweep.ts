/**
 * A class histogram takes a step for each class in each bucket. Where most of those would be empty, it is
 * quicker to order the rows by bucket and update the Gini sums row by row, as GiniSides does.
 */

import type { Node } from '../../node.js';
import { MAX_CLASSES } from '../../recipe.js';
import { drawsOf, MAX_DRAWS, ROW_MASK } from '../../rows/rows.js';
import { LANE_SLOTS, workspace } from '../../rows/workspace.js';
import { type BestCut, NO_GAPS } from '../best-cut.js';
import { histogram, listClassBuckets, SPARE_LANE } from './class-histogram.js';

/** An entry is a row's bucket, its class's position in the node, and its draws. */
const BUCKET_SHIFT = 20;
const LABEL_SHIFT = 5;
const LABEL_MASK = (1 << (BUCKET_SHIFT - LABEL_SHIFT)) - 1;

const scratch = {
  /** Zero between uses. */
  places: new Int32Array(256),
  leftSums: new Float64Array(MAX_CLASSES),
  totals: new Float64Array(MAX_CLASSES),
} as const;

function gatherEntries(node: Node, feature: number): void {
  const { words, buckets, labels, keys: entries } = workspace;
  const { places } = scratch;
  const { hasRows } = histogram;
  const first = node.firstCellOf(feature);
  const stride = node.rowStride | 0;
  const start = node.start | 0;
  const count = node.count | 0;
  let i = 0;
  do {
    const word = words[(start + i) | 0];
    const bucket = buckets[(first + Math.imul(word & ROW_MASK, stride)) | 0];
    entries[i] = (bucket << BUCKET_SHIFT) | (labels[i] << LABEL_SHIFT) | drawsOf(word);
  } while (++i < count);
  // In a loop of its own, so that the reads above, which may miss the cache, need not wait for these writes.
  i = 0;
  do {
    const bucket = entries[i] >> BUCKET_SHIFT;
    places[bucket]++;
    hasRows[SPARE_LANE * LANE_SLOTS + bucket] = 1;
  } while (++i < count);
}

function orderEntries(count: number, listed: number): void {
  const { keys: entries, byKey: ordered, listedBuckets } = workspace;
  const { places } = scratch;
  for (let position = 0, place = 0; position < listed; position++) {
    const size = places[listedBuckets[position]];
    places[listedBuckets[position]] = place;
    place = (place + size) | 0;
  }
  let i = 0;
  do ordered[places[entries[i] >> BUCKET_SHIFT]++] = entries[i];
  while (++i < count);
  for (let position = 0; position < listed; position++) places[listedBuckets[position]] = 0;
}

function scanEntries(node: Node, best: BestCut): void {
  const { byKey: ordered } = workspace;
  const { leftSums, totals } = scratch;
  const { weight, classCount, classWeights, count } = node;
  const { leastWeight } = best;
  let rightSquares = 0;
  for (let k = 0; k < classCount; k++) {
    leftSums[k] = 0;
    totals[k] = classWeights[k];
    rightSquares += totals[k] * totals[k];
  }
  const purity = rightSquares / weight;
  let bar = 2 * best.bar + purity;
  let leftSquares = 0;
  let left = 0;
  let i = 0;
  do {
    const entry = ordered[i];
    const label = (entry >> LABEL_SHIFT) & LABEL_MASK;
    const draws = entry & MAX_DRAWS;
    const before = leftSums[label];
    const growth = draws * (before + before + draws);
    leftSums[label] = before + draws;
    leftSquares += growth;
    rightSquares += growth - 2 * draws * totals[label];
    left += draws;
    const right = weight - left;
    if (!(leftSquares * right + rightSquares * left > bar * (left * right))) continue;
    const low = entry >> BUCKET_SHIFT;
    const high = ordered[i + 1] >> BUCKET_SHIFT;
    if (low === high || left < leastWeight || right < leastWeight) continue;
    best.accept((leftSquares / left + rightSquares / right - purity) / 2, low, high, NO_GAPS, left);
    bar = 2 * best.bar + purity;
  } while (++i < count - 1);
}

/** For a counted node and a feature without gaps. Lists the buckets with rows, and returns their count. */
export function sweepClassBuckets(node: Node, feature: number, bucketCount: number, best: BestCut): number {
  gatherEntries(node, feature);
  const listed = listClassBuckets(SPARE_LANE, bucketCount);
  orderEntries(node.count, listed);
  if (listed > 1) scanEntries(node, best);
  return listed;
}
