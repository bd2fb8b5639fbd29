import { withRoom } from '../../core/arrays.js';
import type { SubsetSplit } from '../../tree/split.js';

/** Features with more categories than this are many-valued, and have their rare ones pooled. */
export const FEW_CATEGORIES = 32;

/** The sides of the categories in a node. Many subsets are found for each that is used, so this is lean. */
export class Subset {
  /** 0 or 1 where rare categories were pooled and went to that side together; otherwise -1. */
  poolSide = -1;
  /** Keys << 1, plus 1 for those that go right. */
  private entries: Int32Array = new Int32Array(64);
  private count = 0;

  clear(): this {
    this.count = 0;
    this.poolSide = -1;
    return this;
  }

  add(key: number, side: number): void {
    if (this.count === this.entries.length) this.entries = withRoom(this.entries, this.count + 1);
    this.entries[this.count++] = (key << 1) | side;
  }

  private sort(): void {
    const { entries, count } = this;
    if (count > FEW_CATEGORIES) entries.subarray(0, count).sort();
    for (let i = 1; i < count; i++) {
      const entry = entries[i];
      let at = i;
      for (; at > 0 && entries[at - 1] > entry; at--) entries[at] = entries[at - 1];
      entries[at] = entry;
    }
  }

  /** Keys from `levelCount` up are gaps. What training did not see here goes to the `heavier` side. */
  toSplit(
    feature: number,
    levelCount: number,
    cuts: number[] | undefined,
    heavier: 'left' | 'right',
  ): SubsetSplit {
    this.sort();
    const left: number[] = [];
    const right: number[] = [];
    let gaps = heavier;
    for (let i = 0; i < this.count; i++) {
      const entry = this.entries[i];
      if (entry >> 1 >= levelCount) gaps = entry & 1 ? 'right' : 'left';
      else if (entry & 1) right.push(entry >> 1);
      else left.push(entry >> 1);
    }
    const pooled = this.poolSide >= 0;
    const others = pooled ? (this.poolSide === 1 ? 'right' : 'left') : heavier;
    return { kind: 'subset', feature, left, right, gaps, others, pooled, cuts };
  }
}
