import { indices } from '../../core/arrays.js';
import { Random } from '../../core/random.js';

/** Up to `size` rows in random order. The seed is fixed: what is said of a table depends on the table alone. */
export function sampleRows(rowCount: number, size: number): Int32Array {
  const count = Math.min(rowCount, Math.ceil(size));
  return new Random(0).shuffle(indices(rowCount), count).subarray(0, count);
}
