import { indices } from './arrays.js';

const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;
/** Up to here, insertion beats clearing and summing a table of digit counts. */
const INSERTION_LIMIT = 40;
const INFINITY_BITS = 0x7f800000;

const digitStarts = new Int32Array(1 << DIGIT_BITS);

/** Unsigned keys with the items that they order. */
export interface KeyedItems {
  keys: Int32Array;
  items: Int32Array;
}

export function keyedItems(capacity: number): KeyedItems {
  return { keys: new Int32Array(capacity), items: new Int32Array(capacity) };
}

function insertionSort({ keys, items }: KeyedItems, count: number): void {
  for (let i = 1; i < count; i++) {
    const key = keys[i];
    const item = items[i];
    let at = i;
    for (; at > 0 && keys[at - 1] >>> 0 > key >>> 0; at--) {
      keys[at] = keys[at - 1];
      items[at] = items[at - 1];
    }
    keys[at] = key;
    items[at] = item;
  }
}

function sortByDigit(from: KeyedItems, to: KeyedItems, count: number, shift: number, bits: number): void {
  const { keys, items } = from;
  const { keys: sortedKeys, items: sortedItems } = to;
  const mask = ((1 << bits) - 1) & DIGIT_MASK;
  digitStarts.fill(0, 0, mask + 1);
  for (let i = 0; i < count; i++) digitStarts[(keys[i] >>> shift) & mask]++;
  for (let digit = 0, start = 0; digit <= mask; digit++) {
    const size = digitStarts[digit];
    digitStarts[digit] = start;
    start = (start + size) | 0;
  }
  for (let i = 0; i < count; i++) {
    const key = keys[i];
    const at = digitStarts[(key >>> shift) & mask]++;
    sortedKeys[at] = key;
    sortedItems[at] = items[i];
  }
  from.keys = sortedKeys;
  from.items = sortedItems;
  to.keys = keys;
  to.items = items;
}

/** A stable radix sort of the first `count` entries. `list` and `spare` may trade arrays. */
export function sortByKey(list: KeyedItems, spare: KeyedItems, count: number): void {
  if (count <= INSERTION_LIMIT) {
    insertionSort(list, count);
    return;
  }
  const { keys } = list;
  let varying = 0;
  for (let i = 1; i < count; i++) varying |= keys[i] ^ keys[0];
  if (varying === 0) return;
  const lowest = 31 - Math.clz32(varying & -varying);
  const span = 32 - Math.clz32(varying) - lowest;
  const passes = Math.ceil(span / Math.min(DIGIT_BITS, 33 - Math.clz32(count)));
  const bits = Math.ceil(span / passes);
  for (let shift = lowest; shift < lowest + span; shift += bits) sortByDigit(list, spare, count, shift, bits);
}

/** Orders as the values do once they are rounded to single precision, with NaN last. */
function roughKeys(values: Float64Array): Int32Array {
  const keys = new Int32Array(new Float32Array(values).buffer);
  for (let i = 0; i < keys.length; i++) {
    const sign = keys[i] >> 31;
    const magnitude = keys[i] & 0x7fffffff;
    keys[i] = magnitude > INFINITY_BITS ? -1 : ((magnitude ^ sign) - sign) ^ (1 << 31);
  }
  return keys;
}

/** The positions of `values` from the least to the greatest. Ties keep their order and NaN comes last. */
export function sortedOrder(values: Float64Array): Int32Array {
  const count = values.length;
  const list = { keys: roughKeys(values), items: indices(count) };
  sortByKey(list, keyedItems(count), count);
  // Values that single precision does not tell apart are seldom out of order; those that are get sorted.
  const { keys, items } = list;
  const byValue = (a: number, b: number): number => values[a] - values[b] || a - b;
  for (let start = 0, end = 1; end < count; start = end++) {
    let isSorted = true;
    for (; end < count && keys[end] === keys[start]; end++) {
      if (values[items[end - 1]] > values[items[end]]) isSorted = false;
    }
    if (!isSorted) items.subarray(start, end).sort(byValue);
  }
  return items;
}
