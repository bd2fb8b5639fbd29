import { sortedOrder } from '../core/sort.js';

const SLOT_BITS = 15;
/** With more distinct values than this, sorting the rows themselves is quicker than hashing them. */
const MOST_HASHED = 1 << (SLOT_BITS - 2);

const BITS = new ArrayBuffer(8);
const hashing = {
  slots: new Int32Array(1 << SLOT_BITS),
  hashedValues: new Float64Array(MOST_HASHED),
  double: new Float64Array(BITS),
  halves: new Int32Array(BITS),
} as const;

/** Ranks by sorting, and returns the distinct values. */
function rankBySorting(numbers: Float64Array, ranks: Int32Array): Float64Array {
  const order = sortedOrder(numbers);
  const values = new Float64Array(numbers.length);
  // In a loop of its own, so that these scattered reads need not wait for the writes below.
  for (let i = 0; i < order.length; i++) values[i] = numbers[order[i]] + 0;
  let levelCount = 0;
  let previous = Number.NaN;
  for (let i = 0; i < order.length; i++) {
    const value = values[i];
    const isGap = +Number.isNaN(value);
    values[levelCount] = value;
    levelCount += +(value !== previous) & (isGap ^ 1);
    ranks[order[i]] = levelCount - 1 + isGap;
    previous = value;
  }
  return values.subarray(0, levelCount);
}

/** Numbers the values in order of appearance, NaN as 0. Returns their count, or -1 if there are too many. */
function numberByHashing(numbers: Float64Array, ids: Int32Array): number {
  const { slots, hashedValues, double, halves } = hashing;
  const slotBits = Math.min(SLOT_BITS, 34 - Math.clz32(numbers.length));
  const slotMask = (1 << slotBits) - 1;
  // Few repeats early on promise few later.
  const mostValues = Math.min(MOST_HASHED, 64 + (numbers.length >> 2));
  slots.fill(0, 0, slotMask + 1);
  hashedValues[0] = Number.NaN;
  let count = 1;
  for (let row = 0; row < numbers.length; row++) {
    const value = numbers[row];
    let id = 0;
    if (!Number.isNaN(value)) {
      double[0] = value;
      const mixed = halves[1] ^ (halves[1] >>> 13) ^ Math.imul(halves[0] ^ (halves[0] >>> 16), 0x85ebca6b);
      let slot = Math.imul(mixed, 0x9e3779b1) >>> (32 - slotBits);
      for (id = slots[slot]; id !== 0 && hashedValues[id] !== value; id = slots[slot])
        slot = (slot + 1) & slotMask;
      if (id === 0) {
        if (count === mostValues) return -1;
        id = count++;
        slots[slot] = id;
        hashedValues[id] = value;
      }
    }
    ids[row] = id;
  }
  return count;
}

/** Fills `ranks` and returns the distinct values, ascending. A gap's rank is their count. */
export function rankNumbers(numbers: Float64Array, ranks: Int32Array): Float64Array {
  const { hashedValues } = hashing;
  const idCount = numberByHashing(numbers, ranks);
  if (idCount < 0) return rankBySorting(numbers, ranks);
  const rankOfId = new Int32Array(idCount);
  const values = rankBySorting(hashedValues.subarray(0, idCount), rankOfId);
  for (let row = 0; row < ranks.length; row++) ranks[row] = rankOfId[ranks[row]];
  return values;
}
