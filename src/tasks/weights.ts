/** Only the ratios of row weights mean anything, so the weights are brought to where their products stay in range. */
import { CopseError } from '../core/errors.js';
import { quote } from '../core/words.js';

/** As a share of the heaviest. A lighter weight would be lost in the rounding of sums, and is raised to this. */
const LIGHTEST_SHARE = 2 ** -36;
const HEAVIEST = 2 ** 10;
/** Multiplying by this and taking the difference back keeps 33 bits of a number (Veltkamp's split). */
const SPLITTER = 2 ** 20 + 1;

/** A copy of a weight column's cells. Only the rows that have a target need a weight. */
export function checkedWeights(
  column: string,
  cells: ArrayLike<number>,
  hasTarget: (row: number) => boolean,
): Float64Array {
  const where = `The weight column ${quote(column)}`;
  const details = { column, option: 'weightColumn' };
  const weights = Float64Array.from(cells);
  let total = 0;
  for (let row = 0; row < weights.length; row++) {
    const weight = weights[row];
    const isValid = weight >= 0 && weight < Infinity;
    if (!hasTarget(row)) weights[row] = isValid ? weight : 0;
    else if (isValid) total += weight;
    else {
      const found = Number.isNaN(weight) ? 'a missing value' : weight;
      throw new CopseError('BAD_DATA', `${where} has ${found} in row ${row + 1}. A weight is 0 or more.`, {
        ...details,
        row: row + 1,
      });
    }
  }
  if (total > 0 && total < Infinity) return weights;
  throw new CopseError('BAD_DATA', `${where} adds up to ${total}.`, {
    ...details,
    cures: ['give the rows ordinary positive weights'],
  });
}

/** Of the weights above 0. */
export function weightRange(weights: Float64Array): { lightest: number; heaviest: number } {
  let lightest = Infinity;
  let heaviest = 0;
  for (let row = 0; row < weights.length; row++) {
    if (weights[row] > 0 && weights[row] < lightest) lightest = weights[row];
    if (weights[row] > heaviest) heaviest = weights[row];
  }
  return { lightest, heaviest };
}

/**
 * The same numbers, whatever the weights were multiplied by: the lightest is 1, unless the heaviest would then pass
 * `HEAVIEST`. Their last bits, which that multiplication disturbs, are rounded off.
 */
export function unitWeights(weights: Float64Array): Float64Array {
  const { lightest, heaviest } = weightRange(weights);
  const unit = Math.max(lightest, heaviest / HEAVIEST);
  return weights.map((weight) => {
    const ratio = weight > 0 ? Math.max(LIGHTEST_SHARE * HEAVIEST, weight / unit) : 0;
    return SPLITTER * ratio - (SPLITTER * ratio - ratio);
  });
}

/** For sums that users read, as in a tree's nodes or a confusion matrix: ordinary weights keep their own unit. */
export function workableWeights(weights: Float64Array | null | undefined): Float64Array | null {
  if (!weights) return null;
  const { lightest, heaviest } = weightRange(weights);
  return lightest >= LIGHTEST_SHARE * heaviest && heaviest >= 2 ** -20 && heaviest <= 2 ** 40
    ? weights
    : unitWeights(weights);
}
