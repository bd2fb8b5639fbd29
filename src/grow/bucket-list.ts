/** Lists the buckets that have rows, in the workspace's `listed` arrays, and leaves the histogram empty. */
import { GAP_BUCKET } from '../encode/encoded.js';
import { sumRanks } from './histogram.js';
import type { Node } from './node.js';
import { FIRST_RANK_SLOT, LANE_SLOTS, workspace } from './workspace.js';

/** A histogram of ranks takes a step for each 1,024 levels, which does not pay with fewer rows than this share. */
export const LEAST_ROWS_PER_LEVEL = 2 ** -14;

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** Returns 1 if the bucket had rows. */
const drain = (firstSlot: number, bucket: number, position: number, isCounted: boolean): number => {
  const { listedBuckets, listedWeights, listedSums, pairCounts, scalarSums } = workspace;
  const at = (firstSlot + bucket) << 1;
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
};

/** `touched` has a bit for each word of `occupancy`, from `firstWord` on, that is not zero. */
export function listMarked(
  slotOfFirstBucket: number,
  wordOfFirstBit: number,
  touched: number,
  listed: number,
  isCounted: boolean,
): number {
  const { occupancy } = workspace;
  const firstSlot = slotOfFirstBucket | 0;
  const firstWord = wordOfFirstBit | 0;
  let count = listed | 0;
  let left = touched | 0;
  do {
    const word = (firstWord + lowestBit(left)) | 0;
    const firstBucket = ((word << 5) - firstSlot) | 0;
    let bits = occupancy[word];
    occupancy[word] = 0;
    do {
      drain(firstSlot, firstBucket | lowestBit(bits), count, isCounted);
      count = (count + 1) | 0;
      bits &= bits - 1;
    } while (bits !== 0);
    left &= left - 1;
  } while (left !== 0);
  return count;
}

export function listAll(lane: number, bucketCount: number, isCounted: boolean): number {
  const firstSlot = Math.imul(lane & 3, LANE_SLOTS);
  const end = bucketCount | 0;
  let count = 0;
  let bucket = 0;
  do count = (count + drain(firstSlot, bucket & 255, count, isCounted)) | 0;
  while (++bucket < end);
  return count + drain(firstSlot, GAP_BUCKET, count, isCounted);
}

/** Sums and lists one feature with a bucket for each rank. All but the gaps' lie from `lowest` to `highest`. */
export function listRanks(
  node: Node,
  ranks: Int32Array,
  lowest: number,
  highest: number,
  gapRank: number,
): number {
  const { touchedWords } = workspace;
  sumRanks(node, ranks);
  const last = (FIRST_RANK_SLOT + highest) >> 10;
  const gaps = (FIRST_RANK_SLOT + gapRank) >> 10;
  let listed = 0;
  for (let at = (FIRST_RANK_SLOT + lowest) >> 10; at <= gaps; at = at === last && at < gaps ? gaps : at + 1) {
    if (touchedWords[at] === 0) continue;
    listed = listMarked(FIRST_RANK_SLOT, at << 5, touchedWords[at], listed, node.isCounted);
    touchedWords[at] = 0;
  }
  return listed;
}
