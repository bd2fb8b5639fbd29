import { EPSILON, GAIN_TOLERANCE, information, xLogX } from '../information.js';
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
  gain: number;
  readonly splitInfo: number;
  /** Numeric features: the midpoint of the best cut, and how many cuts were admissible. */
  readonly threshold?: number;
  readonly cutCount?: number;
}

/** Which cuts are admissible, and which gains differ. */
export interface CutRules {
  /** What each side must exceed in weight, and reach in rows. */
  readonly weightAbove: number;
  readonly leastDraws: number;
  /** Values that differ by no more are not parted. */
  readonly leastStep: number;
  /** A higher threshold must gain more than this above a lower one. */
  readonly margin: number;
  /** A smaller gain counts as none. */
  readonly leastGain: number;
}

/** Information gain and split information of the open node's features, for ID3, C4.5 and rankings. */
export class GainScorer {
  /** The categories present, after `scoreCategories`. */
  readonly groups = new Groups();
  /** After `openNumbers`: the weight of the rows with a value, and the count of those without. */
  knownWeight = 0.5;
  missingDraws = 0;
  /** After `bestThreshold`: the weight up to it. */
  leftWeight = 0.5;
  private knownCount = 0;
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
   * A branch for each category. Missing values are one more branch, or else they count toward split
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

  /** Makes a numeric feature ready for `bestThreshold`. */
  openNumbers(feature: number): void {
    const { sortedRows: order, labels, weights, draws } = workspace;
    const { node, keys, knownWeights } = this;
    node.withItems();
    keys.gather(feature, node);
    this.knownCount = keys.sort(node.count);
    this.knownWeight = node.weight;
    this.missingDraws = 0;
    for (let k = 0; k < node.classCount; k++) knownWeights[k] = node.classWeights[k];
    for (let at = this.knownCount; at < node.count; at++) {
      knownWeights[labels[order[at]]] -= weights[order[at]];
      this.knownWeight -= weights[order[at]];
      this.missingDraws += draws[order[at]];
    }
  }

  /** The threshold with the highest gain among the rows with a value, or null if none is admissible. */
  bestThreshold(feature: number, rules: CutRules): FeatureScore | null {
    const { sortedKeys: ranks, sortedRows: order, draws } = workspace;
    const { weightAbove, leastDraws, leastStep, margin, leastGain } = rules;
    const { node, keys, sides, knownWeights, knownWeight, knownCount } = this;
    const { weight, classCount } = node;
    const { values } = keys.table.features[feature];
    let first = 0;
    let last = knownCount;
    for (let left = 0; left < leastDraws && first < knownCount; ) left += draws[order[first++]];
    for (let right = 0; right < leastDraws && last > 0; ) right += draws[order[--last]];
    sides.reset({ weight: knownWeight, classWeights: knownWeights, classCount });

    let cutCount = 0;
    let bestGain = 0;
    let bestAt = 0;
    let bestLeft = 0;
    for (let from = 0, at = first || 1; at <= last; at++) {
      if (ranks[at] === ranks[at - 1] || !(values[ranks[at - 1]] + leastStep < values[ranks[at]])) continue;
      sides.moveLeft(from, at);
      from = at;
      if (sides.leftWeight <= weightAbove || knownWeight - sides.leftWeight <= weightAbove) continue;
      const gain = sides.gain() / weight;
      const isBetter = gain - bestGain > margin && gain >= leastGain;
      if (isBetter) bestGain = gain;
      if (isBetter || cutCount === 0) {
        bestAt = at;
        bestLeft = sides.leftWeight;
      }
      cutCount++;
    }
    if (cutCount === 0) return null;
    this.leftWeight = bestLeft;
    const threshold = midpoint(values[ranks[bestAt - 1]], values[ranks[bestAt]]);
    return { feature, gain: bestGain, splitInfo: this.splitInfo(), threshold, cutCount };
  }

  private splitInfo(): number {
    const { leftWeight, knownWeight } = this;
    const { weight } = this.node;
    const branches = xLogX(leftWeight) + xLogX(knownWeight - leftWeight) + xLogX(weight - knownWeight);
    return (xLogX(weight) - branches) / weight;
  }

  /**
   * The textbooks' threshold, without C4.5's limits. Where missing values are a value, they are a third branch,
   * and the threshold is infinite if they can only be parted from the rest.
   */
  scorePlainThresholds(feature: number, gapsAreAValue: boolean, leastDraws = 1): FeatureScore | null {
    this.openNumbers(feature);
    const rules = { weightAbove: -EPSILON, leastDraws, leastStep: 0, margin: GAIN_TOLERANCE, leastGain: 0 };
    const score = this.bestThreshold(feature, rules);
    const { node, knownWeights, missingDraws } = this;
    if (!gapsAreAValue || missingDraws === 0 || node.drawCount - missingDraws < leastDraws) return score;

    const { weight, classWeights, classCount } = node;
    let ofMissing = xLogX(weight - this.knownWeight);
    for (let k = 0; k < classCount; k++) ofMissing -= xLogX(classWeights[k] - knownWeights[k]);
    const remaining = information(knownWeights, 0, classCount) + ofMissing;
    const gain = Math.max(0, information(classWeights, 0, classCount) - remaining) / weight;
    if (score) return { ...score, gain: score.gain + gain };
    this.leftWeight = this.knownWeight;
    return { feature, gain, splitInfo: this.splitInfo(), threshold: Number.POSITIVE_INFINITY };
  }
}
