import { midpoint } from '../rows/keys.js';
import { Subset } from './subset.js';

/** As a share of the node's impurity. Rounding stays below it, so scaling all weights changes no choice. */
const TIE_TOLERANCE = 1e-11;

/** Stands for `low` when the left side holds the gaps and nothing else. */
export const ONLY_GAPS = -1;
export const NO_GAPS = 0;
export const GAPS_LEFT = 1;
export const GAPS_RIGHT = 2;

/** What `low` and `high` are: buckets, something that gave `threshold`, or places in an order of categories. */
export const BY_BUCKET = 0;
export const BY_THRESHOLD = 1;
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
  /** The left side's sum of weight times target, where the scan knew it; otherwise NaN. */
  leftSum = 0.5;
  form = BY_BUCKET;
  threshold = 0.5;
  readonly subset = new Subset();
  /** How many cuts have been accepted, by which a caller sees whether its scan found one. */
  version = 0;
  /** The fewest drawn rows that a side may have. */
  readonly minDraws: number;
  /** The same for scans that know only weights: these are draws wherever it is above 1. */
  readonly leastWeight: number;
  tolerance = 0.5;

  constructor(minDraws: number) {
    this.minDraws = minDraws;
    this.leastWeight = minDraws > 1 ? minDraws : 2 ** -1000;
  }

  reset(impurity: number): void {
    this.tolerance = TIE_TOLERANCE * impurity;
    this.bar = -1;
    this.version = 0;
  }

  accept(
    gain: number,
    low: number,
    high: number,
    gaps: number,
    leftWeight: number,
    leftSum = Number.NaN,
  ): void {
    this.leftSum = leftSum;
    this.gain = gain;
    this.bar = gain + this.tolerance;
    this.low = low;
    this.high = high;
    this.gaps = gaps;
    this.leftWeight = leftWeight;
    this.form = BY_BUCKET;
    this.version++;
  }

  /** Turns the cut just accepted into a threshold between two ranks. */
  placeBetween(values: ArrayLike<number>, lowRank: number, highRank: number): void {
    this.form = BY_THRESHOLD;
    if (this.low !== ONLY_GAPS) this.threshold = midpoint(values[lowRank], values[highRank]);
  }

  /** Turns the cut just accepted into a subset, which the caller then fills. */
  placeAsSubset(): Subset {
    this.form = BY_SUBSET;
    return this.subset.clear();
  }
}
