/** Lists the buckets that have rows, in the workspace's `listed` arrays, and leaves the histogram empty. */
import { GAP_BUCKET } from '../../../encode/encoded.js';
import type { Node } from '../../node.js';
import { FIRST_KEY_SLOT, LANE_SLOTS, workspace } from '../../rows/workspace.js';
import { listClassBuckets } from './classes.js';
import { FIRST_BIT, sumKeys } from './sum-rows.js';

/** A histogram of keys takes a step for each 1,024 levels, which does not pay with fewer rows than this share. */
export const LEAST_ROWS_PER_LEVEL = 2 ** -14;

/** A lane's marks fill this many words of `occupancy`, and so this many bits of `touched`. */
const LANE_WORDS = LANE_SLOTS >> 5;
const FIRST_LANE_BITS = -1 << (32 - LANE_WORDS);

/** Returns 1 if the bucket had rows. */
const drain = (firstSlot: number, bucket: number, position: number, isCounted: boolean): number => {
  const { listedKeys, listedWeights, listedSums, pairCounts, slotWeights, slotSums } = workspace;
  const slot = (firstSlot + bucket) | 0;
  if (isCounted === true) {
    const second = pairCounts[(slot << 1) + 1];
    const weight = (pairCounts[slot << 1] + second) | 0;
    pairCounts[slot << 1] = pairCounts[(slot << 1) + 1] = 0;
    listedKeys[position] = bucket;
    listedWeights[position] = weight;
    listedSums[position] = second;
    return (0 - weight) >>> 31;
  }
  const weight = slotWeights[slot];
  const sum = slotSums[slot];
  slotWeights[slot] = slotSums[slot] = 0;
  listedKeys[position] = bucket;
  listedWeights[position] = weight;
  listedSums[position] = sum;
  return +(weight > 0);
};

/** `touched` has a bit for each word of `occupancy`, from `firstWord` on, that is not zero. */
function listMarked(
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
  // One loop for all the words, since each loop's end is a misprediction.
  do {
    const wordBit = Math.clz32(left);
    const word = (firstWord + wordBit) | 0;
    const bit = Math.clz32(occupancy[word]);
    const rest = occupancy[word] ^ (FIRST_BIT >>> bit);
    occupancy[word] = rest;
    // The highest bit has been cleared, so only 0 turns negative.
    left ^= ((rest - 1) & FIRST_BIT) >>> wordBit;
    drain(firstSlot, (((word << 5) | bit) - firstSlot) | 0, count, isCounted);
    count = (count + 1) | 0;
  } while (left !== 0);
  return count;
}

function listAll(lane: number, bucketCount: number, isCounted: boolean): number {
  const firstSlot = Math.imul(lane & 3, LANE_SLOTS);
  const end = bucketCount | 0;
  let count = 0;
  let bucket = 0;
  do count = (count + drain(firstSlot, bucket & 255, count, isCounted)) | 0;
  while (++bucket < end);
  return count + drain(firstSlot, GAP_BUCKET, count, isCounted);
}

/** Lists a lane that `sumLanes` has filled, and returns the count. `touched` is what that returned. */
export function listLane(node: Node, lane: number, bucketCount: number, touched: number): number {
  if (touched !== 0) {
    const firstWord = Math.imul(lane, LANE_WORDS);
    return listMarked(firstWord << 5, firstWord, (touched << firstWord) & FIRST_LANE_BITS, 0, node.isCounted);
  }
  return node.isScalar === true
    ? listAll(lane, bucketCount, node.isCounted)
    : listClassBuckets(lane, bucketCount);
}

/** Sums and lists the gathered keys. All but the gaps' lie from `lowest` to `highest`. */
export function listKeys(
  node: Node,
  isCounted: boolean,
  lowest: number,
  highest: number,
  gapKey: number,
): number {
  const { touchedWords } = workspace;
  sumKeys(node, isCounted);
  const last = (FIRST_KEY_SLOT + highest) >> 10;
  const gaps = (FIRST_KEY_SLOT + gapKey) >> 10;
  let listed = 0;
  for (let at = (FIRST_KEY_SLOT + lowest) >> 10; at <= gaps; at = at === last && at < gaps ? gaps : at + 1) {
    if (touchedWords[at] === 0) continue;
    listed = listMarked(FIRST_KEY_SLOT, at << 5, touchedWords[at], listed, isCounted);
    touchedWords[at] = 0;
  }
  return listed;
}
