/** Sorts rows into sets that are equal in every column. */
import { sharedArray } from '../../../core/arrays.js';
import type { Copies } from '../../../grow/recipe.js';
import type { FeatureValues } from '../../../table/column.js';

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** A missing number equals another. */
export const areEqual = (a: number, b: number): boolean => a === b || (Number.isNaN(a) && Number.isNaN(b));

function addToHashes(hashes: Int32Array, cells: FeatureValues, rows: Int32Array): void {
  for (let i = 0; i < rows.length; i++) {
    const cell = cells[rows[i]];
    // NaN has many bit patterns, and zero has two.
    double[0] = Number.isNaN(cell) ? Number.MIN_VALUE : cell + 0;
    const hash = Math.imul(hashes[i] ^ halves[1], 0x9e3779b1) ^ halves[0];
    hashes[i] = hash ^ (hash >>> 15);
  }
}

function areEqualRows(columns: readonly FeatureValues[], a: number, b: number): boolean {
  for (const cells of columns) if (!areEqual(cells[a], cells[b])) return false;
  return true;
}

/** Numbers the distinct ones among `rows` as they first appear. */
export function equalRows(columns: readonly FeatureValues[], rows: Int32Array): Copies {
  const hashes = new Int32Array(rows.length);
  for (const cells of columns) addToHashes(hashes, cells, rows);
  const shift = Math.clz32(2 * rows.length + 1);
  const slots = new Int32Array(2 ** (32 - shift)).fill(-1);
  const originals = new Int32Array(rows.length);
  let originalCount = 0;
  for (let i = 0; i < rows.length; i++) {
    let slot = Math.imul(hashes[i], 0x85ebca6b) >>> shift;
    let first = slots[slot];
    while (first >= 0 && !(hashes[first] === hashes[i] && areEqualRows(columns, rows[first], rows[i]))) {
      slot = (slot + 1) & (slots.length - 1);
      first = slots[slot];
    }
    if (first < 0) slots[slot] = i;
    originals[i] = first < 0 ? originalCount++ : originals[first];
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
