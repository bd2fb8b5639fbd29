import { log2 } from '../core/math.js';

/** C4.5 counts anything smaller as nothing. */
export const EPSILON = 1e-6;

/** In bits. Gains that differ by less are equal but for rounding, and the earlier feature comes first. */
export const GAIN_TOLERANCE = 1e-11;

const TABLE_SIZE = 1 << 14;
const table = new Float64Array(TABLE_SIZE);

/** x · log₂ x. The information in class weights c, in bits times weight, is xLogX(Σ c) − Σ xLogX(c). */
export function xLogX(x: number): number {
  const whole = x & (TABLE_SIZE - 1);
  if (whole !== x) return x > 0 ? x * log2(x) : 0;
  if (table[whole] === 0 && whole > 1) table[whole] = x * log2(x);
  return table[whole];
}

/** Entropy in bits times total weight, of `weights[start … end)`. */
export function information(weights: ArrayLike<number>, start = 0, end = weights.length): number {
  let total = 0;
  let parts = 0;
  for (let k = start; k < end; k++) {
    total += weights[k];
    parts += xLogX(weights[k]);
  }
  return xLogX(total) - parts;
}
