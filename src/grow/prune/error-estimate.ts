import { exp, log } from '../../core/math.js';
import { EPSILON } from '../information.js';

const SQRT_TWO_PI = Math.sqrt(2 * Math.PI);
/** Beyond this the series below cancels to nothing; the tail there is under 1e-15. */
const LARGEST_QUANTILE = 8;

/** The standard normal's probability of exceeding z ≥ 0, by the series z + z³/3 + z⁵/(3·5) + … */
function upperTail(z: number): number {
  let sum = 0;
  for (let term = z, odd = 3; sum + term !== sum; term *= (z * z) / odd, odd += 2) sum += term;
  return 0.5 - (sum * exp((-z * z) / 2)) / SQRT_TWO_PI;
}

function normalQuantileOfTail(tail: number): number {
  let low = 0;
  let high = LARGEST_QUANTILE;
  for (let step = 0; step < 64; step++) {
    const middle = (low + high) / 2;
    if (upperTail(middle) > tail) low = middle;
    else high = middle;
  }
  return low;
}

/** C4.5's pessimistic count of a leaf's errors: the upper end of a confidence interval around them. */
export function errorEstimator(pruneConfidence: number): (weight: number, errors: number) => number {
  // Weka holds the confidence in single precision.
  const confidence = Math.fround(pruneConfidence);
  const z = normalQuantileOfTail(confidence);

  function extraErrors(weight: number, errors: number): number {
    if (errors < 1) {
      const withoutErrors = weight * (1 - exp(log(confidence) / weight));
      return withoutErrors + errors * (extraErrors(weight, 1) - withoutErrors);
    }
    if (errors + 0.5 >= weight) return Math.max(weight - errors, 0);
    const rate = (errors + 0.5) / weight;
    const spread = Math.sqrt(rate / weight - (rate * rate) / weight + (z * z) / (4 * weight * weight));
    return (weight * (rate + (z * z) / (2 * weight) + z * spread)) / (1 + (z * z) / weight) - errors;
  }

  return (weight, errors) => (weight < EPSILON ? 0 : errors + extraErrors(weight, errors));
}
