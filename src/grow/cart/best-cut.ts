import type { Recipe } from '../recipe.js';

/** As a share of the node's impurity. Rounding stays below it, so scaling all weights changes no choice. */
const TIE_TOLERANCE = 1e-11;

const DEEP_ENOUGH_TO_DEFER = 12;

/** Stands for `low` when the left side holds the gaps and nothing else. */
export const ONLY_GAPS = -1;
export const NO_GAPS = 0;
export const GAPS_LEFT = 1;
export const GAPS_RIGHT = 2;

/** A scan tries every cut, or else only the one before the position that it is given. */
export const EVERY_CUT = -1;

/** What the cut parts: the buckets `low` and `high`, those ranks, or the categories that were kept as a subset. */
export const BY_BUCKET = 0;
export const BY_RANK = 1;
export const BY_SUBSET = 2;

/** The best two-way cut of a node so far. A later cut must do better than it, not just as well. */
export class BestCut {
  /** The gain to exceed. It starts below zero, since a cut that gains nothing may open the way to others. */
  bar = -0.5;
  gain = 0.5;
  /** The keys on either side of the cut, in whatever terms the scan that found it was given. */
  low = 0;
  high = 0;
  gaps = NO_GAPS;
  leftWeight = 0.5;
  /** In a scalar node, the left side's sum of weight times target. */
  leftSum = 0.5;
  /** How many cuts have been accepted, by which a caller sees whether its scan found one. */
  version = 0;
  /** Set by the search whose scan found the cut. `drawn` is the threshold that a random cut asked for, or NaN. */
  feature = 0;
  form = BY_BUCKET;
  drawn = Number.NaN;

  /** The constraint on the feature that is being searched: see monotonic.ts. */
  direction = 0;
  /** A tree of limited depth may have no later chance to split such a feature. */
  readonly mayDefer: boolean;

  /** The fewest drawn rows that a side may have. */
  readonly minDraws: number;
  /** The same for scans that know only weights: these are draws wherever it is above 1. */
  readonly leastWeight: number;
  readonly byEntropy: boolean;
  /** The gain of a perfect split. */
  impurity = 0.5;
  private tolerance = 0.5;

  constructor({ minRowsPerLeaf, criterion, maxDepth }: Recipe, isWeighted: boolean) {
    this.minDraws = minRowsPerLeaf;
    this.leastWeight = minRowsPerLeaf > 1 && !isWeighted ? minRowsPerLeaf : 2 ** -1000;
    this.mayDefer = maxDepth > DEEP_ENOUGH_TO_DEFER;
    this.byEntropy = criterion === 'entropy';
  }

  reset(impurity: number): void {
    this.impurity = impurity;
    this.tolerance = TIE_TOLERANCE * impurity;
    this.bar = -1;
    this.version = 0;
  }

  accept(gain: number, low: number, high: number, gaps: number, leftWeight: number, leftSum: number): void {
    this.gain = gain;
    this.bar = gain + this.tolerance;
    this.low = low;
    this.high = high;
    this.gaps = gaps;
    this.leftWeight = leftWeight;
    this.leftSum = leftSum;
    this.version++;
  }
}
