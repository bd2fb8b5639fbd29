/** What histogram.ts and bucket-scan.ts do for scalar nodes, for nodes of three classes or more. */
import { GAP_BUCKET } from '../encode/encoded.js';
import { type BestCut, GAPS_LEFT, GAPS_RIGHT, ONLY_GAPS } from './best-cut.js';
import type { Node } from './node.js';
import { drawsOf, ROW_MASK } from './rows.js';
import { workspace } from './workspace.js';

export const MAX_HISTOGRAM_CLASSES = 64;
const MARKS = new ArrayBuffer(256);

export const histogram = {
  /** For each bucket, the weight of each class in the node. The last scan leaves it zeroed. */
  classSums: new Float64Array(256 * MAX_HISTOGRAM_CLASSES),
  /** The same where weights are counts of draws, which add up faster. */
  classCounts: new Int32Array(256 * MAX_HISTOGRAM_CLASSES),
  leftSums: new Float64Array(MAX_HISTOGRAM_CLASSES),
  totals: new Float64Array(MAX_HISTOGRAM_CLASSES),
  /** A byte for each bucket, which is 1 if it has rows; as words, so that four empty ones are passed at once. */
  hasRows: new Uint8Array(MARKS),
  haveRows: new Int32Array(MARKS),
} as const;

function countClasses(first: number, stride: number, start: number, count: number, classCount: number): void {
  const { classCounts, hasRows } = histogram;
  const { words, buckets, labels } = workspace;
  const last = count - 1;
  let i = 0;
  // Two rows a turn, so that the second need not wait for the first. An odd last row is paired with no draws.
  do {
    const j = (i + +(i < last)) | 0;
    const word = words[(start + i) | 0];
    const next = words[(start + j) | 0];
    const bucket = buckets[(first + Math.imul(word & ROW_MASK, stride)) | 0];
    const nextBucket = buckets[(first + Math.imul(next & ROW_MASK, stride)) | 0];
    const at = (Math.imul(bucket, classCount) + labels[i]) | 0;
    const nextAt = (Math.imul(nextBucket, classCount) + labels[j]) | 0;
    classCounts[at] += drawsOf(word);
    classCounts[nextAt] += drawsOf(next) & (i - j);
    hasRows[bucket] = hasRows[nextBucket] = 1;
    i = (i + 2) | 0;
  } while (i < count);
}

function sumClasses(first: number, stride: number, start: number, count: number, classCount: number): void {
  const { classSums, hasRows } = histogram;
  const { words, buckets, weights, labels } = workspace;
  let i = 0;
  do {
    const bucket = buckets[(first + Math.imul(words[(start + i) | 0] & ROW_MASK, stride)) | 0];
    classSums[(Math.imul(bucket, classCount) + labels[i]) | 0] += weights[i];
    hasRows[bucket] = 1;
  } while (++i < count);
}

/** Sums the node's classes by bucket, lists the buckets that have rows, and returns their count. */
export function listClassBuckets(node: Node, feature: number, bucketCount: number): number {
  const { start, count: rowCount, classCount, rowStride } = node;
  if (node.isCounted) countClasses(node.firstCellOf(feature), rowStride, start, rowCount, classCount);
  else sumClasses(node.firstCellOf(feature), rowStride, start, rowCount, classCount);
  return listMarkedBuckets(bucketCount);
}

/** Lists the buckets marked in `hasRows`, clears the marks, and returns the count. */
export function listMarkedBuckets(bucketCount: number): number {
  const { hasRows, haveRows } = histogram;
  const { listedBuckets } = workspace;
  const hasGaps = hasRows[GAP_BUCKET];
  hasRows[GAP_BUCKET] = 0;
  let count = 0;
  for (let bucket = 0; bucket < bucketCount; bucket += 4) {
    const four = haveRows[bucket >> 2];
    if (four === 0) continue;
    haveRows[bucket >> 2] = 0;
    listedBuckets[count] = bucket;
    count = (count + (four & 1)) | 0;
    listedBuckets[count] = bucket + 1;
    count = (count + ((four >> 8) & 1)) | 0;
    listedBuckets[count] = bucket + 2;
    count = (count + ((four >> 16) & 1)) | 0;
    listedBuckets[count] = bucket + 3;
    count = (count + (four >> 24)) | 0;
  }
  listedBuckets[count] = GAP_BUCKET;
  return count + hasGaps;
}

/** Tries a cut after each of the first `known` buckets. With gaps, GAPS_RIGHT must be tried first. */
export function scanClassBuckets(node: Node, known: number, gaps: number, best: BestCut): void {
  const { classSums, classCounts, leftSums, totals } = histogram;
  const { listedBuckets } = workspace;
  const { weight, classCount, classWeights, isCounted } = node;
  const { leastWeight } = best;
  const purity = weight - 2 * node.impurity;
  const clears = gaps !== GAPS_RIGHT;
  for (let k = 0; k < classCount; k++) {
    leftSums[k] = 0;
    totals[k] = classWeights[k];
  }
  // With the gaps on the left, their bucket is the first to move there.
  for (let position = gaps === GAPS_LEFT ? -1 : 0; position < known; position++) {
    const bucket = position < 0 ? GAP_BUCKET : listedBuckets[position];
    let left = 0;
    let leftSquares = 0;
    let rightSquares = 0;
    let at = Math.imul(bucket, classCount);
    let k = 0;
    do {
      let sum = leftSums[k];
      if (isCounted === true) {
        sum += classCounts[at];
        if (clears) classCounts[at] = 0;
      } else {
        sum += classSums[at];
        if (clears) classSums[at] = 0;
      }
      const rest = totals[k] - sum;
      leftSums[k] = sum;
      left += sum;
      leftSquares += sum * sum;
      rightSquares += rest * rest;
      at = (at + 1) | 0;
    } while (++k < classCount);
    const gain = (leftSquares / left + rightSquares / (weight - left) - purity) / 2;
    if (gain > best.bar && position + 1 < known && left >= leastWeight && weight - left >= leastWeight) {
      best.accept(gain, position < 0 ? ONLY_GAPS : bucket, listedBuckets[position + 1], gaps, left);
    }
  }
}
