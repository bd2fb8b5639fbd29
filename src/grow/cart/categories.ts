/**
 * Ordered by mean target, categories can be cut like numbers, and the best cut is the best subset (Breiman and
 * others, 1984). With three classes or more, a forest orders them by their share of one class, drawn at random.
 */
import { staggered } from '../../core/arrays.js';
import type { Random } from '../../core/random.js';
import { scratch } from '../../core/scratch.js';
import { fleetingOrder } from '../../core/sort.js';
import type { CategoryEntries } from '../../tree/builder.js';
import { workspace } from '../rows/workspace.js';

const MOST_ORDERED_BY_INSERTION = 40;

export const { arrays: categories, fit: fitCategories } = scratch((count) => ({
  /** The node's keys, ascending, and each key's place in the order. Pooled keys have -1, but for the one that stands for them. */
  presentKeys: staggered(Int32Array, count),
  placeOfKey: staggered(Int32Array, count),
  /** By group, which is a key or the pool. */
  groupKeys: staggered(Int32Array, count),
  groupWeights: staggered(Float64Array, count),
  groupSums: staggered(Float64Array, count),
  scores: staggered(Float64Array, count),
  /** The group at each place. */
  order: staggered(Int32Array, count),
  /** The best cut's, as in Tree. */
  entries: staggered(Int32Array, count),
}));

/** The sides of the categories in the best cut. Sides are 0 or 1, and -1 for what the node does not have. */
export class Subset implements CategoryEntries {
  count = 0;
  gapSide = -1;
  poolSide = -1;
  /** Set once the cut is final. */
  othersGoRight = 0;
  isPooled = 0;

  get entries(): Int32Array {
    return categories.entries;
  }

  clear(): void {
    this.count = 0;
    this.gapSide = this.poolSide = -1;
  }

  /** In ascending order. */
  add(key: number, side: number, gapKey: number): void {
    if (key === gapKey) this.gapSide = side;
    else categories.entries[this.count++] = (key << 1) | side;
  }
}

/** Puts the listed keys of one feature in order. */
export class CategoryOrder {
  keyCount = 0;
  groupCount = 0;
  /** One of the pooled keys, which stands for them all; -1 if there are none. */
  poolKey = -1;
  gapKey = 0;

  /** Makes a group of each listed key, but one of all those that are lighter than `poolsBelow`. */
  group(keyCount: number, gapKey: number, poolsBelow: number): void {
    const { listedKeys, listedWeights, listedSums } = workspace;
    const { presentKeys, placeOfKey, groupKeys, groupWeights, groupSums } = categories;
    let groups = 0;
    let poolKey = -1;
    let poolWeight = 0;
    let poolSum = 0;
    for (let i = 0; i < keyCount; i++) {
      const key = listedKeys[i];
      presentKeys[i] = key;
      if (listedWeights[i] < poolsBelow && key !== gapKey) {
        placeOfKey[key] = -1;
        poolKey = key;
        poolWeight += listedWeights[i];
        poolSum += listedSums[i];
      } else {
        groupKeys[groups] = key;
        groupWeights[groups] = listedWeights[i];
        groupSums[groups++] = listedSums[i];
      }
    }
    groupKeys[groups] = poolKey;
    groupWeights[groups] = poolWeight;
    groupSums[groups] = poolSum;
    this.keyCount = keyCount;
    this.groupCount = groups + (~poolKey >>> 31);
    this.poolKey = poolKey;
    this.gapKey = gapKey;
  }

  scoreByMean(sign: number): void {
    const { groupWeights, groupSums, scores } = categories;
    // Single precision, so that rounding in the sums does not reorder groups with the same mean.
    for (let group = 0; group < this.groupCount; group++) {
      scores[group] = sign * Math.fround(groupSums[group] / groupWeights[group]);
    }
  }

  /** Extra trees toss a coin for each group. Returns the place before which to cut. */
  scoreByChance(random: Random): number {
    const { scores } = categories;
    let heads = 0;
    for (let group = 0; group < this.groupCount; group++) {
      scores[group] = random.fraction();
      heads += +(scores[group] < 0.5);
    }
    return Math.max(1, Math.min(heads, this.groupCount - 1));
  }

  /** Lists the groups anew, by rising score, and gives each group's key its place. */
  relist(): void {
    const { listedKeys, listedWeights, listedSums } = workspace;
    const { placeOfKey, groupKeys, groupWeights, groupSums, scores, order } = categories;
    const count = this.groupCount | 0;
    if (count > MOST_ORDERED_BY_INSERTION) order.set(fleetingOrder(scores.subarray(0, count)));
    else {
      for (let group = 0; group < count; group++) {
        const score = scores[group];
        let at = group;
        for (; at > 0 && scores[at - 1] > score; at--) {
          scores[at] = scores[at - 1];
          order[at] = order[at - 1];
        }
        scores[at] = score;
        order[at] = group;
      }
    }
    for (let place = 0; place < count; place++) {
      const group = order[place];
      listedKeys[place] = groupKeys[group];
      listedWeights[place] = groupWeights[group];
      listedSums[place] = groupSums[group];
      placeOfKey[groupKeys[group]] = place;
    }
  }

  /** After `relist`: by key, the place of its group. */
  placesOfKeys(): Int32Array {
    const { byKey: places } = workspace;
    const { presentKeys, placeOfKey } = categories;
    for (let i = 0; i < this.keyCount; i++) {
      const key = presentKeys[i];
      places[key] = placeOfKey[placeOfKey[key] < 0 ? this.poolKey : key];
    }
    return places;
  }

  /** Fills `subset` with the cut before `firstRight`. */
  keep(subset: Subset, firstRight: number): void {
    const { presentKeys, placeOfKey } = categories;
    const { poolKey, gapKey } = this;
    subset.clear();
    for (let i = 0; i < this.keyCount; i++) {
      const key = presentKeys[i];
      const side = +(placeOfKey[key] >= firstRight);
      if (key === poolKey) subset.poolSide = side;
      else if (placeOfKey[key] >= 0) subset.add(key, side, gapKey);
    }
  }
}
