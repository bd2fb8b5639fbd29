import { fleetingOrder } from '../core/sort.js';
import { column } from './column.js';

const SLOT_BITS = 15;
/** With more distinct values than this, sorting the rows themselves is quicker than hashing them. */
const MOST_HASHED = 1 << (SLOT_BITS - 2);

const hashing = {
  slots: new Int32Array(1 << SLOT_BITS),
  hashedValues: new Float64Array(MOST_HASHED),
} as const;

/** Lists the distinct `numbers` in the column's `values`, and puts each number's rank in `into`. */
function rankBySorting(numbers: Float64Array, into: Int32Array): number {
  const { values, byRank: order } = column;
  const count = numbers.length | 0;
  order.set(fleetingOrder(numbers));
  // In a loop of its own, so that these scattered reads need not wait for the writes below.
  for (let i = 0; i < count; i++) values[i] = numbers[order[i]] + 0;
  let levelCount = 0;
  let previous = Number.NaN;
  for (let i = 0; i < count; i++) {
    const value = values[i];
    const isGap = +Number.isNaN(value);
    values[levelCount] = value;
    levelCount = (levelCount + (+(value !== previous) & (isGap ^ 1))) | 0;
    into[order[i]] = levelCount - 1 + isGap;
    previous = value;
  }
  return levelCount;
}

/** Numbers the values in order of appearance, NaN as 0. Returns their count, or -1 if there are too many. */
function numberByHashing(rowCount: number): number {
  const { numbers, halvesOfNumbers: halves, ranks: ids } = column;
  const { slots, hashedValues } = hashing;
  const end = rowCount | 0;
  const slotBits = Math.min(SLOT_BITS, 34 - Math.clz32(end));
  const slotMask = (1 << slotBits) - 1;
  // Few repeats early on promise few later.
  const mostValues = Math.min(MOST_HASHED, 64 + (end >> 2));
  slots.fill(0, 0, slotMask + 1);
  hashedValues[0] = Number.NaN;
  let count = 1;
  for (let row = 0; row < end; row++) {
    const value = numbers[row];
    const mixed = halves[(row << 1) + 1] ^ Math.imul(halves[row << 1], 0x85ebca6b);
    let slot = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> (32 - slotBits);
    let id = slots[slot];
    while (hashedValues[id] !== value && id !== 0) {
      slot = (slot + 1) & slotMask;
      id = slots[slot];
    }
    if (id === 0 && !Number.isNaN(value)) {
      if (count === mostValues) return -1;
      id = count++;
      slots[slot] = id;
      hashedValues[id] = value;
    }
    ids[row] = id;
  }
  return count;
}

/** Replaces each of the column's ranks by its entry in `newRanks`. */
export function renumber(rowCount: number, newRanks: Int32Array): void {
  const { ranks, byRank } = column;
  const end = rowCount | 0;
  byRank.set(newRanks);
  for (let row = 0; row < end; row++) ranks[row] = byRank[ranks[row]];
}

/** Ranks the column's numbers, and returns a view of its distinct values. A gap's rank is their count. */
export function rankNumbers(rowCount: number): Float64Array {
  const { numbers, ranks, values } = column;
  const idCount = numberByHashing(rowCount);
  if (idCount < 0) return values.subarray(0, rankBySorting(numbers.subarray(0, rowCount), ranks));
  const rankOfId = new Int32Array(idCount);
  const levelCount = rankBySorting(hashing.hashedValues.subarray(0, idCount), rankOfId);
  renumber(rowCount, rankOfId);
  return values.subarray(0, levelCount);
}
