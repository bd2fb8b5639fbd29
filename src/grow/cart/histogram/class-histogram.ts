/** What histogram.ts and bucket-scan.ts do for scalar nodes, for nodes of three classes or more. */
import { GAP_BUCKET } from '../../../encode/encoded.js';
import { BATCH_SIZE } from '../../feature-draw.js';
import type { Node } from '../../node.js';
import { drawsOf, ROW_MASK } from '../../rows/rows.js';
import { FIRST_RANK_SLOT, LANE_SLOTS, workspace } from '../../rows/workspace.js';
import { type BestCut, GAPS_LEFT, GAPS_RIGHT, ONLY_GAPS } from '../best-cut.js';
import { lanes } from './sum-rows.js';

export const MAX_HISTOGRAM_CLASSES = 64;
/** Its marks are for a feature that is searched outside the batch's pass. */
export const SPARE_LANE = BATCH_SIZE;
const MARKS = new ArrayBuffer((SPARE_LANE + 1) * LANE_SLOTS);

export const histogram = {
  /** For each slot, the weight of each class in the node. The last scan leaves it zeroed. */
  classSums: new Float64Array(FIRST_RANK_SLOT * MAX_HISTOGRAM_CLASSES),
  /** The same where weights are counts of draws, which add up faster. */
  classCounts: new Int32Array(FIRST_RANK_SLOT * MAX_HISTOGRAM_CLASSES),
  leftSums: new Float64Array(MAX_HISTOGRAM_CLASSES),
  totals: new Float64Array(MAX_HISTOGRAM_CLASSES),
  /** A byte for each slot, which is 1 if it has rows; as words, so that four empty ones are passed at once. */
  hasRows: new Uint8Array(MARKS),
  haveRows: new Int32Array(MARKS),
} as const;

export function countClasses(node: Node, laneCount: number): void {
  const { classCounts, hasRows } = histogram;
  const { words, buckets, labels } = workspace;
  const { firstCells } = lanes;
  const firstA = firstCells[0];
  const firstB = firstCells[1];
  const firstC = firstCells[2];
  const firstD = firstCells[3];
  const used = laneCount | 0;
  const stride = node.rowStride | 0;
  const width = node.classCount | 0;
  const start = node.start | 0;
  const count = node.count | 0;
  let i = 0;
  do {
    const word = words[(start + i) | 0];
    const row = Math.imul(word & ROW_MASK, stride);
    const label = labels[i];
    const draws = drawsOf(word);
    const a = buckets[(firstA + row) | 0];
    hasRows[a] = 1;
    classCounts[(Math.imul(a, width) + label) | 0] += draws;
    if (used === 1) continue;
    const b = buckets[(firstB + row) | 0] + LANE_SLOTS;
    hasRows[b] = 1;
    classCounts[(Math.imul(b, width) + label) | 0] += draws;
    if (used === 2) continue;
    const c = buckets[(firstC + row) | 0] + 2 * LANE_SLOTS;
    hasRows[c] = 1;
    classCounts[(Math.imul(c, width) + label) | 0] += draws;
    if (used === 3) continue;
    const d = buckets[(firstD + row) | 0] + 3 * LANE_SLOTS;
    hasRows[d] = 1;
    classCounts[(Math.imul(d, width) + label) | 0] += draws;
  } while (++i < count);
}

/** One lane of a node with weights. */
export function sumClasses(node: Node, lane: number): void {
  const { classSums, hasRows } = histogram;
  const { words, buckets, labels, weights } = workspace;
  const first = lanes.firstCells[lane];
  const firstSlot = Math.imul(lane, LANE_SLOTS);
  const stride = node.rowStride | 0;
  const width = node.classCount | 0;
  const start = node.start | 0;
  const count = node.count | 0;
  let i = 0;
  do {
    const slot =
      (firstSlot + buckets[(first + Math.imul(words[(start + i) | 0] & ROW_MASK, stride)) | 0]) | 0;
    hasRows[slot] = 1;
    classSums[(Math.imul(slot, width) + labels[i]) | 0] += weights[i];
  } while (++i < count);
}

/** Lists the lane's buckets that are marked in `hasRows`, clears the marks, and returns the count. */
export function listClassBuckets(lane: number, bucketCount: number): number {
  const { hasRows, haveRows } = histogram;
  const { listedBuckets } = workspace;
  const firstSlot = Math.imul(lane, LANE_SLOTS);
  const end = bucketCount | 0;
  const hasGaps = hasRows[firstSlot + GAP_BUCKET];
  hasRows[firstSlot + GAP_BUCKET] = 0;
  let count = 0;
  for (let bucket = 0; bucket < end; bucket += 4) {
    const four = haveRows[(firstSlot + bucket) >> 2];
    if (four === 0) continue;
    haveRows[(firstSlot + bucket) >> 2] = 0;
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
export function scanClassBuckets(node: Node, lane: number, known: number, gaps: number, best: BestCut): void {
  const { classSums, classCounts, leftSums, totals } = histogram;
  const { listedBuckets } = workspace;
  const { weight, classWeights, isCounted } = node;
  const classCount = node.classCount | 0;
  const firstSlot = Math.imul(lane, LANE_SLOTS);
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
    let at = Math.imul(firstSlot + bucket, classCount);
    let k = 0;
    do {
      let sum = leftSums[k];
      if (isCounted === true) {
        sum += classCounts[at];
        if (clears === true) classCounts[at] = 0;
      } else {
        sum += classSums[at];
        if (clears === true) classSums[at] = 0;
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
