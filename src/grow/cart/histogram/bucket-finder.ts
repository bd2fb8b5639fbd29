/** Searches a feature by histogram. */
import { type EncodedFeature, GAP_BUCKET } from '../../../encode/encoded.js';
import type { Node } from '../../node.js';
import { drawsOf, ROW_MASK } from '../../rows/rows.js';
import { workspace } from '../../rows/workspace.js';
import { type BestCut, GAPS_LEFT, GAPS_RIGHT, NO_GAPS } from '../best-cut.js';
import { FEW_CATEGORIES } from '../subset.js';
import { listRanks } from './bucket-list.js';
import { orderBucketsByMean, poolLightBuckets, scanBuckets } from './bucket-scan.js';
import { countClasses, MAX_HISTOGRAM_CLASSES, scanClassBuckets, sumClasses } from './class-histogram.js';
import { sweepClassBuckets } from './class-sweep.js';
import { countAndMarkPairs, countPairs, sumAndMarkScalars, sumScalars } from './sum-rows.js';

/** A search ends in one of these. The feature can split neither this node nor any below it. */
export const SPENT = 0;
export const VARIES = 1;
/** Buckets do not suit the node, and its values remain to be searched. */
export const UNSEARCHED = -1;

/** A node whose rows lie within this many buckets is searched by its exact values. */
const NARROW_SPAN = 4;
const POOL = -2;
/** With more cells of a class histogram for each row, class-sweep.ts is quicker, and then the general search. */
const CELLS_WORTH_ORDERING = 4;
const CELLS_WORTH_SORTING = 12;

/** Whether a numeric feature gets a lane of the histogram in this node. */
export function fitsClassHistogram(node: Node, { bucketCount, hasGaps }: EncodedFeature): boolean {
  const { classCount, count } = node;
  const cellsPerRow =
    node.isCounted === true && hasGaps === false ? CELLS_WORTH_ORDERING : CELLS_WORTH_SORTING;
  return (
    classCount <= MAX_HISTOGRAM_CLASSES && classCount * Math.min(count, bucketCount) <= cellsPerRow * count
  );
}

/** Sums the node's rows in the lanes. Returns the marks that `listLane` needs: 0 if no slots were marked. */
export function sumLanes(node: Node, laneCount: number, mostBuckets: number): number {
  if (node.isScalar === false) {
    if (node.isCounted === true) countClasses(node, laneCount);
    else for (let lane = 0; lane < laneCount; lane++) sumClasses(node, lane);
  } else if (node.count < mostBuckets >> 1) {
    // Most nodes are small, and must not pay for all of the buckets.
    return node.isCounted === true ? countAndMarkPairs(node, laneCount) : sumAndMarkScalars(node, laneCount);
  } else if (node.isCounted === true) countPairs(node, laneCount);
  else sumScalars(node, laneCount);
  return 0;
}

/** Offers `best` every cut between the listed buckets, which end with the gaps' if `hasGaps`. */
function scanListed(node: Node, lane: number, known: number, hasGaps: boolean, best: BestCut): void {
  for (let gaps = hasGaps ? GAPS_RIGHT : NO_GAPS; ; gaps = GAPS_LEFT) {
    if (node.isScalar === true) scanBuckets(node, known, gaps, best);
    else scanClassBuckets(node, lane, known, gaps, best);
    if (gaps !== GAPS_RIGHT) return;
  }
}

/** A third of a regression tree's splits are of two rows, which any feature that tells them apart splits best. */
export function partsTwoRows(node: Node, feature: number, best: BestCut): boolean {
  const { words, buckets, weights } = workspace;
  const { start, rowStride } = node;
  const first = node.firstCellOf(feature);
  const one = buckets[first + Math.imul(words[start] & ROW_MASK, rowStride)];
  const other = buckets[first + Math.imul(words[start + 1] & ROW_MASK, rowStride)];
  if (one === other || one === GAP_BUCKET || other === GAP_BUCKET || best.minDraws > 1) return false;
  // Which row is the lower is a toss-up, so a mask orders them where a branch would mispredict.
  const lower = (other - one) >>> 31;
  const word = words[start + lower];
  const swap = (one ^ other) & -lower;
  const low = one ^ swap;
  const high = other ^ swap;
  const draws = drawsOf(word);
  if (node.isCounted === true) best.accept(node.impurity, low, high, NO_GAPS, draws, draws & (word >> 31));
  else best.accept(node.impurity, low, high, NO_GAPS, weights[lower]);
  return true;
}

/** What remains to be done once `count` buckets have been scanned, of which `known` are not the gaps'. */
function refine(node: Node, encoded: EncodedFeature, count: number, known: number, best: BestCut): number {
  const { listedBuckets } = workspace;
  const { bucketStarts } = encoded;
  if (bucketStarts !== null && known > 0) {
    const span = listedBuckets[known - 1] - listedBuckets[0] + 1;
    const lowest = bucketStarts[listedBuckets[0]];
    const highest = bucketStarts[listedBuckets[0] + span] - 1;
    if (span <= NARROW_SPAN && highest - lowest >= span) {
      return node.isScalar ? searchRanks(node, encoded, lowest, highest, best) : UNSEARCHED;
    }
  }
  return count > 1 ? VARIES : SPENT;
}

/** A numeric feature whose `count` buckets have been listed from `lane`. */
export function searchListed(
  node: Node,
  encoded: EncodedFeature,
  lane: number,
  count: number,
  best: BestCut,
): number {
  const { listedBuckets } = workspace;
  const hasGaps = listedBuckets[(count - 1) & 255] === GAP_BUCKET;
  const known = hasGaps ? count - 1 : count;
  if (hasGaps || node.isScalar === false) scanListed(node, lane, known, hasGaps, best);
  else if (count > 1) scanBuckets(node, count, NO_GAPS, best);
  // Buckets may hide a better cut only if all three are negative. One test of their signs mispredicts less than three.
  const spanPastNarrow = listedBuckets[(known - 1) & 255] - listedBuckets[0] - NARROW_SPAN;
  const bucketsPastRows = count - node.count;
  const bucketsPastLevels = GAP_BUCKET - encoded.levelCount;
  const mayHideCut = (spanPastNarrow & bucketsPastRows & bucketsPastLevels) < 0;
  return mayHideCut ? refine(node, encoded, count, known, best) : +(count > 1);
}

/** A numeric feature that has no lane in a node of many classes. */
export function searchByOrdering(
  node: Node,
  feature: number,
  encoded: EncodedFeature,
  best: BestCut,
): number {
  if (node.isCounted === false || encoded.hasGaps === true) return UNSEARCHED;
  const count = sweepClassBuckets(node, feature, encoded.bucketCount, best);
  return count < node.count ? refine(node, encoded, count, count, best) : VARIES;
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
  const hasGaps = workspace.listedBuckets[count - 1] === levelCount;
  scanListed(node, 0, hasGaps ? count - 1 : count, hasGaps, best);
  if (best.version !== version) best.placeBetween(values, best.low, best.high);
  return count > 1 ? VARIES : SPENT;
}

/** What SubsetFinder does, for a scalar node whose weights are counts of rows wherever they are pooled. */
export function searchCategories(
  node: Node,
  { ranks, levelCount }: EncodedFeature,
  listed: number,
  poolsBelow: number,
  best: BestCut,
): number {
  const { listedBuckets } = workspace;
  let count = listed;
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
