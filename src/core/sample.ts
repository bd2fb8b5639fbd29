/** Samples and random orders of rows. */
import { indices, pick } from './arrays.js';
import { Random } from './random.js';
import { sortedOrder } from './sort.js';

/** The streams of a seed that deal rows. Trees have those from 0 up. */
export const STREAMS = { isolationPool: -1, folds: -2, validation: -3 };

/** Up to `size` rows in random order. The seed is fixed: what is said of a table depends on the table alone. */
export function fixedSample(rowCount: number, size: number): Int32Array {
  const count = Math.min(rowCount, Math.ceil(size));
  return new Random(0).shuffle(indices(rowCount), count).subarray(0, count);
}

/** `rows` sorted by their `strata`, and at random within each, so that evenly spaced picks are in proportion. */
export function stratifiedOrder(
  rows: Int32Array,
  strata: Int32Array | Float64Array | null,
  random: Random,
): Int32Array {
  const order = random.shuffle(rows.slice());
  return strata ? pick(order, sortedOrder(new Float64Array(pick(strata, order)))) : order;
}
