/**
 * The forest's split finder: sums a node's rows by bucket, then scans the buckets that are occupied.
 * It agrees with `sweep` wherever buckets are exact. The arrays are constants of this module, which lets
 * the compiler drop their bounds checks, and every scan leaves them zeroed.
 */
import { GAP_BUCKET } from '../encode/encoded.js';
import { type BestCut, GAPS_LEFT, GAPS_RIGHT, NO_GAPS, ONLY_GAPS } from './best-cut.js';
import type { Node } from './node.js';
import { drawsOf, ROW_MASK } from './rows.js';
import { workspace } from './workspace.js';

export const MAX_HISTOGRAM_CLASSES = 64;
/** Categories too many for a byte are summed by rank, each in a bucket of its own. */
export const MAX_BUCKETS = 1024;

/** For each bucket: the draws of each of a pair of classes. */
const pairCounts = new Int32Array(2 * MAX_BUCKETS);
/** For each bucket: its weight, and its sum of weight times target. */
const scalarSums = new Float64Array(2 * MAX_BUCKETS);
/** For each bucket: the weight of each class in the node. */
const classSums = new Float64Array(256 * MAX_HISTOGRAM_CLASSES);
const leftClassSums = new Float64Array(MAX_HISTOGRAM_CLASSES);
/** A bit for each bucket with rows: most nodes are tiny. Under 17 words, V8 would not fix its address. */
const occupancy = new Int32Array(32);
/** The buckets with rows, in the order in which they are scanned. */
const occupied = new Uint16Array(MAX_BUCKETS + 1);
const means = new Float64Array(MAX_BUCKETS);

/*
 * The summing loops read the node's `count` words from `start` on, and row r's bucket at `first + r * stride`.
 * Those that mark return a bit for each word of `occupancy` that they touched.
 */

function countPairs(first: number, stride: number, start: number, count: number): void {
  const { words, buckets } = workspace;
  for (let at = start, end = (start + count) | 0; at < end; at++) {
    const word = words[at];
    pairCounts[(buckets[(first + Math.imul(word & ROW_MASK, stride)) | 0] << 1) + (word >>> 31)] +=
      drawsOf(word);
  }
}

function countAndMarkPairs(first: number, stride: number, start: number, count: number): number {
  const { words, buckets } = workspace;
  let touched = 0;
  for (let at = start, end = (start + count) | 0; at < end; at++) {
    const word = words[at];
    const bucket = buckets[(first + Math.imul(word & ROW_MASK, stride)) | 0];
    pairCounts[(bucket << 1) + (word >>> 31)] += drawsOf(word);
    occupancy[bucket >> 5] |= 1 << bucket;
    touched |= 1 << (bucket >> 5);
  }
  return touched;
}

function sumScalars(first: number, stride: number, start: number, count: number, marks: boolean): number {
  const { words, buckets, weights, sums } = workspace;
  let touched = 0;
  for (let i = 0; i < count; i++) {
    const bucket = buckets[(first + Math.imul(words[(start + i) | 0] & ROW_MASK, stride)) | 0];
    scalarSums[bucket << 1] += weights[i];
    scalarSums[(bucket << 1) + 1] += sums[i];
    if (!marks) continue;
    occupancy[bucket >> 5] |= 1 << bucket;
    touched |= 1 << (bucket >> 5);
  }
  return touched;
}

function sumClasses(first: number, stride: number, start: number, count: number, classCount: number): number {
  const { words, buckets, weights, labels } = workspace;
  let touched = 0;
  for (let i = 0; i < count; i++) {
    const bucket = buckets[(first + Math.imul(words[(start + i) | 0] & ROW_MASK, stride)) | 0];
    classSums[(Math.imul(bucket, classCount) + labels[i]) | 0] += weights[i];
    occupancy[bucket >> 5] |= 1 << bucket;
    touched |= 1 << (bucket >> 5);
  }
  return touched;
}

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

function listMarked(touched: number): number {
  let count = 0;
  for (let left = touched | 0; left !== 0; left &= left - 1) {
    const word = lowestBit(left) & 7;
    let bits = occupancy[word];
    occupancy[word] = 0;
    do {
      occupied[count] = (word << 5) | lowestBit(bits);
      count = (count + 1) | 0;
      bits &= bits - 1;
    } while (bits !== 0);
  }
  return count;
}

const hasRows = (bucket: number, isCounted: boolean): number =>
  isCounted
    ? -(pairCounts[bucket << 1] | pairCounts[(bucket << 1) + 1]) >>> 31
    : +(scalarSums[bucket << 1] > 0);

function listUnmarked(bucketCount: number, isCounted: boolean): number {
  let count = 0;
  for (let bucket = 0; bucket < bucketCount; bucket++) {
    occupied[count] = bucket;
    count = (count + hasRows(bucket & 255, isCounted)) | 0;
  }
  occupied[count] = GAP_BUCKET;
  return count + hasRows(GAP_BUCKET, isCounted);
}

/** Sums the node's rows by bucket and returns how many buckets are occupied. A scan must follow. */
export function fillHistogram(
  node: Node,
  first: number,
  stride: number,
  start: number,
  bucketCount: number,
): number {
  const { count, isCounted } = node;
  if (!node.isScalar) return listMarked(sumClasses(first, stride, start, count, node.classCount));
  if (count < bucketCount) {
    return listMarked(
      isCounted
        ? countAndMarkPairs(first, stride, start, count)
        : sumScalars(first, stride, start, count, true),
    );
  }
  if (isCounted) countPairs(first, stride, start, count);
  else sumScalars(first, stride, start, count, false);
  return listUnmarked(bucketCount, isCounted);
}

/** As `fillHistogram`, for a scalar node and a bucket for each rank, but listing them as they are met. */
export function fillByRank({ start, count, isCounted }: Node, ranks: Int32Array): number {
  const { words, weights, sums } = workspace;
  let occupiedCount = 0;
  for (let i = 0; i < count; i++) {
    const word = words[(start + i) | 0];
    const rank = ranks[word & ROW_MASK] & (MAX_BUCKETS - 1);
    occupied[occupiedCount] = rank;
    occupiedCount = (occupiedCount + 1 - hasRows(rank, isCounted)) | 0;
    if (isCounted) pairCounts[(rank << 1) + (word >>> 31)] += drawsOf(word);
    else {
      scalarSums[rank << 1] += weights[i];
      scalarSums[(rank << 1) + 1] += sums[i];
    }
  }
  return occupiedCount;
}

// A node uses only one of the two arrays, so their sum serves for both.
const weightIn = (bucket: number): number =>
  ((pairCounts[bucket << 1] + pairCounts[(bucket << 1) + 1]) | 0) + scalarSums[bucket << 1];

/** Moves every bucket lighter than `least` into `pool`, which must be empty. Returns the new occupied count. */
export function poolLightBuckets(
  occupiedCount: number,
  least: number,
  gapBucket: number,
  pool: number,
): number {
  let kept = 0;
  for (let position = 0; position < occupiedCount; position++) {
    const bucket = occupied[position];
    if (weightIn(bucket) >= least || bucket === gapBucket) occupied[kept++] = bucket;
    else {
      for (let part = 0; part < 2; part++) {
        pairCounts[(pool << 1) + part] += pairCounts[(bucket << 1) + part];
        scalarSums[(pool << 1) + part] += scalarSums[(bucket << 1) + part];
        pairCounts[(bucket << 1) + part] = scalarSums[(bucket << 1) + part] = 0;
      }
    }
  }
  occupied[kept] = pool;
  return kept + +(kept < occupiedCount);
}

/** Offers `best` every cut of a scalar node's buckets in the order of their mean target, gaps included. */
export function scanByMean(node: Node, occupiedCount: number, best: BestCut): void {
  for (let position = 0; position < occupiedCount; position++) {
    const bucket = occupied[position];
    const mean = (pairCounts[(bucket << 1) + 1] + scalarSums[(bucket << 1) + 1]) / weightIn(bucket);
    let at = position;
    for (; at > 0 && means[at - 1] > mean; at--) {
      means[at] = means[at - 1];
      occupied[at] = occupied[at - 1];
    }
    means[at] = mean;
    occupied[at] = bucket;
  }
  scanScalars(node, occupiedCount, NO_GAPS, best);
}

export function occupiedBucket(position: number): number {
  return occupied[position];
}

/**
 * A cut gains excess² · weight / (left · right), where excess is the left's sum above what the node's
 * mean would give it. `left` and `sum` start with the gaps, if those are on the left.
 */
function scanScalars(node: Node, known: number, gaps: number, best: BestCut): void {
  const { weight, mean, isCounted } = node;
  const least = best.minDraws > 1 ? best.minDraws : Number.MIN_VALUE;
  const clears = gaps !== GAPS_RIGHT;
  let bar = best.bar / weight;
  let left = 0;
  let sum = 0;
  for (let position = gaps === GAPS_LEFT ? -1 : 0; position < known; position++) {
    const at = (position < 0 ? GAP_BUCKET : occupied[position]) << 1;
    if (isCounted) {
      left += (pairCounts[at] + pairCounts[at + 1]) | 0;
      sum += pairCounts[at + 1];
      if (clears) pairCounts[at] = pairCounts[at + 1] = 0;
    } else {
      left += scalarSums[at];
      sum += scalarSums[at + 1];
      if (clears) scalarSums[at] = scalarSums[at + 1] = 0;
    }
    const excess = sum - left * mean;
    const product = left * (weight - left);
    if (excess * excess > bar * product && position + 1 < known && left >= least && weight - left >= least) {
      const gain = (excess * excess * weight) / product;
      best.accept(gain, position < 0 ? ONLY_GAPS : at >> 1, occupied[position + 1], gaps, left, sum);
      bar = best.bar / weight;
    }
  }
}

function scanClasses(node: Node, known: number, gaps: number, best: BestCut): void {
  const { weight, classCount, classWeights } = node;
  const least = best.minDraws > 1 ? best.minDraws : Number.MIN_VALUE;
  const purity = weight - 2 * node.impurity;
  const clears = gaps !== GAPS_RIGHT;
  for (let k = 0; k < classCount; k++) leftClassSums[k] = 0;
  // With the gaps on the left, their bucket is the first to move there.
  for (let position = gaps === GAPS_LEFT ? -1 : 0; position < known; position++) {
    const bucket = position < 0 ? GAP_BUCKET : occupied[position & 255];
    const first = Math.imul(bucket, classCount);
    let left = 0;
    let leftSquares = 0;
    let rightSquares = 0;
    for (let k = 0; k < classCount; k++) {
      const sum = leftClassSums[k] + classSums[first + k];
      const rest = classWeights[k] - sum;
      if (clears) classSums[first + k] = 0;
      leftClassSums[k] = sum;
      left += sum;
      leftSquares += sum * sum;
      rightSquares += rest * rest;
    }
    const gain = (leftSquares / left + rightSquares / (weight - left) - purity) / 2;
    if (gain > best.bar && position + 1 < known && left >= least && weight - left >= least) {
      best.accept(gain, position < 0 ? ONLY_GAPS : bucket, occupied[position + 1], gaps, left);
    }
  }
}

/** Offers `best` every cut between occupied buckets. Returns how many of them are not the gaps' bucket. */
export function scanHistogram(node: Node, occupiedCount: number, best: BestCut): number {
  const hasGaps = occupied[(occupiedCount - 1) & 255] === GAP_BUCKET;
  const known = occupiedCount - +hasGaps;
  const scan = node.isScalar ? scanScalars : scanClasses;
  if (hasGaps) scan(node, known, GAPS_RIGHT, best);
  scan(node, known, hasGaps ? GAPS_LEFT : NO_GAPS, best);
  return known;
}
