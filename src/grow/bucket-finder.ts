/** Searches a feature by histogram. */
import { type EncodedFeature, GAP_BUCKET } from '../encode/encoded.js';
import { type BestCut, GAPS_LEFT, GAPS_RIGHT, NO_GAPS } from './best-cut.js';
import { orderBucketsByMean, poolLightBuckets, scanBuckets } from './bucket-scan.js';
import { listClassBuckets, scanClassBuckets } from './class-histogram.js';
import { listBuckets, listRanks } from './histogram.js';
import type { Node } from './node.js';
import { SPENT, VARIES } from './splitter.js';
import { FEW_CATEGORIES } from './subset.js';
import { workspace } from './workspace.js';

/** Besides SPENT and VARIES: the buckets were too coarse for the node, and its values remain to be searched. */
export const TOO_COARSE = -1;

/** A node whose rows lie within this many buckets is searched by its exact values. */
const NARROW_SPAN = 4;
const POOL = -2;

/** Offers `best` every cut between the listed buckets, and returns how many of them are not the gaps'. */
function scanListed(node: Node, count: number, gapBucket: number, best: BestCut): number {
  const known = count - +(workspace.listedBuckets[count - 1] === gapBucket);
  for (let gaps = known < count ? GAPS_RIGHT : NO_GAPS; ; gaps = GAPS_LEFT) {
    if (node.isScalar) scanBuckets(node, known, gaps, best);
    else scanClassBuckets(node, known, gaps, best);
    if (gaps !== GAPS_RIGHT) return known;
  }
}

export function searchBuckets(node: Node, feature: number, encoded: EncodedFeature, best: BestCut): number {
  const { listedBuckets } = workspace;
  const { bucketCount, bucketStarts } = encoded;
  const count = node.isScalar
    ? listBuckets(node, feature, bucketCount)
    : listClassBuckets(node, feature, bucketCount);
  const known = scanListed(node, count, GAP_BUCKET, best);
  if (bucketStarts !== null && known > 0 && known <= NARROW_SPAN && count < node.count) {
    const span = listedBuckets[known - 1] - listedBuckets[0] + 1;
    const lowest = bucketStarts[listedBuckets[0]];
    const highest = bucketStarts[listedBuckets[0] + span] - 1;
    if (span <= NARROW_SPAN && highest - lowest >= span) {
      return node.isScalar ? searchRanks(node, encoded, lowest, highest, best) : TOO_COARSE;
    }
  }
  return count > 1 ? VARIES : SPENT;
}

/** Every threshold of a feature with more values than buckets, in a scalar node that lies within these ranks. */
export function searchRanks(
  node: Node,
  { ranks, levelCount, values }: EncodedFeature,
  lowest: number,
  highest: number,
  best: BestCut,
): number {
  const { version } = best;
  const count = listRanks(node, ranks as Int32Array, lowest, highest, levelCount);
  scanListed(node, count, levelCount, best);
  if (best.version !== version) best.placeBetween(values, best.low, best.high);
  return count > 1 ? VARIES : SPENT;
}

/** What SubsetFinder does, for a scalar node whose weights are counts of rows wherever they are pooled. */
export function searchCategories(
  node: Node,
  feature: number,
  { ranks, levelCount }: EncodedFeature,
  poolsBelow: number,
  best: BestCut,
): number {
  const { listedBuckets } = workspace;
  let count =
    ranks === null
      ? listBuckets(node, feature, levelCount)
      : listRanks(node, ranks, 0, levelCount, levelCount);
  if (levelCount > FEW_CATEGORIES) {
    count = poolLightBuckets(count, poolsBelow, ranks === null ? GAP_BUCKET : levelCount, POOL);
  }
  const { version } = best;
  orderBucketsByMean(count);
  scanBuckets(node, count, NO_GAPS, best);
  if (best.version !== version) {
    const subset = best.placeAsSubset();
    for (let position = 0, side = 0; position < count; position++) {
      const bucket = listedBuckets[position];
      if (bucket === best.high) side = 1;
      if (bucket === POOL) subset.poolSide = side;
      else subset.add(bucket, side);
    }
  }
  return count > 1 ? VARIES : SPENT;
}
