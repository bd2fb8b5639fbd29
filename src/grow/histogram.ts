/**
 * Sums a node's rows by bucket. The arrays are constants of this module (see workspace.ts), and are all
 * zero between uses. Loops read the node's words from `start` on, and row r's bucket at `first + r * stride`.
 */
import { GAP_BUCKET } from '../encode/encoded.js';
import type { Node } from './node.js';
import { drawsOf, ROW_MASK } from './rows.js';
import { workspace } from './workspace.js';

/** Categories too many for a byte are summed by rank, each in a bucket of its own. */
export const MAX_BUCKETS = 1024;
/** Up to here, keeping the list in order row by row is quicker than a histogram. */
const FEW_ROWS = 5;

const histogram = {
  /** For each bucket: the draws of each of a pair of classes; or its weight and its sum of weight times target. */
  pairCounts: new Int32Array(2 * MAX_BUCKETS),
  scalarSums: new Float64Array(2 * MAX_BUCKETS),
  /** A bit for each bucket with rows. Most nodes are small, and must not pay for every bucket. */
  occupancy: new Int32Array(MAX_BUCKETS / 32),
} as const;

export const listing = {
  /** The result: the buckets that have rows, ascending, with the weight and the sum in each. */
  listedBuckets: new Int32Array(MAX_BUCKETS + 1),
  listedWeights: new Float64Array(MAX_BUCKETS + 1),
  listedSums: new Float64Array(MAX_BUCKETS + 1),
} as const;

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** Lists a bucket at `position` and empties it. Returns 1 if it had rows. */
function drain(bucket: number, position: number, isCounted: boolean): number {
  const { listedBuckets, listedWeights, listedSums } = listing;
  const { pairCounts, scalarSums } = histogram;
  const at = bucket << 1;
  listedBuckets[position] = bucket;
  if (isCounted) {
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

/** `touched` has a bit for each word of `occupancy` that is not zero. */
function drainMarked(touched: number, isCounted: boolean): number {
  const { occupancy } = histogram;
  let count = 0;
  for (let left = touched | 0; left !== 0; left &= left - 1) {
    const word = lowestBit(left) & 31;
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
  for (let bucket = 0; bucket < bucketCount; bucket++)
    count = (count + drain(bucket & 255, count, isCounted)) | 0;
  return count + drain(GAP_BUCKET, count, isCounted);
}

function countPairs(first: number, stride: number, start: number, end: number): void {
  const { pairCounts } = histogram;
  const { words, buckets } = workspace;
  for (let at = start; at < end; at++) {
    const word = words[at];
    pairCounts[(buckets[(first + Math.imul(word & ROW_MASK, stride)) | 0] << 1) + (word >>> 31)] +=
      drawsOf(word);
  }
}

function countAndMarkPairs(first: number, stride: number, start: number, end: number): number {
  const { pairCounts, occupancy } = histogram;
  const { words, buckets } = workspace;
  let touched = 0;
  for (let at = start; at < end; at++) {
    const word = words[at];
    const bucket = buckets[(first + Math.imul(word & ROW_MASK, stride)) | 0];
    pairCounts[(bucket << 1) + (word >>> 31)] += drawsOf(word);
    occupancy[bucket >> 5] |= 1 << bucket;
    touched |= 1 << (bucket >> 5);
  }
  return touched;
}

function sumScalars(first: number, stride: number, start: number, count: number, marks: boolean): number {
  const { scalarSums, occupancy } = histogram;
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

function listByInsertion(
  first: number,
  stride: number,
  start: number,
  rowCount: number,
  isCounted: boolean,
): number {
  const { listedBuckets, listedWeights, listedSums } = listing;
  const { words, buckets, weights, sums } = workspace;
  let count = 0;
  for (let i = 0; i < rowCount; i++) {
    const word = words[(start + i) | 0];
    const bucket = buckets[(first + Math.imul(word & ROW_MASK, stride)) | 0];
    const weight = isCounted ? drawsOf(word) : weights[i];
    const sum = isCounted ? drawsOf(word) & (word >> 31) : sums[i];
    let place = 0;
    for (let at = 0; at < count; at++) place = (place + ((listedBuckets[at] - bucket) >>> 31)) | 0;
    if (place < count && listedBuckets[place] === bucket) {
      listedWeights[place] += weight;
      listedSums[place] += sum;
      continue;
    }
    for (let at = count++; at > place; at--) {
      listedBuckets[at] = listedBuckets[at - 1];
      listedWeights[at] = listedWeights[at - 1];
      listedSums[at] = listedSums[at - 1];
    }
    listedBuckets[place] = bucket;
    listedWeights[place] = weight;
    listedSums[place] = sum;
  }
  return count;
}

/** Lists the buckets of a scalar node, and returns their count. */
export function listBuckets(
  node: Node,
  first: number,
  stride: number,
  start: number,
  bucketCount: number,
): number {
  const { count, isCounted } = node;
  if (count <= FEW_ROWS) return listByInsertion(first, stride, start, count, isCounted);
  const marks = 2 * count < bucketCount;
  let touched = 0;
  if (!isCounted) touched = sumScalars(first, stride, start, count, marks);
  else if (marks) touched = countAndMarkPairs(first, stride, start, (start + count) | 0);
  else countPairs(first, stride, start, (start + count) | 0);
  return marks ? drainMarked(touched, isCounted) : drainAll(bucketCount, isCounted);
}

/** As `listBuckets`, with a bucket for each rank. */
export function listRanks({ start, count, isCounted }: Node, ranks: Int32Array): number {
  const { pairCounts, scalarSums, occupancy } = histogram;
  const { words, weights, sums } = workspace;
  let touched = 0;
  for (let i = 0; i < count; i++) {
    const word = words[(start + i) | 0];
    const rank = ranks[word & ROW_MASK] & (MAX_BUCKETS - 1);
    if (isCounted) pairCounts[(rank << 1) + (word >>> 31)] += drawsOf(word);
    else {
      scalarSums[rank << 1] += weights[i];
      scalarSums[(rank << 1) + 1] += sums[i];
    }
    occupancy[rank >> 5] |= 1 << rank;
    touched |= 1 << (rank >> 5);
  }
  return drainMarked(touched, isCounted);
}
