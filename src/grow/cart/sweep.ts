/**
 * Moves a node's rows one by one, in the order of their keys, to the left of a cut. A class histogram takes a step
 * for each class in each bucket, so this is quicker where most of those would be empty. It also serves where rows
 * have weights and must be counted too, which no histogram does.
 */
import { xLogX } from '../information.js';
import type { Node } from '../node.js';
import { MAX_CLASSES } from '../recipe.js';
import { workspace } from '../rows/workspace.js';
import { type BestCut, EVERY_CUT, GAPS_LEFT, ONLY_GAPS } from './best-cut.js';
import { scalarGain } from './histogram/scan.js';

const sides = {
  /** By class. */
  lefts: new Float64Array(MAX_CLASSES),
  totals: new Float64Array(MAX_CLASSES),
} as const;

/** The keys have been sorted. The first `known` have values, and the rest are gaps. */
export function sweepRows(node: Node, known: number, gaps: number, only: number, best: BestCut): void {
  const { sortedKeys, sortedRows, weights, draws, labels, sums } = workspace;
  const { lefts, totals } = sides;
  const { weight, count, classCount, classWeights, isScalar, drawCount } = node;
  const { minDraws, leastWeight, byEntropy } = best;
  // Each side's sum over the classes of their weight squared, or for entropy of xLogX of it.
  let leftTerms = 0;
  let rightTerms = 0;
  for (let k = 0; k < classCount; k++) {
    lefts[k] = 0;
    totals[k] = classWeights[k];
    rightTerms += byEntropy === true ? xLogX(totals[k]) : totals[k] * totals[k];
  }
  const purity = rightTerms / weight;
  const isGini = isScalar === false && byEntropy === false;
  const last = (only === EVERY_CUT ? known - 1 : only) | 0;
  let bar = 2 * best.bar + purity;
  let left = 0;
  let leftSum = 0;
  let leftDraws = 0;
  // Gaps that go left are the first to move, from the places before 0, which wrap round to the end.
  for (let at = gaps === GAPS_LEFT ? known - count : 0; at < last; at++) {
    const item = sortedRows[(at + (count & (at >> 31))) | 0];
    const moved = weights[item];
    left += moved;
    leftDraws = (leftDraws + draws[item]) | 0;
    const right = weight - left;
    if (isScalar === true) leftSum += sums[item];
    else {
      const label = labels[item];
      const before = lefts[label];
      lefts[label] = before + moved;
      if (isGini === true) {
        const growth = moved * (before + before + moved);
        leftTerms += growth;
        rightTerms += growth - 2 * moved * totals[label];
        // Few rows pass this, whereas whether the next key differs cannot be foreseen.
        if (!(leftTerms * right + rightTerms * left > bar * (left * right))) continue;
      } else {
        leftTerms += xLogX(before + moved) - xLogX(before);
        rightTerms += xLogX(totals[label] - before - moved) - xLogX(totals[label] - before);
      }
    }
    if (at < -1 || at + 1 < only || (at >= 0 && sortedKeys[at] === sortedKeys[at + 1])) continue;
    if (leftDraws < minDraws || drawCount - leftDraws < minDraws || right < leastWeight) continue;
    const gain =
      isScalar === true
        ? scalarGain(node, best, left, leftSum)
        : isGini === true
          ? (leftTerms / left + rightTerms / right - purity) / 2
          : best.impurity - (xLogX(left) - leftTerms) - (xLogX(right) - rightTerms);
    if (!(gain > best.bar)) continue;
    best.accept(gain, at < 0 ? ONLY_GAPS : sortedKeys[at], sortedKeys[at + 1], gaps, left, leftSum);
    bar = 2 * best.bar + purity;
  }
}
