/**
 * A crowd is one big set of equal rows, such as a form left at its defaults. It is a common case and no copying:
 * held out whole, it would be unknown to a third of a forest's trees.
 */
import type { Copies } from '../../../grow/recipe.js';
import { countByCode } from '../../../table/categories.js';

/** More big sets than this look like a rare class that was oversampled. */
const MOST_CROWDS = 3;
/** A crowd is at least this many times as large as any set that is not one. */
const CROWD_FACTOR = 8;

/** The largest set that is no crowd. */
function largestOrdinarySize(sizes: ArrayLike<number>): number {
  const largestFirst = Int32Array.from(sizes).sort().reverse();
  let crowds = Math.min(MOST_CROWDS, sizes.length - 1);
  while (crowds > 0 && largestFirst[crowds - 1] < CROWD_FACTOR * largestFirst[crowds]) crowds--;
  return largestFirst[crowds];
}

/** Makes each row of a crowd an original of its own. */
export function withoutCrowds(equal: Copies): Copies {
  const sizes = countByCode(equal.originals, equal.originalCount);
  const largest = largestOrdinarySize(sizes);
  const newNumbers = new Int32Array(equal.originalCount).fill(-1);
  let originalCount = 0;
  const originals = equal.originals.map((old) => {
    if (newNumbers[old] < 0 || sizes[old] > largest) newNumbers[old] = originalCount++;
    return newNumbers[old];
  });
  return { originals, originalCount };
}
