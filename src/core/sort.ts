import { staggered } from './arrays.js';
import { scratch } from './scratch.js';

const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;
const INFINITY_BITS = 0x7f800000;

const digitStarts = new Int32Array(1 << DIGIT_BITS);

/** Keys and their items, each in two halves: a pass moves them from one to the other. */
const { arrays: sorting, fit: fitSorting } = scratch((count) => {
  const keys = staggered(Int32Array, 2 * count);
  const singles = new Float32Array(keys.buffer, keys.byteOffset);
  return { keys, singles, items: staggered(Int32Array, 2 * count) };
});

/** Keys that order, unsigned, as the singles do, with NaN last. Returns the bits in which any of them differ. */
function makeKeys(count: number): number {
  const { keys, items } = sorting;
  let varying = 0;
  for (let i = 0; i < count; i++) {
    const sign = keys[i] >> 31;
    const magnitude = keys[i] & 0x7fffffff;
    const key = magnitude > INFINITY_BITS ? -1 : ((magnitude ^ sign) - sign) ^ (1 << 31);
    keys[i] = key;
    items[i] = i;
    varying |= key ^ keys[0];
  }
  return varying;
}

function countDigits(start: number, count: number, shift: number, mask: number): void {
  const { keys } = sorting;
  const starts = digitStarts;
  const end = (start + count) | 0;
  starts.fill(0, 0, mask + 1);
  for (let at = start | 0; at < end; at++) starts[(keys[at] >> shift) & mask]++;
}

function moveByDigit(from: number, to: number, count: number, shift: number, mask: number): void {
  const { keys, items } = sorting;
  const starts = digitStarts;
  const end = (from + count) | 0;
  for (let digit = 0, start = to | 0; digit <= mask; digit++) {
    const size = starts[digit];
    starts[digit] = start;
    start = (start + size) | 0;
  }
  for (let at = from | 0; at < end; at++) {
    const key = keys[at];
    const item = items[at];
    const place = starts[(key >> shift) & mask]++;
    keys[place] = key;
    items[place] = item;
  }
}

/** A radix sort of the first half. Returns where the sorted entries start. */
function sortKeys(count: number, varying: number): number {
  if (varying === 0) return 0;
  const lowest = 31 - Math.clz32(varying & -varying);
  const end = 32 - Math.clz32(varying);
  const passes = Math.ceil((end - lowest) / Math.min(DIGIT_BITS, 33 - Math.clz32(count)));
  const bits = Math.ceil((end - lowest) / passes);
  let start = 0;
  for (let shift = lowest; shift < end; shift += bits, start = count - start) {
    const mask = ((1 << Math.min(bits, end - shift)) - 1) & DIGIT_MASK;
    countDigits(start, count, shift, mask);
    moveByDigit(start, count - start, count, shift, mask);
  }
  return start;
}

/** Values that single precision does not tell apart are seldom out of order; those that are get sorted. */
function orderTies(values: Float64Array, first: number): void {
  const { keys, items } = sorting;
  const last = first + values.length;
  for (let start = first, end = first + 1; end < last; start = end++) {
    let isSorted = true;
    for (; end < last && keys[end] === keys[start]; end++) {
      if (values[items[end - 1]] > values[items[end]]) isSorted = false;
    }
    if (!isSorted) items.subarray(start, end).sort((a, b) => values[a] - values[b] || a - b);
  }
}

/** As `sortedOrder`, but a view that lasts only until the next sort. */
export function fleetingOrder(values: Float64Array): Int32Array {
  const count = values.length;
  fitSorting(count);
  sorting.singles.set(values);
  const start = sortKeys(count, makeKeys(count));
  orderTies(values, start);
  return sorting.items.subarray(start, start + count);
}

/** The positions of `values` from the least to the greatest. Ties keep their order and NaN comes last. */
export function sortedOrder(values: Float64Array): Int32Array {
  return fleetingOrder(values).slice();
}
