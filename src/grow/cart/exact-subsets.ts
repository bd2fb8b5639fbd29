/**
 * A single tree's search of categories, where three classes or more leave no one order that holds the best subset.
 * It tries every subset or, with many categories, the order by each class.
 */
import { indices } from '../../core/arrays.js';
import { information } from '../information.js';
import type { Node } from '../node.js';
import type { Groups } from '../rows/groups.js';
import { type BestCut, NO_GAPS } from './best-cut.js';
import type { Subset } from './categories.js';

const MOST_GROUPS_FOR_EVERY_SUBSET = 10;
const MOST_ORDERS = 32;

/** Positions among the node's classes. Ties go by the class, not by which of them the rows met first. */
function heaviestClasses({ classes, classWeights, classCount }: Node): Int32Array {
  const byWeight = (a: number, b: number): number =>
    classWeights[b] - classWeights[a] || classes[a] - classes[b];
  return indices(classCount).sort(byWeight).subarray(0, MOST_ORDERS);
}

/** Weight times impurity, in the units of Node's. */
function impurityOf(classWeights: Float64Array, weight: number, byEntropy: boolean): number {
  if (byEntropy) return information(classWeights);
  let squares = 0;
  for (let k = 0; k < classWeights.length; k++) squares += classWeights[k] * classWeights[k];
  return (weight - squares / weight) / 2;
}

/** `groups` hold the node's rows by category and class. */
export function searchSubsets(
  node: Node,
  groups: Groups,
  gapKey: number,
  best: BestCut,
  subset: Subset,
): void {
  const { count, keys, weights, draws, sums, width } = groups;
  const [lefts, rights] = [new Float64Array(width), new Float64Array(width)];
  const isLeft = new Uint8Array(count);
  let left = 0;
  let leftDraws = 0;

  function move(group: number): void {
    const sign = isLeft[group] ? -1 : 1;
    isLeft[group] ^= 1;
    left += sign * weights[group];
    leftDraws += sign * draws[group];
    for (let k = 0; k < width; k++) {
      lefts[k] += sign * sums[group * width + k];
      rights[k] = node.classWeights[k] - lefts[k];
    }
  }

  function tryCut(): void {
    const right = node.weight - left;
    if (Math.min(leftDraws, node.drawCount - leftDraws) < best.minDraws || !(left > 0 && right > 0)) return;
    const gain =
      best.impurity - impurityOf(lefts, left, best.byEntropy) - impurityOf(rights, right, best.byEntropy);
    if (!(gain > best.bar)) return;
    best.accept(gain, 0, 0, NO_GAPS, left, 0);
    subset.clear();
    for (let group = 0; group < count; group++) subset.add(keys[group], 1 - isLeft[group], gapKey);
  }

  if (count <= MOST_GROUPS_FOR_EVERY_SUBSET) {
    move(0);
    // In Gray's order each subset differs from the last by one group, and the first group stays on the left.
    for (let step = 1; step <= 1 << (count - 1); step++) {
      tryCut();
      if (step < 1 << (count - 1)) move(32 - Math.clz32(step & -step));
    }
    return;
  }
  for (const k of heaviestClasses(node)) {
    const shareOf = (group: number): number => Math.fround(sums[group * width + k] / weights[group]);
    for (const group of indices(count).sort((a, b) => shareOf(a) - shareOf(b) || a - b)) {
      move(group);
      tryCut();
    }
    isLeft.fill(0);
    lefts.fill(0);
    left = leftDraws = 0;
  }
}
