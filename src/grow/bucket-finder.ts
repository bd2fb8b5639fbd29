/** Searches a feature by histogram. */
import { type EncodedFeature, GAP_BUCKET } from '../encode/encoded.js';
import { type BestCut, GAPS_LEFT, GAPS_RIGHT, NO_GAPS } from './best-cut.js';
import { orderBucketsByMean, poolLightBuckets, scanBuckets } from './bucket-scan.js';
import { listClassBuckets, MAX_HISTOGRAM_CLASSES, scanClassBuckets } from './class-histogram.js';
import { sweepClassBuckets } from './class-sweep.js';
import { listBuckets, listRanks } from './histogram.js';
import type { Node } from './node.js';
import { drawsOf, ROW_MASK } from './rows.js';
import { SPENT, VARIES } from './splitter.js';
import { FEW_CATEGORIES } from './subset.js';
import { workspace } from './workspace.js';

/** Besides SPENT and VARIES: buckets do not suit the node, and its values remain to be searched. */
export const UNSEARCHED = -1;

/** A node whose rows lie within this many buckets is searched by its exact values. */
const NARROW_SPAN = 4;
const POOL = -2;
/** With more cells of a class histogram for each row, class-sweep.ts is quicker, and then the general search. */
const CELLS_WORTH_ORDERING = 4;
const CELLS_WORTH_SORTING = 12;

/** Offers `best` every cut between the listed buckets, and returns how many of them are not the gaps'. */
function scanListed(node: Node, count: number, gapBucket: number, best: BestCut): number {
  const known = count - +(workspace.listedBuckets[count - 1] === gapBucket);
  for (let gaps = known < count ? GAPS_RIGHT : NO_GAPS; ; gaps = GAPS_LEFT) {
    if (node.isScalar) scanBuckets(node, known, gaps, best);
    else scanClassBuckets(node, known, gaps, best);
    if (gaps !== GAPS_RIGHT) return known;
  }
}

/** A third of a regression tree's splits are of two rows, which any feature that tells them apart splits best. */
function partsTwoRows(node: Node, feature: number, best: BestCut): boolean {
  const { words, buckets, weights } = workspace;
  const { start, rowStride } = node;
  const first = node.firstCellOf(feature);
  const one = buckets[first + Math.imul(words[start] & ROW_MASK, rowStride)];
  const other = buckets[first + Math.imul(words[start + 1] & ROW_MASK, rowStride)];
  if (one === other || one === GAP_BUCKET || other === GAP_BUCKET || best.minDraws > 1) return false;
  const lower = (other - one) >>> 31;
  const word = words[start + lower];
  const swap = (one ^ other) & -lower;
  if (node.isCounted)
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

export function searchBuckets(node: Node, feature: number, encoded: EncodedFeature, best: BestCut): number {
  const { listedBuckets } = workspace;
  const { bucketCount, bucketStarts } = encoded;
  if (node.count === 2 && partsTwoRows(node, feature, best)) return VARIES;
  let count: number;
  let known: number;
  const cellsPerRow = node.isScalar ? 0 : (node.classCount * Math.min(node.count, bucketCount)) / node.count;
  if (cellsPerRow > CELLS_WORTH_ORDERING && node.isCounted && !encoded.hasGaps) {
    count = known = sweepClassBuckets(node, feature, bucketCount, best);
  } else {
    if (node.isScalar) count = listBuckets(node, feature, bucketCount);
    else if (cellsPerRow > CELLS_WORTH_SORTING || node.classCount > MAX_HISTOGRAM_CLASSES) return UNSEARCHED;
    else count = listClassBuckets(node, feature, bucketCount);
    known = scanListed(node, count, GAP_BUCKET, best);
  }
  if (bucketStarts !== null && known > 0 && known <= NARROW_SPAN && count < node.count) {
    const span = listedBuckets[known - 1] - listedBuckets[0] + 1;
    const lowest = bucketStarts[listedBuckets[0]];
    const highest = bucketStarts[listedBuckets[0] + span] - 1;
    if (span <= NARROW_SPAN && highest - lowest >= span) {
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
