/** Searches a feature by histogram. */
import { type EncodedFeature, GAP_BUCKET } from '../encode/encoded.js';
import { type BestCut, GAPS_LEFT, GAPS_RIGHT, NO_GAPS } from './best-cut.js';
import { orderBucketsByMean, poolLightBuckets, scanBuckets } from './bucket-scan.js';
import { listAll, listMarked, listRanks } from './bucket-list.js';
import { listClassBuckets, MAX_HISTOGRAM_CLASSES, scanClassBuckets, sumClasses } from './class-histogram.js';
import { sweepClassBuckets } from './class-sweep.js';
import { countPairs, sumScalars } from './histogram.js';
import type { Node } from './node.js';
import { drawsOf, ROW_MASK } from './rows.js';
import { FEW_CATEGORIES } from './subset.js';
import { LANE_SLOTS, workspace } from './workspace.js';

/** A search ends in one of these. The feature can split neither this node nor any below it. */
export const SPENT = 0;
export const VARIES = 1;
/** Buckets do not suit the node, and its values remain to be searched. */
export const UNSEARCHED = -1;

export const NO_LANE = -1;

/** A node whose rows lie within this many buckets is searched by its exact values. */
const NARROW_SPAN = 4;
const POOL = -2;
/** With more cells of a class histogram for each row, class-sweep.ts is quicker, and then the general search. */
const CELLS_WORTH_ORDERING = 4;
const CELLS_WORTH_SORTING = 12;

/** Whether a numeric feature gets a lane of the histogram in this node. */
export function takesLane(node: Node, { bucketCount, hasGaps }: EncodedFeature): boolean {
  if (node.isScalar === true) return true;
  const { classCount, count } = node;
  const cellsPerRow = node.isCounted === true && hasGaps === false ? CELLS_WORTH_ORDERING : CELLS_WORTH_SORTING;
  return classCount <= MAX_HISTOGRAM_CLASSES && classCount * Math.min(count, bucketCount) <= cellsPerRow * count;
}

/** Sums the node's rows in the lanes. Returns the marks that `listLane` needs: 0 if no slots were marked. */
export function sumLanes(node: Node, laneCount: number, mostBuckets: number): number {
  // Most nodes are small, and must not pay for all of the buckets.
  const marks = node.count < mostBuckets;
  if (node.isScalar === true) return node.isCounted === true ? countPairs(node, laneCount, marks) : sumScalars(node, laneCount, marks);
  sumClasses(node, laneCount);
  return 0;
}

const listLane = (node: Node, lane: number, touched: number, bucketCount: number): number => {
  if (touched !== 0) {
    return listMarked(lane * LANE_SLOTS, lane << 3, (touched >> (lane << 3)) & 255, 0, node.isCounted);
  }
  return node.isScalar === true ? listAll(lane, bucketCount, node.isCounted) : listClassBuckets(lane, bucketCount);
};

/** Offers `best` every cut between the listed buckets, and returns how many of them are not the gaps'. */
const scanListed = (node: Node, lane: number, count: number, gapBucket: number, best: BestCut): number => {
  const known = count - +(workspace.listedBuckets[count - 1] === gapBucket);
  for (let gaps = known < count ? GAPS_RIGHT : NO_GAPS; ; gaps = GAPS_LEFT) {
    if (node.isScalar === true) scanBuckets(node, known, gaps, best);
    else scanClassBuckets(node, lane, known, gaps, best);
    if (gaps !== GAPS_RIGHT) return known;
  }
};

/** A third of a regression tree's splits are of two rows, which any feature that tells them apart splits best. */
export function partsTwoRows(node: Node, feature: number, best: BestCut): boolean {
  const { words, buckets, weights } = workspace;
  const { start, rowStride } = node;
  const first = node.firstCellOf(feature);
  const one = buckets[first + Math.imul(words[start] & ROW_MASK, rowStride)];
  const other = buckets[first + Math.imul(words[start + 1] & ROW_MASK, rowStride)];
  if (one === other || one === GAP_BUCKET || other === GAP_BUCKET || best.minDraws > 1) return false;
  const lower = (other - one) >>> 31;
  const word = words[start + lower];
  const swap = (one ^ other) & -lower;
  if (node.isCounted === true)
    best.accept(
      node.impurity,
      one ^ swap,
      other ^ swap,
      NO_GAPS,
      drawsOf(word),
      drawsOf(word) & (word >> 31),
    );
  else best.accept(node.impurity, one ^ swap, other ^ swap, NO_GAPS, weights[lower]);
  return true;
}

/** A numeric feature that `sumLanes` has summed in `lane`, or that has NO_LANE. */
export function searchBuckets(
  node: Node,
  feature: number,
  encoded: EncodedFeature,
  lane: number,
  touched: number,
  best: BestCut,
): number {
  const { listedBuckets } = workspace;
  const { bucketCount, bucketStarts } = encoded;
  let count: number;
  let known: number;
  if (lane !== NO_LANE) {
    count = listLane(node, lane, touched, bucketCount);
    known = scanListed(node, lane, count, GAP_BUCKET, best);
  } else if (node.isCounted && !encoded.hasGaps) {
    count = known = sweepClassBuckets(node, feature, bucketCount, best);
  } else return UNSEARCHED;
  const span = listedBuckets[(known - 1) & 255] - listedBuckets[0] + 1;
  if (+(span <= NARROW_SPAN) & +(count < node.count) & +(bucketStarts !== null) && bucketStarts !== null && known > 0) {
    const lowest = bucketStarts[listedBuckets[0]];
    const highest = bucketStarts[listedBuckets[0] + span] - 1;
    if (highest - lowest >= span) {
      return node.isScalar ? searchRanks(node, encoded, lowest, highest, best) : UNSEARCHED;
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
  scanListed(node, NO_LANE, count, levelCount, best);
  if (best.version !== version) best.placeBetween(values, best.low, best.high);
  return count > 1 ? VARIES : SPENT;
}

/** What SubsetFinder does, for a scalar node whose weights are counts of rows wherever they are pooled. */
export function searchCategories(
  node: Node,
  { ranks, levelCount }: EncodedFeature,
  lane: number,
  touched: number,
  poolsBelow: number,
  best: BestCut,
): number {
  const { listedBuckets } = workspace;
  let count =
    ranks === null
      ? listLane(node, lane, touched, levelCount)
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
