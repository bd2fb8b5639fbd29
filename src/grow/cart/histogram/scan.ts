/** Finds the best cut among the listed keys of a scalar node. */

import { xLogX } from '../../information.js';
import type { Node } from '../../node.js';
import { workspace } from '../../rows/workspace.js';
import { type BestCut, EVERY_CUT, GAPS_LEFT, ONLY_GAPS } from '../best-cut.js';
import { gainWithinBounds } from '../monotonic.js';

const informationOfPair = (weight: number, second: number): number =>
  xLogX(weight) - xLogX(second) - xLogX(weight - second);

/** What a cut of a scalar node gains, given the weight and the sum on its left. */
export function scalarGain(node: Node, best: BestCut, left: number, sum: number): number {
  const { weight, mean, classWeights } = node;
  const excess = sum - left * mean;
  const gain =
    best.byEntropy === true
      ? best.impurity - informationOfPair(left, sum) - informationOfPair(weight - left, classWeights[1] - sum)
      : (excess * excess * weight) / (left * (weight - left));
  return node.bounds === null ? gain : gainWithinBounds(node, best, gain, left, sum);
}

/**
 * Tries a cut before each of the first `known` keys; the gaps, if any, are listed after them. A cut gains
 * excess² · weight / (left · right), where excess is the left's sum above what the node's mean would give it.
 * Entropy gains at most that over the node's variance, in nats, so the same test spares most of its logarithms.
 */
export function scanScalars(node: Node, known: number, gaps: number, only: number, best: BestCut): void {
  const { listedKeys, listedWeights, listedSums } = workspace;
  const { weight, mean } = node;
  const { leastWeight } = best;
  const scale = (best.byEntropy === true ? Math.LN2 * mean * (1 - mean) : 1) / weight;
  const end = only === EVERY_CUT ? known : only + 1;
  let bar = best.bar * scale;
  let position = gaps === GAPS_LEFT ? 0 : 1;
  let left = listedWeights[gaps === GAPS_LEFT ? known : 0];
  let sum = listedSums[gaps === GAPS_LEFT ? known : 0];
  for (; position < only; position++) {
    left += listedWeights[position];
    sum += listedSums[position];
  }
  for (; position < end; position++) {
    const excess = sum - left * mean;
    if (
      excess * excess > bar * (left * (weight - left)) &&
      left >= leastWeight &&
      weight - left >= leastWeight
    ) {
      const gain = scalarGain(node, best, left, sum);
      if (gain > best.bar) {
        best.accept(
          gain,
          position === 0 ? ONLY_GAPS : listedKeys[position - 1],
          listedKeys[position],
          gaps,
          left,
          sum,
        );
        bar = best.bar * scale;
      }
    }
    left += listedWeights[position];
    sum += listedSums[position];
  }
}
