type Numbers = Uint8Array | Int32Array | Float32Array | Float64Array;

interface ArrayType<T> {
  new (buffer: ArrayBufferLike): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** Pages that are not cross-origin isolated have no shared memory; workers then get copies. */
const canShareMemory: boolean = typeof SharedArrayBuffer === 'function';

const SHARED_BYTES_BETWEEN_COLLECTIONS = 2 ** 26;
let sharedBytes = 0;

/**
 * V8 does not count shared memory when it decides to collect garbage, so spent forests would pile up without
 * end. It does count an ordinary buffer, which takes no memory while it is untouched.
 */
export function countSharedBytes(byteLength: number): void {
  sharedBytes += byteLength;
  if (!canShareMemory || sharedBytes < SHARED_BYTES_BETWEEN_COLLECTIONS) return;
  sharedBytes = 0;
  void new ArrayBuffer(2 * SHARED_BYTES_BETWEEN_COLLECTIONS);
}

export function sharedBuffer(byteLength: number): ArrayBufferLike {
  countSharedBytes(byteLength);
  return canShareMemory ? new SharedArrayBuffer(byteLength) : new ArrayBuffer(byteLength);
}

/** A zeroed array that reaches workers without a copy wherever the runtime allows it. */
export function sharedArray<T>(type: ArrayType<T>, length: number): T {
  return new type(sharedBuffer(length * type.BYTES_PER_ELEMENT));
}

export function sharedCopy<T extends Numbers>(array: T): T {
  const copy = sharedArray(array.constructor as ArrayType<T>, array.length);
  copy.set(array);
  return copy;
}

export type Copier = <T extends Numbers>(arrays: readonly T[]) => T[];

export const ownCopies: Copier = (arrays) => arrays.map((array) => array.slice() as typeof array);

/** Copies that share one buffer, since a buffer for each is slow to make and to send. */
export function sharedCopies<T extends Numbers>(arrays: readonly T[]): T[] {
  const paddedSize = (array: T): number => 8 * Math.ceil(array.byteLength / 8);
  const buffer = sharedBuffer(arrays.reduce((total, array) => total + paddedSize(array), 0));
  let at = 0;
  return arrays.map((array) => {
    const type = array.constructor as new (buffer: ArrayBufferLike, at: number, length: number) => T;
    const copy = new type(buffer, at, array.length);
    copy.set(array);
    at += paddedSize(array);
    return copy;
  });
}

let staggeredCount = 0;

/**
 * Large arrays all start at the same place in a page, so those that a loop reads side by side would evict
 * each other from the cache. Each of these starts a few cache lines after the last.
 */
export function staggered<T>(
  type: { new (buffer: ArrayBuffer, start: number): T; BYTES_PER_ELEMENT: number },
  length: number,
): T {
  const start = (320 * staggeredCount++) % 4096;
  return new type(new ArrayBuffer(start + length * type.BYTES_PER_ELEMENT), start);
}

/** The array itself if it holds `length` items, or else a copy with room to spare. */
export function withRoom<T extends Numbers>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/** A new array of `capacity` items that starts with the first `kept` of `array`. */
export function resized<T extends Numbers>(array: T, capacity: number, kept: number): T {
  const other = new (array.constructor as new (length: number) => T)(capacity);
  other.set(array.subarray(0, kept));
  return other;
}

/** 0, 1, … length − 1. */
export function indices(length: number): Int32Array {
  const all = new Int32Array(length);
  for (let i = 0; i < length; i++) all[i] = i;
  return all;
}

/** The items of `array` at `positions`, in that order. */
export function pick<T extends Numbers>(array: T, positions: Int32Array): T {
  const picked = new (array.constructor as new (length: number) => T)(positions.length);
  for (let i = 0; i < positions.length; i++) picked[i] = array[positions[i]];
  return picked;
}

/** The blocks end to end. */
export function joinedBlocks(blocks: readonly ArrayLike<number>[]): Float64Array {
  const all = new Float64Array(blocks.reduce((total, { length }) => total + length, 0));
  let at = 0;
  for (const block of blocks) {
    all.set(block, at);
    at += block.length;
  }
  return all;
}

export const added = (a: Float64Array, b: Float64Array) => a.map((value, at) => value + b[at]);

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export const mean = (values: readonly number[] | Float64Array): number => sum(values) / values.length;

/** Where the `count` highest values are: the highest first, and of equals the earliest. */
export function highestPositions(values: Float64Array, count: number): Int32Array {
  const least = values.toSorted()[Math.max(0, values.length - count)];
  return indices(values.length)
    .filter((at) => values[at] >= least)
    .sort((a, b) => values[b] - values[a] || a - b)
    .slice(0, count);
}
