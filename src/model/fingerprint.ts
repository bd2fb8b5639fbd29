import type { FeatureColumns } from '../table/column.js';

const SAMPLED_COLUMNS = 8;
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** A 32-bit digest of a few of the features. Being a sum over rows, it ignores their order. */
export function fingerprint({ rowCount, columns }: FeatureColumns): number {
  let digest = rowCount;
  for (let index = 0; index < columns.length; index += Math.ceil(columns.length / SAMPLED_COLUMNS)) {
    const column = columns[index];
    for (let row = 0; row < rowCount; row++) {
      // NaN has many bit patterns, and zero has two.
      double[0] = Number.isNaN(column[row]) ? Number.MIN_VALUE : column[row] + 0;
      const hash = Math.imul(halves[0] ^ Math.imul(halves[1] ^ (halves[1] >>> 15), 0x85ebca6b), 0xc2b2ae35);
      digest = (digest + Math.imul(hash ^ (hash >>> 16), 2 * index + 1)) | 0;
    }
  }
  return digest >>> 0;
}
