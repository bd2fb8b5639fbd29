import { staggered } from '../core/arrays.js';
import { scratch } from '../core/scratch.js';

/** The column that is being encoded. */
export const { arrays: column, fit: fitColumn } = scratch((rowCount) => {
  const numbers = staggered(Float64Array, rowCount);
  return {
    /** By row. */
    numbers,
    halvesOfNumbers: new Int32Array(numbers.buffer, numbers.byteOffset),
    ranks: staggered(Int32Array, rowCount),
    buckets: staggered(Uint8Array, rowCount),
    /** By rank, the gaps' included. */
    values: staggered(Float64Array, rowCount + 1),
    byRank: staggered(Int32Array, rowCount + 1),
  };
});
