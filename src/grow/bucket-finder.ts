/** Searches a feature by histogram. Each function returns false if it can split neither the node nor any below. */
import { type EncodedFeature, GAP_BUCKET, RAMP_LENGTH } from '../encode/encoded.js';
import { type BestCut, GAPS_LEFT, GAPS_RIGHT, NO_GAPS } from './best-cut.js';
import { orderBucketsByMean, poolLightBuckets, scanBuckets } from './bucket-scan.js';
import { listClassBuckets, scanClassBuckets } from './class-histogram.js';
import { listBuckets, listing, listRanks, MAX_BUCKETS } from './histogram.js';
import type { Keys } from './keys.js';
import type { Node } from './node.js';
import { otherHalf } from './partition.js';
import { ROW_MASK } from './rows.js';
import { FEW_CATEGORIES } from './subset.js';
import { workspace } from './workspace.js';

/** A node whose rows lie within this many buckets has them divided anew, into finer ones. */
const NARROW_SPAN = 4;
const POOL_BUCKET = MAX_BUCKETS - 1;
/** Gaps and the pool need a bucket each. */
export const MAX_HISTOGRAM_CATEGORIES = MAX_BUCKETS - 2;

/** Offers `best` every cut between the node's buckets, and returns how many of those have rows. */
function searchBuckets(
  node: Node,
  first: number,
  stride: number,
  start: number,
  bucketCount: number,
  best: BestCut,
): number {
  const { listedBuckets } = listing;
  const { isScalar } = node;
  const count = isScalar
    ? listBuckets(node, first, stride, start, bucketCount)
    : listClassBuckets(node, first, stride, start, bucketCount);
  const hasGaps = listedBuckets[count - 1] === GAP_BUCKET;
  for (let gaps = hasGaps ? GAPS_RIGHT : NO_GAPS; ; gaps = GAPS_LEFT) {
    if (isScalar) scanBuckets(node, count - +hasGaps, gaps, best);
    else scanClassBuckets(node, count - +hasGaps, gaps, best);
    if (gaps !== GAPS_RIGHT) return count;
  }
}

export function considerBuckets(
  node: Node,
  feature: number,
  encoded: EncodedFeature,
  keys: Keys,
  best: BestCut,
): boolean {
  const { listedBuckets } = listing;
  const occupiedCount = searchBuckets(
    node,
    node.firstCellOf(feature),
    node.rowStride,
    node.start,
    encoded.bucketCount,
    best,
  );
  const known = occupiedCount - +(listedBuckets[occupiedCount - 1] === GAP_BUCKET);
  const { bucketStarts } = encoded;
  if (bucketStarts !== null && known > 0 && known <= NARROW_SPAN && known < node.count) {
    const lowest = listedBuckets[0];
    const span = listedBuckets[known - 1] - lowest + 1;
    const hasFinerLevels = span <= NARROW_SPAN && bucketStarts[lowest + span] - bucketStarts[lowest] > span;
    if (hasFinerLevels && considerFinerBuckets(node, feature, encoded, keys, best)) return true;
  }
  return occupiedCount > 1;
}

/** Spreads the node's own range of ranks over all the buckets, so resolution rises as nodes narrow. */
function considerFinerBuckets(
  node: Node,
  feature: number,
  { levelCount, values }: EncodedFeature,
  keys: Keys,
  best: BestCut,
): boolean {
  const { words, keys: ranks } = workspace;
  const { start, count } = node;
  keys.gather(feature, node);
  const { lowest, highest } = keys.range(count);
  if (lowest === highest) return false;
  let shift = 0;
  while ((highest - lowest) >> shift >= GAP_BUCKET) shift++;
  // In the idle half of the words, each row becomes a pointer into the ramp that ends the table's buckets.
  const copy = otherHalf(node);
  for (let i = 0; i < count; i++) {
    const bucket = ranks[i] < levelCount ? (ranks[i] - lowest) >> shift : GAP_BUCKET;
    words[(copy + i) | 0] = (words[(start + i) | 0] & ~ROW_MASK) | bucket;
  }
  const ramp = node.set.table.buckets.length - RAMP_LENGTH;
  const { version } = best;
  searchBuckets(node, ramp, 1, copy, ((highest - lowest) >> shift) + 1, best);
  if (best.version !== version) {
    best.placeBetween(values, lowest + ((best.low + 1) << shift) - 1, lowest + (best.high << shift));
  }
  return true;
}

/** What SubsetFinder does, for a scalar node whose weights are counts of rows wherever they are pooled. */
export function considerCategoryBuckets(
  node: Node,
  feature: number,
  { ranks, levelCount }: EncodedFeature,
  poolsBelow: number,
  best: BestCut,
): boolean {
  const { listedBuckets } = listing;
  let count =
    ranks === null
      ? listBuckets(node, node.firstCellOf(feature), node.rowStride, node.start, levelCount)
      : listRanks(node, ranks);
  if (levelCount > FEW_CATEGORIES) {
    count = poolLightBuckets(count, poolsBelow, ranks === null ? GAP_BUCKET : levelCount, POOL_BUCKET);
  }
  const { version } = best;
  orderBucketsByMean(count);
  scanBuckets(node, count, NO_GAPS, best);
  if (best.version !== version) {
    const subset = best.placeAsSubset();
    for (let position = 0, side = 0; position < count; position++) {
      const bucket = listedBuckets[position];
      if (bucket === best.high) side = 1;
      if (bucket === POOL_BUCKET) subset.poolSide = side;
      else subset.add(bucket, side);
    }
  }
  return count > 1;
}
