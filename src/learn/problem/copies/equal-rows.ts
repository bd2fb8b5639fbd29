/** Sorts rows into sets that are equal in every column. */
import { sharedArray } from '../../../core/arrays.js';
import type { Copies } from '../../../grow/recipe.js';
import type { FeatureValues } from '../../../table/column.js';

const EXPONENT_BITS = 0x7ff00000;

/** A missing number equals another. */
export const areEqual = (a: number, b: number): boolean => a === b || (Number.isNaN(a) && Number.isNaN(b));

/** `halves` are those of a column's doubles. */
function addToHashes(hashes: Int32Array, halves: Int32Array): void {
  for (let row = 0; row < hashes.length; row++) {
    const high = halves[2 * row + 1];
    // NaN has many bit patterns, and zero has two.
    const isOrdinary = (high & EXPONENT_BITS) !== EXPONENT_BITS;
    const bits = isOrdinary ? (high << 1 === 0 ? 0 : high) ^ Math.imul(halves[2 * row], 0x85ebca6b) : 1;
    const hash = Math.imul(hashes[row] ^ bits, 0x9e3779b1);
    hashes[row] = hash ^ (hash >>> 15);
  }
}

function hashRows(columns: readonly FeatureValues[]): Int32Array {
  const doubles = new Float64Array(columns[0]?.length ?? 0);
  const halves = new Int32Array(doubles.buffer);
  const hashes = new Int32Array(doubles.length);
  for (const cells of columns) {
    doubles.set(cells);
    addToHashes(hashes, halves);
  }
  return hashes;
}

function areEqualRows(columns: readonly FeatureValues[], a: number, b: number): boolean {
  for (const cells of columns) if (!areEqual(cells[a], cells[b])) return false;
  return true;
}

/** Numbers the distinct rows as they first appear. */
export function equalRows(columns: readonly FeatureValues[]): Copies {
  const hashes = hashRows(columns);
  const shift = Math.clz32(2 * hashes.length + 1);
  const slots = new Int32Array(2 ** (32 - shift)).fill(-1);
  const originals = new Int32Array(hashes.length);
  let originalCount = 0;
  for (let row = 0; row < hashes.length; row++) {
    let slot = Math.imul(hashes[row], 0x85ebca6b) >>> shift;
    let first = slots[slot];
    while (first >= 0 && !(hashes[first] === hashes[row] && areEqualRows(columns, first, row))) {
      slot = (slot + 1) & (slots.length - 1);
      first = slots[slot];
    }
    if (first < 0) slots[slot] = row;
    originals[row] = first < 0 ? originalCount++ : originals[first];
  }
  return { originals, originalCount };
}

/** The copies of a table, as they stand among some of its rows. */
export function copiesAmong(copies: Copies | null, rows: Int32Array): Copies | null {
  if (!copies) return null;
  const newNumbers = new Int32Array(copies.originalCount).fill(-1);
  const originals = sharedArray(Int32Array, rows.length);
  let originalCount = 0;
  for (let i = 0; i < rows.length; i++) {
    const old = copies.originals[rows[i]];
    if (newNumbers[old] < 0) newNumbers[old] = originalCount++;
    originals[i] = newNumbers[old];
  }
  return { originals, originalCount };
}

/** The first row of each set of equal ones. */
export function firstRows({ originals, originalCount }: Copies): Int32Array {
  const rows = new Int32Array(originalCount);
  for (let row = originals.length - 1; row >= 0; row--) rows[originals[row]] = row;
  return rows;
}
