/**
 * Sums a scalar node's rows by bucket, and lists the buckets that have rows in the workspace. Row r's
 * bucket is at `first + r * stride`.
 */
import { GAP_BUCKET } from '../encode/encoded.js';
import type { Node } from './node.js';
import { drawsOf, ROW_MASK } from './rows.js';
import { workspace } from './workspace.js';

/** A histogram of ranks takes a step for each 1,024 levels, which does not pay with fewer rows than this share. */
export const LEAST_ROWS_PER_LEVEL = 2 ** -14;

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** Lists a bucket at `position` and empties it. Returns 1 if it had rows. */
function drain(bucket: number, position: number, isCounted: boolean): number {
  const { listedBuckets, listedWeights, listedSums, pairCounts, scalarSums } = workspace;
  const at = bucket << 1;
  listedBuckets[position] = bucket;
  if (isCounted === true) {
    const weight = (pairCounts[at] + pairCounts[at + 1]) | 0;
    listedWeights[position] = weight;
    listedSums[position] = pairCounts[at + 1];
    pairCounts[at] = pairCounts[at + 1] = 0;
    return (0 - weight) >>> 31;
  }
  const weight = scalarSums[at];
  listedWeights[position] = weight;
  listedSums[position] = scalarSums[at + 1];
  scalarSums[at] = scalarSums[at + 1] = 0;
  return +(weight > 0);
}

/** `touched` has a bit for each word of `occupancy`, from `firstWord` on, that is not zero. */
function drainMarked(firstWord: number, touched: number, listed: number, isCounted: boolean): number {
  const { occupancy } = workspace;
  let count = listed | 0;
  for (let left = touched | 0; left !== 0; left &= left - 1) {
    const word = (firstWord + lowestBit(left)) | 0;
    let bits = occupancy[word];
    occupancy[word] = 0;
    do {
      drain((word << 5) | lowestBit(bits), count, isCounted);
      count = (count + 1) | 0;
      bits &= bits - 1;
    } while (bits !== 0);
  }
  return count;
}

function drainAll(bucketCount: number, isCounted: boolean): number {
  let count = 0;
  let bucket = 0;
  do count = (count + drain(bucket & 255, count, isCounted)) | 0;
  while (++bucket < bucketCount);
  return count + drain(GAP_BUCKET, count, isCounted);
}

function countPairs(first: number, stride: number, start: number, end: number): void {
  const { pairCounts, words, buckets } = workspace;
  let at = start;
  // Reads wait for earlier writes whose address is not yet known, so four rows are read before any is counted.
  if (stride === 1 && at + 3 < end) {
    const last = end - 3;
    do {
      const a = words[at];
      const b = words[(at + 1) | 0];
      const c = words[(at + 2) | 0];
      const d = words[(at + 3) | 0];
      const slotA = (buckets[(first + (a & ROW_MASK)) | 0] << 1) + (a >>> 31);
      const slotB = (buckets[(first + (b & ROW_MASK)) | 0] << 1) + (b >>> 31);
      const slotC = (buckets[(first + (c & ROW_MASK)) | 0] << 1) + (c >>> 31);
      const slotD = (buckets[(first + (d & ROW_MASK)) | 0] << 1) + (d >>> 31);
      pairCounts[slotA] += drawsOf(a);
      pairCounts[slotB] += drawsOf(b);
      pairCounts[slotC] += drawsOf(c);
      pairCounts[slotD] += drawsOf(d);
      at = (at + 4) | 0;
    } while (at < last);
  }
  if (at === end) return;
  do {
    const word = words[at];
    pairCounts[(buckets[(first + Math.imul(word & ROW_MASK, stride)) | 0] << 1) + (word >>> 31)] +=
      drawsOf(word);
  } while (++at < end);
}

function countAndMarkPairs(first: number, stride: number, start: number, end: number): number {
  const { pairCounts, occupancy, words, buckets } = workspace;
  let touched = 0;
  let at = start;
  do {
    const word = words[at];
    const bucket = buckets[(first + Math.imul(word & ROW_MASK, stride)) | 0];
    pairCounts[(bucket << 1) + (word >>> 31)] += drawsOf(word);
    occupancy[bucket >> 5] |= 1 << bucket;
    touched |= 1 << (bucket >> 5);
  } while (++at < end);
  return touched;
}

/** Two rows a turn, for the reason given in `countPairs`. */
function sumScalars(first: number, stride: number, start: number, count: number): void {
  const { scalarSums, words, buckets, weights, sums } = workspace;
  const last = count - 1;
  let i = 0;
  do {
    const j = (i + +(i < last)) | 0;
    const bucket = buckets[(first + Math.imul(words[(start + i) | 0] & ROW_MASK, stride)) | 0];
    const nextBucket = buckets[(first + Math.imul(words[(start + j) | 0] & ROW_MASK, stride)) | 0];
    scalarSums[bucket << 1] += weights[i];
    scalarSums[(bucket << 1) + 1] += sums[i];
    if (j > i) {
      scalarSums[nextBucket << 1] += weights[j];
      scalarSums[(nextBucket << 1) + 1] += sums[j];
    }
    i = (i + 2) | 0;
  } while (i < count);
}

function sumAndMarkScalars(first: number, stride: number, start: number, count: number): number {
  const { scalarSums, occupancy, words, buckets, weights, sums } = workspace;
  let touched = 0;
  let i = 0;
  do {
    const bucket = buckets[(first + Math.imul(words[(start + i) | 0] & ROW_MASK, stride)) | 0];
    scalarSums[bucket << 1] += weights[i];
    scalarSums[(bucket << 1) + 1] += sums[i];
    occupancy[bucket >> 5] |= 1 << bucket;
    touched |= 1 << (bucket >> 5);
  } while (++i < count);
  return touched;
}

/** Returns how many buckets were listed. */
export function listBuckets(node: Node, feature: number, bucketCount: number): number {
  const { start, count, isCounted, rowStride: stride } = node;
  const first = node.firstCellOf(feature);
  if (count < bucketCount) {
    const touched = isCounted
      ? countAndMarkPairs(first, stride, start, (start + count) | 0)
      : sumAndMarkScalars(first, stride, start, count);
    return drainMarked(0, touched, 0, isCounted);
  }
  if (isCounted) countPairs(first, stride, start, (start + count) | 0);
  else sumScalars(first, stride, start, count);
  return drainAll(bucketCount, isCounted);
}

/** As `listBuckets`, with a bucket for each rank. All but the gaps' lie from `lowest` to `highest`. */
export function listRanks(
  node: Node,
  ranks: Int32Array,
  lowest: number,
  highest: number,
  gapRank: number,
): number {
  const { words, weights, sums, pairCounts, scalarSums, occupancy, touchedWords } = workspace;
  const { start, count, isCounted } = node;
  let i = 0;
  do {
    const word = words[(start + i) | 0];
    const rank = ranks[word & ROW_MASK];
    if (isCounted === true) pairCounts[(rank << 1) + (word >>> 31)] += drawsOf(word);
    else {
      scalarSums[rank << 1] += weights[i];
      scalarSums[(rank << 1) + 1] += sums[i];
    }
    occupancy[rank >> 5] |= 1 << rank;
    touchedWords[rank >> 10] |= 1 << (rank >> 5);
  } while (++i < count);
  let listed = 0;
  for (
    let at = lowest >> 10;
    at <= gapRank >> 10;
    at = at === highest >> 10 ? Math.max(at + 1, gapRank >> 10) : at + 1
  ) {
    if (touchedWords[at] === 0) continue;
    listed = drainMarked(at << 5, touchedWords[at], listed, isCounted);
    touchedWords[at] = 0;
  }
  return listed;
}
