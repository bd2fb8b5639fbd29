// Math.log and Math.exp differ in their last bit between engines. These use only the operations that
// IEEE 754 rounds exactly, so whatever a model stores is the same in every runtime.

/** ln 2 in two parts: the first has so few bits that its product with any exponent is exact. */
const LN2_HIGH = 2977044471 / 4294967296;
const LN2_LOW = 1.9082149292705877e-10;
const SMALLEST_NORMAL = 2.2250738585072014e-308;
const BIAS = 1023;

const double = new Float64Array([1]);
const words = new Int32Array(double.buffer);
const HIGH_WORD = words[0] === 0 ? 1 : 0;

/** 2^(BIAS − i) at index i. */
const INVERSE_POWERS = new Float64Array(2048);
INVERSE_POWERS[BIAS] = 1;
for (let i = BIAS - 1; i >= 0; i--) INVERSE_POWERS[i] = INVERSE_POWERS[i + 1] * 2;
for (let i = BIAS + 1; i < 2048; i++) INVERSE_POWERS[i] = INVERSE_POWERS[i - 1] / 2;

/** For the 256 numbers in [0.75, 1.5) that have nine significant bits: the number, its inverse, its log. */
const GRID = new Float64Array(3 * 256);
for (let slot = 0; slot < 256; slot++) {
  const point = slot < 128 ? 0.75 + slot / 512 : 0.5 + slot / 256;
  GRID[3 * slot] = point;
  GRID[3 * slot + 1] = 1 / point;
  GRID[3 * slot + 2] = logBySeries(point);
}

/** ln x = 2 artanh s, arranged so that rounding touches only the small terms. */
function logBySeries(x: number): number {
  const excess = x - 1;
  const s = excess / (x + 1);
  let tail = 0;
  for (let power = 27; power > 1; power -= 2) tail = (tail + 2 / power) * s * s;
  return excess - s * (excess - tail);
}

/** x ≈ 2^exponent × a grid point: the biased exponent in the upper bits, the slot in the lowest eight. */
function locate(x: number): number {
  double[0] = x;
  return ((words[HIGH_WORD] + 0x800) >> 12) + 128;
}

/** ln of x without its power of two. The offset is below 2^−9, so six terms reach full precision. */
function logOfFraction(x: number, place: number): number {
  const at = 3 * (place & 255);
  const offset = (x * INVERSE_POWERS[place >> 8] - GRID[at]) * GRID[at + 1];
  const square = offset * offset;
  const tail = offset * (1 / 3) - 0.5 + square * (offset * 0.2 - 0.25 - square * (1 / 6));
  return GRID[at + 2] + (offset + square * tail);
}

/** Kept apart so that `log2` stays small enough to be inlined, and so allocates nothing. */
function log2OfExtreme(x: number): number {
  if (x === 0) return -Infinity;
  if (x === Infinity) return x;
  return x > 0 ? log2(x * INVERSE_POWERS[BIAS - 64]) - 64 : NaN;
}

/** Exact at powers of two. */
export function log2(x: number): number {
  if (!(x >= SMALLEST_NORMAL && x < Infinity)) return log2OfExtreme(x);
  const place = locate(x);
  return (place >> 8) - BIAS + logOfFraction(x, place) * Math.LOG2E;
}

export function log(x: number): number {
  if (!(x >= SMALLEST_NORMAL && x < Infinity)) return log2OfExtreme(x) * Math.LN2;
  const place = locate(x);
  const exponent = (place >> 8) - BIAS;
  return exponent * LN2_HIGH + (logOfFraction(x, place) + exponent * LN2_LOW);
}

/** ln(1 + x), with the part of x that the addition rounds away put back. */
export function log1p(x: number): number {
  const sum = 1 + x;
  return sum > 0 && sum < 2 ? log(sum) + (x - (sum - 1)) / sum : log(sum);
}

export function exp(x: number): number {
  if (!(Math.abs(x) < 750)) return x < 0 ? 0 : x * Infinity;
  const exponent = Math.round(x * Math.LOG2E);
  const rest = x - exponent * LN2_HIGH - exponent * LN2_LOW;
  let tail = 0;
  for (let term = 14; term > 1; term--) tail = ((1 + tail) * rest) / term;
  // Two factors, as one could overflow where the result does not.
  const half = exponent >> 1;
  return (1 + (rest + rest * tail)) * INVERSE_POWERS[BIAS - half] * INVERSE_POWERS[BIAS - exponent + half];
}

/** A power of two that brings the largest magnitude near 1. Halving and doubling are exact in every runtime. */
export function scaleFor(values: Float64Array | Float32Array): number {
  let largest = 0;
  for (let at = 0; at < values.length; at++)
    if (Math.abs(values[at]) > largest) largest = Math.abs(values[at]);
  let scale = 1;
  while (largest * scale > 1) scale /= 2;
  while (largest > 0 && largest * scale < 0.5 && scale < 1e300) scale *= 2;
  return scale;
}
