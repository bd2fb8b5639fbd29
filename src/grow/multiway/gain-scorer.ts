import { EPSILON, information, xLogX } from '../information.js';
import type { Node } from '../node.js';
import { Groups } from '../rows/groups.js';
import { type Keys, midpoint } from '../rows/keys.js';
import { workspace } from '../rows/workspace.js';
import { EntropySides } from './entropy-sides.js';

/** C4.5 takes values closer than this for equal. */
export const LEAST_STEP = 1e-5;

/** One feature's merit at a node, in bits. */
export interface FeatureScore {
  readonly feature: number;
  readonly gain: number;
  readonly splitInfo: number;
  /** Numeric features: the midpoint of the best cut, and how many cuts were admissible. */
  readonly threshold?: number;
  readonly cutCount?: number;
}

/** Information gain and split information of the open node's features, for ID3, C4.5 and rankings. */
export class GainScorer {
  /** The categories present, after `scoreCategories`. */
  readonly groups = new Groups();
  private readonly node: Node;
  private readonly keys: Keys;
  private readonly sides: EntropySides;
  private readonly knownWeights: Float64Array;

  constructor(node: Node, keys: Keys) {
    this.node = node;
    this.keys = keys;
    this.sides = new EntropySides(node.set.classCount);
    this.knownWeights = new Float64Array(node.set.classCount);
  }

  /**
   * A branch for each category. Gaps are one more branch for ID3; for C4.5 they count toward split
   * information, but only dilute the gain.
   */
  scoreCategories(feature: number, gapsAreAValue: boolean): FeatureScore {
    const { node, keys, groups, knownWeights } = this;
    const { weight, classCount } = node;
    keys.gather(feature, node);
    groups.fill(node, keys.levelCount);
    for (let k = 0; k < classCount; k++) knownWeights[k] = 0;
    let remaining = 0;
    for (let group = 0; group < groups.count; group++) {
      if (!gapsAreAValue && groups.keys[group] === keys.levelCount) continue;
      remaining += information(groups.sums, group * classCount, (group + 1) * classCount);
      for (let k = 0; k < classCount; k++) knownWeights[k] += groups.sums[group * classCount + k];
    }
    const gain = Math.max(0, information(knownWeights, 0, classCount) - remaining) / weight;
    return { feature, gain, splitInfo: information(groups.weights, 0, groups.count) / weight };
  }

  /**
   * The threshold with the highest gain among the rows with a value, or null if there is none.
   * `leastSide` gives the weight that each side needs, from the weight and draws of those rows; values
   * that differ by no more than `leastStep` are not parted. The lowest threshold wins a near tie.
   */
  scoreThresholds(
    feature: number,
    leastSide: (knownWeight: number, knownDraws: number) => number,
    leastStep: number,
  ): FeatureScore | null {
    const { sortedKeys: ranks, sortedRows: order, labels, weights, draws } = workspace;
    const { node, keys, sides, knownWeights } = this;
    const { weight, classCount } = node;
    const { values } = keys.table.features[feature];
    node.withItems();
    keys.gather(feature, node);
    const known = keys.sort(node.count);
    let knownWeight = weight;
    let knownDraws = node.drawCount;
    for (let k = 0; k < classCount; k++) knownWeights[k] = node.classWeights[k];
    for (let at = known; at < node.count; at++) {
      knownWeights[labels[order[at]]] -= weights[order[at]];
      knownWeight -= weights[order[at]];
      knownDraws -= draws[order[at]];
    }
    const least = leastSide(knownWeight, knownDraws) - EPSILON;
    sides.reset({ weight: knownWeight, classWeights: knownWeights, classCount });

    let cutCount = 0;
    let bestGain = 0;
    let bestAt = 0;
    let bestLeft = 0;
    for (let from = 0, at = 1; at < known; at++) {
      if (ranks[at] === ranks[at - 1] || !(values[ranks[at - 1]] + leastStep < values[ranks[at]])) continue;
      sides.moveLeft(from, at);
      from = at;
      if (sides.leftWeight <= least || knownWeight - sides.leftWeight <= least) continue;
      const gain = sides.gain() / weight;
      const isBetter = gain - bestGain > EPSILON && gain * knownWeight >= EPSILON;
      if (isBetter) bestGain = gain;
      if (isBetter || cutCount === 0) {
        bestAt = at;
        bestLeft = sides.leftWeight;
      }
      cutCount++;
    }
    if (cutCount === 0) return null;
    const branches = xLogX(bestLeft) + xLogX(knownWeight - bestLeft) + xLogX(weight - knownWeight);
    const threshold = midpoint(values[ranks[bestAt - 1]], values[ranks[bestAt]]);
    return { feature, gain: bestGain, splitInfo: (xLogX(weight) - branches) / weight, threshold, cutCount };
  }
}
