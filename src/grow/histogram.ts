/**
 * Sums a scalar node's rows by bucket. Reading a row costs more than adding it, so one pass serves up to
 * four features. Each has a lane of the histogram, whose slots are its buckets.
 */
import { staggered } from '../core/arrays.js';
import { BATCH_SIZE } from './feature-draw.js';
import type { Node } from './node.js';
import { drawsOf, ROW_MASK } from './rows.js';
import { FIRST_RANK_SLOT, LANE_SLOTS, workspace } from './workspace.js';

export const lanes = {
  /** In each lane, row r's bucket is at `firstCells[lane] + r * stride`. */
  firstCells: staggered(Int32Array, BATCH_SIZE),
} as const;

/** Returns the bit of the word that it has touched. */
export const markSlot = (occupancy: Int32Array, slot: number): number => {
  occupancy[slot >> 5] |= 1 << slot;
  return 1 << (slot >> 5);
};

const addToSlot = (scalarSums: Float64Array, slot: number, weight: number, sum: number): void => {
  scalarSums[slot << 1] += weight;
  scalarSums[(slot << 1) + 1] += sum;
};

/*
 * With `marks`, the two loops below note the slots that they fill in `occupancy`, and return a bit for each
 * word of it that they have touched.
 */

export function countPairs(node: Node, laneCount: number, marks: boolean): number {
  const { pairCounts, occupancy, words, buckets } = workspace;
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
    const b = buckets[(firstB + row) | 0] + LANE_SLOTS;
    const c = buckets[(firstC + row) | 0] + 2 * LANE_SLOTS;
    const d = buckets[(firstD + row) | 0] + 3 * LANE_SLOTS;
    pairCounts[(a << 1) + label] += draws;
    if (used > 1) pairCounts[(b << 1) + label] += draws;
    if (used > 2) pairCounts[(c << 1) + label] += draws;
    if (used > 3) pairCounts[(d << 1) + label] += draws;
    if (marks === false) continue;
    touched |= markSlot(occupancy, a);
    if (used > 1) touched |= markSlot(occupancy, b);
    if (used > 2) touched |= markSlot(occupancy, c);
    if (used > 3) touched |= markSlot(occupancy, d);
  } while (++at < end);
  return touched;
}

export function sumScalars(node: Node, laneCount: number, marks: boolean): number {
  const { scalarSums, occupancy, words, buckets, weights, sums } = workspace;
  const { firstCells } = lanes;
  const firstA = firstCells[0];
  const firstB = firstCells[1];
  const firstC = firstCells[2];
  const firstD = firstCells[3];
  const used = laneCount | 0;
  const stride = node.rowStride | 0;
  const start = node.start | 0;
  const count = node.count | 0;
  let touched = 0;
  let i = 0;
  do {
    const row = Math.imul(words[(start + i) | 0] & ROW_MASK, stride);
    const weight = weights[i];
    const sum = sums[i];
    const a = buckets[(firstA + row) | 0];
    const b = buckets[(firstB + row) | 0] + LANE_SLOTS;
    const c = buckets[(firstC + row) | 0] + 2 * LANE_SLOTS;
    const d = buckets[(firstD + row) | 0] + 3 * LANE_SLOTS;
    addToSlot(scalarSums, a, weight, sum);
    if (used > 1) addToSlot(scalarSums, b, weight, sum);
    if (used > 2) addToSlot(scalarSums, c, weight, sum);
    if (used > 3) addToSlot(scalarSums, d, weight, sum);
    if (marks === false) continue;
    touched |= markSlot(occupancy, a);
    if (used > 1) touched |= markSlot(occupancy, b);
    if (used > 2) touched |= markSlot(occupancy, c);
    if (used > 3) touched |= markSlot(occupancy, d);
  } while (++i < count);
  return touched;
}

/** One feature, with a slot for each rank. The words of `occupancy` that it touches are noted in `touchedWords`. */
export function sumRanks(node: Node, ranks: Int32Array): void {
  const { words, weights, sums, pairCounts, scalarSums, occupancy, touchedWords } = workspace;
  const { isCounted } = node;
  const start = node.start | 0;
  const count = node.count | 0;
  let i = 0;
  do {
    const word = words[(start + i) | 0];
    const slot = (FIRST_RANK_SLOT + ranks[word & ROW_MASK]) | 0;
    if (isCounted === true) pairCounts[(slot << 1) + (word >>> 31)] += drawsOf(word);
    else addToSlot(scalarSums, slot, weights[i], sums[i]);
    touchedWords[slot >> 10] |= markSlot(occupancy, slot);
  } while (++i < count);
}
