/**
 * Monotonic constraints. A split on a constrained feature must step its way, and it puts a bound halfway between its
 * sides' answers, to which every answer below is clipped. So each leaf on the low side answers less than each on the high.
 */

import type { Node } from '../node.js';
import { type Bounds, clip, type Rows } from '../rows/rows.js';
import type { BestCut } from './best-cut.js';

/** Targets are scaled to at most 1. The two sides' bounds lie this far from halfway, which no rounding can cross. */
const MARGIN = 2 ** -40;

const ROWS_FOR_FULL_GAIN = 30;

export const NO_BOUNDS: Bounds = { lowest: Number.NEGATIVE_INFINITY, highest: Number.POSITIVE_INFINITY };

const leftMean = ({ origin }: Node, left: number, sum: number): number => origin + sum / left;
const rightMean = ({ origin, weight, mean }: Node, left: number, sum: number): number =>
  origin + (mean * weight - sum) / (weight - left);

const clippingError = (bounds: Bounds, mean: number, weight: number): number =>
  weight * (mean - clip(bounds, mean)) * (mean - clip(bounds, mean));

/**
 * What is left of the `gain` of a cut with this weight and sum on its left, once its sides are clipped; -Infinity if
 * it steps the wrong way. A bound that is set high in a tree clips whole regions that differ in other features, so
 * constrained features count for less in large nodes, and are split further down.
 */
export function gainWithinBounds(node: Node, best: BestCut, gain: number, left: number, sum: number): number {
  const bounds = node.bounds as Bounds;
  const first = leftMean(node, left, sum);
  const second = rightMean(node, left, sum);
  const ofSides = clippingError(bounds, first, left) + clippingError(bounds, second, node.weight - left);
  const remaining = gain - ofSides + clippingError(bounds, node.origin + node.mean, node.weight);
  if (best.direction === 0) return remaining;
  if (!(best.direction * (clip(bounds, second) - clip(bounds, first)) > 4 * MARGIN))
    return Number.NEGATIVE_INFINITY;
  return best.mayDefer ? remaining * Math.min(1, Math.sqrt(ROWS_FOR_FULL_GAIN / node.count)) : remaining;
}

/** Gives the children of such a cut their bounds. */
export function boundChildren(node: Node, direction: number, left: number, sum: number, first: Rows): void {
  const second = first.next as Rows;
  const bounds = node.bounds as Bounds;
  first.bounds = second.bounds = bounds;
  if (direction === 0) return;
  const middle = (clip(bounds, leftMean(node, left, sum)) + clip(bounds, rightMean(node, left, sum))) / 2;
  (direction > 0 ? first : second).bounds = { lowest: bounds.lowest, highest: middle - MARGIN };
  (direction > 0 ? second : first).bounds = { lowest: middle + MARGIN, highest: bounds.highest };
}
