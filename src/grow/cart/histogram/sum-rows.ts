/**
 * Sums a scalar node's rows by bucket. Reading a row costs more than adding it, so one pass serves up to
 * four features. Each has a lane of the histogram, whose slots are its buckets. The lanes are written out,
 * because V8 does not unroll a loop over them. The `AndMark` loops also note the slots they fill, and return a
 * bit for each word of `occupancy` that they have touched. One loop with a flag for marking would slow training
 * by up to 40%.
 */
import { staggered } from '../../../core/arrays.js';
import { BATCH_SIZE } from '../../feature-draw.js';
import type { Node } from '../../node.js';
import { drawsOf, ROW_MASK } from '../../rows/rows.js';
import { FIRST_KEY_SLOT, LANE_SLOTS, loadedTable, workspace } from '../../rows/workspace.js';

export const lanes = {
  /** In each lane, row r's bucket is at `firstCells[lane] + r * stride`. */
  firstCells: staggered(Int32Array, BATCH_SIZE),
} as const;

/** Bits count from the highest, which `Math.clz32` finds in one step. */
export const FIRST_BIT = 1 << 31;

/** Returns the bit of the word that it has touched. */
export const markSlot = (occupancy: Int32Array, slot: number): number => {
  occupancy[slot >> 5] |= FIRST_BIT >>> slot;
  return FIRST_BIT >>> (slot >> 5);
};

const addToSlot = (
  weights: Float64Array,
  sums: Float64Array,
  slot: number,
  weight: number,
  sum: number,
): void => {
  weights[slot] += weight;
  sums[slot] += sum;
};

/** For two classes whose weights are counts of draws. */
function countPairs(node: Node, laneCount: number): void {
  const { pairCounts, words } = workspace;
  const { buckets } = loadedTable;
  const { firstCells } = lanes;
  const firstA = firstCells[0];
  const firstB = firstCells[1];
  const firstC = firstCells[2];
  const firstD = firstCells[3];
  const used = laneCount | 0;
  const stride = node.rowStride | 0;
  const end = node.end | 0;
  let at = node.start | 0;
  do {
    const word = words[at];
    const row = Math.imul(word & ROW_MASK, stride);
    const label = word >>> 31;
    const draws = drawsOf(word);
    pairCounts[(buckets[(firstA + row) | 0] << 1) + label] += draws;
    if (used === 1) continue;
    pairCounts[(buckets[(firstB + row) | 0] << 1) + label + 2 * LANE_SLOTS] += draws;
    if (used === 2) continue;
    pairCounts[(buckets[(firstC + row) | 0] << 1) + label + 4 * LANE_SLOTS] += draws;
    if (used === 3) continue;
    pairCounts[(buckets[(firstD + row) | 0] << 1) + label + 6 * LANE_SLOTS] += draws;
  } while (++at < end);
}

function countAndMarkPairs(node: Node, laneCount: number): number {
  const { pairCounts, occupancy, words } = workspace;
  const { buckets } = loadedTable;
  const { firstCells } = lanes;
  const firstA = firstCells[0];
  const firstB = firstCells[1];
  const firstC = firstCells[2];
  const firstD = firstCells[3];
  const used = laneCount | 0;
  const stride = node.rowStride | 0;
  const end = node.end | 0;
  let at = node.start | 0;
  let touched = 0;
  do {
    const word = words[at];
    const row = Math.imul(word & ROW_MASK, stride);
    const label = word >>> 31;
    const draws = drawsOf(word);
    const a = buckets[(firstA + row) | 0];
    pairCounts[(a << 1) + label] += draws;
    touched |= markSlot(occupancy, a);
    if (used === 1) continue;
    const b = buckets[(firstB + row) | 0] + LANE_SLOTS;
    pairCounts[(b << 1) + label] += draws;
    touched |= markSlot(occupancy, b);
    if (used === 2) continue;
    const c = buckets[(firstC + row) | 0] + 2 * LANE_SLOTS;
    pairCounts[(c << 1) + label] += draws;
    touched |= markSlot(occupancy, c);
    if (used === 3) continue;
    const d = buckets[(firstD + row) | 0] + 3 * LANE_SLOTS;
    pairCounts[(d << 1) + label] += draws;
    touched |= markSlot(occupancy, d);
  } while (++at < end);
  return touched;
}

/** For regression, and for two classes with weights. */
function sumScalars(node: Node, laneCount: number): void {
  const { slotWeights, slotSums, weights, sums, words } = workspace;
  const { buckets } = loadedTable;
  const { firstCells } = lanes;
  const firstA = firstCells[0];
  const firstB = firstCells[1];
  const firstC = firstCells[2];
  const firstD = firstCells[3];
  const used = laneCount | 0;
  const stride = node.rowStride | 0;
  const start = node.start | 0;
  const count = node.count | 0;
  let i = 0;
  do {
    const row = Math.imul(words[(start + i) | 0] & ROW_MASK, stride);
    const weight = weights[i];
    const sum = sums[i];
    const a = buckets[(firstA + row) | 0];
    addToSlot(slotWeights, slotSums, a, weight, sum);
    if (used === 1) continue;
    const b = buckets[(firstB + row) | 0] + LANE_SLOTS;
    addToSlot(slotWeights, slotSums, b, weight, sum);
    if (used === 2) continue;
    const c = buckets[(firstC + row) | 0] + 2 * LANE_SLOTS;
    addToSlot(slotWeights, slotSums, c, weight, sum);
    if (used === 3) continue;
    const d = buckets[(firstD + row) | 0] + 3 * LANE_SLOTS;
    addToSlot(slotWeights, slotSums, d, weight, sum);
  } while (++i < count);
}

function sumAndMarkScalars(node: Node, laneCount: number): number {
  const { slotWeights, slotSums, weights, sums, occupancy, words } = workspace;
  const { buckets } = loadedTable;
  const { firstCells } = lanes;
  const firstA = firstCells[0];
  const firstB = firstCells[1];
  const firstC = firstCells[2];
  const firstD = firstCells[3];
  const used = laneCount | 0;
  const stride = node.rowStride | 0;
  const start = node.start | 0;
  const count = node.count | 0;
  let i = 0;
  let touched = 0;
  do {
    const row = Math.imul(words[(start + i) | 0] & ROW_MASK, stride);
    const weight = weights[i];
    const sum = sums[i];
    const a = buckets[(firstA + row) | 0];
    addToSlot(slotWeights, slotSums, a, weight, sum);
    touched |= markSlot(occupancy, a);
    if (used === 1) continue;
    const b = buckets[(firstB + row) | 0] + LANE_SLOTS;
    addToSlot(slotWeights, slotSums, b, weight, sum);
    touched |= markSlot(occupancy, b);
    if (used === 2) continue;
    const c = buckets[(firstC + row) | 0] + 2 * LANE_SLOTS;
    addToSlot(slotWeights, slotSums, c, weight, sum);
    touched |= markSlot(occupancy, c);
    if (used === 3) continue;
    const d = buckets[(firstD + row) | 0] + 3 * LANE_SLOTS;
    addToSlot(slotWeights, slotSums, d, weight, sum);
    touched |= markSlot(occupancy, d);
  } while (++i < count);
  return touched;
}

/** The gathered keys, with a slot for each. The words of `occupancy` that it touches are noted in `touchedWords`. */
export function sumKeys(node: Node, isCounted: boolean): void {
  const { words, keys, weights, sums, pairCounts, slotWeights, slotSums, occupancy, touchedWords } =
    workspace;
  const start = node.start | 0;
  const count = node.count | 0;
  let i = 0;
  do {
    const word = words[(start + i) | 0];
    const slot = (FIRST_KEY_SLOT + keys[i]) | 0;
    if (isCounted === true) pairCounts[(slot << 1) + (word >>> 31)] += drawsOf(word);
    else addToSlot(slotWeights, slotSums, slot, weights[i], sums[i]);
    touchedWords[slot >> 10] |= markSlot(occupancy, slot);
  } while (++i < count);
}

/** Sums a scalar node's rows in the lanes. Returns the marks that `listLane` needs: 0 if no slots were marked. */
export function sumLanes(node: Node, laneCount: number, mostBuckets: number): number {
  // Most nodes are small, and must not pay for all of the buckets.
  if (node.count < mostBuckets >> 1) {
    return node.isCounted === true ? countAndMarkPairs(node, laneCount) : sumAndMarkScalars(node, laneCount);
  }
  if (node.isCounted === true) countPairs(node, laneCount);
  else sumScalars(node, laneCount);
  return 0;
}
