/** What sum-rows.ts and scan.ts do for scalar nodes, for nodes of three classes or more. */

import { GAP_BUCKET } from '../../../encode/encoded.js';
import { xLogX } from '../../information.js';
import type { Node } from '../../node.js';
import { drawsOf, ROW_MASK } from '../../rows/rows.js';
import { FIRST_KEY_SLOT, LANE_SLOTS, loadedTable, workspace } from '../../rows/workspace.js';
import { type BestCut, EVERY_CUT, GAPS_LEFT, ONLY_GAPS } from '../best-cut.js';
import { lanes } from './sum-rows.js';

const MAX_HISTOGRAM_CLASSES = 64;
/** With more cells of the histogram than this for each row, sweeping the rows is quicker. */
const CELLS_WORTH_A_ROW = 5;
const MARKS = new ArrayBuffer(FIRST_KEY_SLOT);

const histogram = {
  /** For each slot, the weight of each class in the node. Zero between uses. */
  classSums: new Float64Array(FIRST_KEY_SLOT * MAX_HISTOGRAM_CLASSES),
  /** The same where weights are counts of draws, which add up faster. */
  classCounts: new Int32Array(FIRST_KEY_SLOT * MAX_HISTOGRAM_CLASSES),
  lefts: new Float64Array(MAX_HISTOGRAM_CLASSES),
  totals: new Float64Array(MAX_HISTOGRAM_CLASSES),
  /** A byte for each slot, which is 1 if it has rows; as words, so that four empty ones are passed at once. */
  hasRows: new Uint8Array(MARKS),
  haveRows: new Int32Array(MARKS),
} as const;

export function fitsClassHistogram({ classCount, count }: Node, bucketCount: number): boolean {
  return (
    classCount <= MAX_HISTOGRAM_CLASSES &&
    classCount * Math.min(count, bucketCount) <= CELLS_WORTH_A_ROW * count
  );
}

export function sumClassLanes(node: Node, laneCount: number): void {
  if (node.isCounted === true) countClasses(node, laneCount);
  else for (let lane = 0; lane < laneCount; lane++) sumClasses(node, lane);
}

function countClasses(node: Node, laneCount: number): void {
  const { classCounts, hasRows } = histogram;
  const { words, labels } = workspace;
  const { buckets } = loadedTable;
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
function sumClasses(node: Node, lane: number): void {
  const { classSums, hasRows } = histogram;
  const { words, labels, weights } = workspace;
  const { buckets } = loadedTable;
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
  const { listedKeys } = workspace;
  const firstSlot = Math.imul(lane, LANE_SLOTS);
  const end = bucketCount | 0;
  const hasGaps = hasRows[firstSlot + GAP_BUCKET];
  hasRows[firstSlot + GAP_BUCKET] = 0;
  let count = 0;
  for (let bucket = 0; bucket < end; bucket += 4) {
    const four = haveRows[(firstSlot + bucket) >> 2];
    if (four === 0) continue;
    haveRows[(firstSlot + bucket) >> 2] = 0;
    listedKeys[count] = bucket;
    count = (count + (four & 1)) | 0;
    listedKeys[count] = bucket + 1;
    count = (count + ((four >> 8) & 1)) | 0;
    listedKeys[count] = bucket + 2;
    count = (count + ((four >> 16) & 1)) | 0;
    listedKeys[count] = bucket + 3;
    count = (count + (four >> 24)) | 0;
  }
  listedKeys[count] = GAP_BUCKET;
  return count + hasGaps;
}

/** Weights are counts of draws wherever they can be, since those add up faster. */
const weightAt = (isCounted: boolean, at: number): number =>
  isCounted === true ? histogram.classCounts[at] : histogram.classSums[at];

/** Gives each of the `count` listed buckets its weight, and as its sum the weight of one class. */
export function listClassShares(node: Node, lane: number, count: number, label: number): void {
  const { listedKeys, listedWeights, listedSums } = workspace;
  const { isCounted, classCount } = node;
  for (let position = 0; position < count; position++) {
    const first = Math.imul(Math.imul(lane, LANE_SLOTS) + listedKeys[position], classCount);
    let weight = 0;
    for (let k = 0; k < classCount; k++) weight += weightAt(isCounted, (first + k) | 0);
    listedWeights[position] = weight;
    listedSums[position] = weightAt(isCounted, first + label);
  }
}

/** Moves the rows of every listed bucket that is lighter than `least`, but for the gaps', to the bucket `pool`. */
export function mergeClasses(node: Node, lane: number, count: number, least: number, pool: number): void {
  const { listedKeys, listedWeights } = workspace;
  const { classCount } = node;
  const cells = node.isCounted === true ? histogram.classCounts : histogram.classSums;
  const to = Math.imul(Math.imul(lane, LANE_SLOTS) + pool, classCount);
  for (let position = 0; position < count; position++) {
    const bucket = listedKeys[position];
    if (listedWeights[position] >= least || bucket === pool || bucket === GAP_BUCKET) continue;
    const from = Math.imul(Math.imul(lane, LANE_SLOTS) + bucket, classCount);
    for (let k = 0; k < classCount; k++) {
      cells[to + k] += cells[from + k];
      cells[from + k] = 0;
    }
  }
}

/** Empties the lane's `count` listed buckets. */
export function clearClasses(node: Node, lane: number, count: number): void {
  const { classSums, classCounts } = histogram;
  const { listedKeys } = workspace;
  const { isCounted } = node;
  const classCount = node.classCount | 0;
  for (let position = 0; position < count; position++) {
    const first = Math.imul(Math.imul(lane, LANE_SLOTS) + listedKeys[position], classCount);
    for (let k = 0; k < classCount; k++) {
      if (isCounted === true) classCounts[(first + k) | 0] = 0;
      else classSums[(first + k) | 0] = 0;
    }
  }
}

/** As `scanScalars`. */
export function scanClasses(
  node: Node,
  lane: number,
  known: number,
  gaps: number,
  only: number,
  best: BestCut,
): void {
  const { classSums, classCounts, lefts, totals } = histogram;
  const { listedKeys } = workspace;
  const { weight, classWeights, isCounted } = node;
  const classCount = node.classCount | 0;
  const firstSlot = Math.imul(lane, LANE_SLOTS);
  const { leastWeight, byEntropy } = best;
  const purity = weight - 2 * node.impurity;
  const last = only === EVERY_CUT ? known - 1 : only;
  for (let k = 0; k < classCount; k++) {
    lefts[k] = 0;
    totals[k] = classWeights[k];
  }
  // With the gaps on the left, their bucket is the first to move there.
  for (let position = gaps === GAPS_LEFT ? -1 : 0; position < last; position++) {
    const bucket = position < 0 ? GAP_BUCKET : listedKeys[position];
    let left = 0;
    // Each side's sum over the classes of their weight squared, or for entropy of xLogX of it.
    let leftTerms = 0;
    let rightTerms = 0;
    let at = Math.imul(firstSlot + bucket, classCount);
    let k = 0;
    do {
      const sum = lefts[k] + (isCounted === true ? classCounts[at] : classSums[at]);
      const rest = totals[k] - sum;
      lefts[k] = sum;
      left += sum;
      leftTerms += byEntropy === true ? xLogX(sum) : sum * sum;
      rightTerms += byEntropy === true ? xLogX(rest) : rest * rest;
      at = (at + 1) | 0;
    } while (++k < classCount);
    const right = weight - left;
    const gain =
      byEntropy === true
        ? best.impurity - (xLogX(left) - leftTerms) - (xLogX(right) - rightTerms)
        : (leftTerms / left + rightTerms / right - purity) / 2;
    if (gain > best.bar && position + 1 >= only && left >= leastWeight && right >= leastWeight) {
      best.accept(gain, position < 0 ? ONLY_GAPS : bucket, listedKeys[position + 1], gaps, left, 0);
    }
  }
}
