import { staggered } from '../core/arrays.js';
import type { Random } from '../core/random.js';

/** One pass over a node's rows can sum this many features. */
export const BATCH_SIZE = 4;

export const drawn = {
  /** The features that were drawn last. */
  batch: staggered(Int32Array, BATCH_SIZE),
} as const;

/**
 * Deals out a tree's features at each node, a few at a time. It passes over those that are spent: found,
 * on the path from the root, to be unable to split a node or any below it.
 */
export class FeatureDraw {
  /** How many features the node has had, spent ones included. */
  private count = 0;
  spentCount = 0;
  private readonly perSplit: number;
  /** Drawing reorders them. */
  private features: Int32Array = new Int32Array(0);
  /** Null takes the features in their order. */
  private random: Random | null = null;
  /** As a stack, and as a mark on each. */
  private readonly spent: Int32Array;
  private readonly isSpent: Uint8Array;

  constructor(featureCount: number, perSplit: number) {
    this.perSplit = perSplit;
    this.spent = new Int32Array(featureCount);
    this.isSpent = new Uint8Array(featureCount);
  }

  startTree(features: Int32Array, random: Random | null): void {
    this.features = features;
    this.random = random;
  }

  startNode(spentAbove: number): void {
    const { spent, isSpent } = this;
    for (let at = spentAbove; at < this.spentCount; at++) isSpent[spent[at]] = 0;
    this.spentCount = spentAbove;
    this.count = 0;
  }

  /**
   * Fills `batch` with up to `most` features and returns their count, or 0 once the node has had its share.
   * After that it still gets one at a time for as long as none can split it.
   */
  next(most: number, hasSplit: boolean): number {
    const { batch } = drawn;
    const { features, isSpent, random, perSplit } = this;
    const total = features.length | 0;
    const limit = hasSplit === true ? perSplit : total;
    let count = this.count | 0;
    if (count >= limit) return 0;
    let size = 0;
    do {
      const place = random === null ? count : (count + random.below((total - count) | 0)) | 0;
      const feature = features[place];
      features[place] = features[count];
      features[count] = feature;
      batch[size] = feature;
      size = (size + 1 - isSpent[feature]) | 0;
    } while (++count < (size === 0 ? limit : perSplit) && size < most);
    this.count = count;
    return size;
  }

  spend(feature: number): void {
    this.isSpent[feature] = 1;
    this.spent[this.spentCount++] = feature;
  }

  /** For splitters that take features one by one. `consider` returns false for a feature that is spent. */
  dealTo(splitter: { consider(feature: number): boolean; hasSplit(): boolean }): boolean {
    const { batch } = drawn;
    // Asking for a split costs, so this draws as if there were one until the node has had its share.
    while (this.next(1, true) > 0 || (!splitter.hasSplit() && this.next(1, false) > 0)) {
      if (!splitter.consider(batch[0])) this.spend(batch[0]);
    }
    return splitter.hasSplit();
  }
}
