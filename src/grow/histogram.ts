/**
 * The forest's split finder: sums a node's rows by bucket, then scans the buckets that are occupied.
 * It agrees with `sweep` wherever buckets are exact. The arrays are constants of this module, which lets
 * the compiler drop their bounds checks, and every scan leaves them zeroed.
 */
import { GAP_BUCKET } from '../encode/encoded.js';
import { type BestCut, GAPS_LEFT, GAPS_RIGHT, NO_GAPS, ONLY_GAPS } from './best-cut.js';
import type { Node } from './node.js';
import { drawsOf, ROW_MASK } from './rows.js';

export const MAX_HISTOGRAM_CLASSES = 64;

/** For each bucket: the draws of each of a pair of classes. */
const pairCounts = new Int32Array(512);
/** For each bucket: its weight, and its sum of weight times target. */
const scalarSums = new Float64Array(512);
/** For each bucket: the weight of each class in the node. */
const classSums = new Float64Array(256 * MAX_HISTOGRAM_CLASSES);
const leftClassSums = new Float64Array(MAX_HISTOGRAM_CLASSES);
/** A bit for each bucket with rows. Most nodes are tiny, and must not pay for all 256. */
const occupancy = new Int32Array(8);
const occupied = new Uint8Array(256);

/** Where a feature's buckets are: row r's is `bytes[first + r]`. */
export interface BucketColumn {
  bytes: Uint8Array;
  first: number;
  bucketCount: number;
}

function countPairs({ bytes, first }: BucketColumn, node: Node, marks: boolean): void {
  const { words, start, end } = node.rows;
  for (let at = start; at < end; at++) {
    const word = words[at];
    const bucket = bytes[(first + (word & ROW_MASK)) | 0];
    pairCounts[(bucket << 1) | (word >>> 31)] += drawsOf(word);
    if (marks) occupancy[bucket >> 5] |= 1 << bucket;
  }
}

function sumScalars({ bytes, first }: BucketColumn, node: Node, marks: boolean): void {
  const { words, start, end } = node.rows;
  const { weights, sums } = node.items();
  for (let at = start, i = 0; at < end; at++, i++) {
    const bucket = bytes[(first + (words[at] & ROW_MASK)) | 0];
    scalarSums[bucket << 1] += weights[i];
    scalarSums[(bucket << 1) | 1] += sums[i];
    if (marks) occupancy[bucket >> 5] |= 1 << bucket;
  }
}

function sumClasses({ bytes, first }: BucketColumn, node: Node): void {
  const { words, start, end } = node.rows;
  const { weights, labels } = node.items();
  const { classCount } = node;
  for (let at = start, i = 0; at < end; at++, i++) {
    const bucket = bytes[(first + (words[at] & ROW_MASK)) | 0];
    classSums[(Math.imul(bucket, classCount) + labels[i]) | 0] += weights[i];
    occupancy[bucket >> 5] |= 1 << bucket;
  }
}

function listMarked(): number {
  let count = 0;
  for (let word = 0; word < 8; word++) {
    for (let bits = occupancy[word]; bits !== 0; bits &= bits - 1) {
      occupied[count++ & 255] = (word << 5) | (31 - Math.clz32(bits & -bits));
    }
    occupancy[word] = 0;
  }
  return count;
}

const hasRows = (bucket: number, isCounted: boolean): number =>
  isCounted
    ? +((pairCounts[bucket << 1] | pairCounts[(bucket << 1) | 1]) !== 0)
    : +(scalarSums[bucket << 1] > 0);

function listUnmarked(bucketCount: number, isCounted: boolean): number {
  let count = 0;
  for (let bucket = 0; bucket < bucketCount; bucket++) {
    occupied[count & 255] = bucket;
    count += hasRows(bucket & 255, isCounted);
  }
  occupied[count & 255] = GAP_BUCKET;
  return count + hasRows(GAP_BUCKET, isCounted);
}

/** Sums the node's rows by bucket and returns how many buckets are occupied. A scan must follow. */
export function fillHistogram(column: BucketColumn, node: Node): number {
  if (!node.isScalar) {
    sumClasses(column, node);
    return listMarked();
  }
  const marks = node.count < column.bucketCount;
  if (node.isCounted) countPairs(column, node, marks);
  else sumScalars(column, node, marks);
  return marks ? listMarked() : listUnmarked(column.bucketCount, node.isCounted);
}

/** The occupied buckets, ascending. */
export function occupiedBucket(position: number): number {
  return occupied[position];
}

function scanScalars(node: Node, known: number, hasGaps: boolean, best: BestCut): void {
  const { weight, mean, isCounted } = node;
  const least = best.minDraws > 1 ? best.minDraws : Number.MIN_VALUE;
  const gapWeight = pairCounts[2 * GAP_BUCKET] + pairCounts[2 * GAP_BUCKET + 1] + scalarSums[2 * GAP_BUCKET];
  const gapExcess = pairCounts[2 * GAP_BUCKET + 1] + scalarSums[2 * GAP_BUCKET + 1] - gapWeight * mean;
  // A cut gains excess² · weight / (left · right), where excess is the left's sum above the node's mean.
  let bar = best.bar / weight;
  let left = 0;
  let excess = 0;
  let previous = ONLY_GAPS;
  for (let position = 0; position < known; position++) {
    const bucket = occupied[position & 255];
    const right = weight - left;
    if (excess * excess > bar * (left * right) && left >= least && right >= least) {
      const gain = (excess * excess * weight) / (left * right);
      best.accept(gain, previous, bucket, hasGaps ? GAPS_RIGHT : NO_GAPS, left);
      bar = best.bar / weight;
    }
    if (hasGaps) {
      const squared = (excess + gapExcess) * (excess + gapExcess);
      const product = (left + gapWeight) * (right - gapWeight);
      if (squared > bar * product && left + gapWeight >= least && right - gapWeight >= least) {
        best.accept((squared * weight) / product, previous, bucket, GAPS_LEFT, left + gapWeight);
        bar = best.bar / weight;
      }
    }
    const at = bucket << 1;
    const bucketWeight = isCounted ? (pairCounts[at] + pairCounts[at | 1]) | 0 : scalarSums[at];
    left += bucketWeight;
    excess += (isCounted ? pairCounts[at | 1] : scalarSums[at | 1]) - bucketWeight * mean;
    if (isCounted) pairCounts[at] = pairCounts[at | 1] = 0;
    else scalarSums[at] = scalarSums[at | 1] = 0;
    previous = bucket;
  }
  if (!hasGaps) return;
  pairCounts[2 * GAP_BUCKET] = pairCounts[2 * GAP_BUCKET + 1] = 0;
  scalarSums[2 * GAP_BUCKET] = scalarSums[2 * GAP_BUCKET + 1] = 0;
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
  if (node.isScalar) scanScalars(node, known, hasGaps, best);
  else {
    scanClasses(node, known, hasGaps ? GAPS_RIGHT : NO_GAPS, best);
    if (hasGaps) scanClasses(node, known, GAPS_LEFT, best);
  }
  return known;
}
