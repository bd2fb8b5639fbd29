/** The search of one feature in the open node: by histogram wherever that pays, and otherwise row by row. */
import { Random } from '../../core/random.js';
import { type EncodedFeature, GAP_BUCKET } from '../../encode/encoded.js';
import type { Node } from '../node.js';
import type { Recipe } from '../recipe.js';
import { Groups } from '../rows/groups.js';
import type { Keys } from '../rows/keys.js';
import { workspace } from '../rows/workspace.js';
import {
  type BestCut,
  BY_BUCKET,
  BY_RANK,
  BY_SUBSET,
  EVERY_CUT,
  GAPS_LEFT,
  GAPS_RIGHT,
  NO_GAPS,
} from './best-cut.js';
import { CategoryOrder, categories, Subset } from './categories.js';
import { searchSubsets } from './exact-subsets.js';
import { clearClasses, listClassShares, mergeClasses, scanClasses } from './histogram/classes.js';
import { LEAST_ROWS_PER_LEVEL, listKeys, listLane } from './histogram/list.js';
import { scanScalars } from './histogram/scan.js';
import { sweepRows } from './sweep.js';

/** Features with more categories than this are many-valued, and have their rare ones pooled. */
const FEW_CATEGORIES = 32;
/** A node whose rows lie within this many buckets is searched by its exact values. */
const NARROW_SPAN = 4;
/** Where the cuts are scanned, other than in a lane of the class histogram. */
const IN_LIST = -1;
const IN_ROWS = -2;

/** Each search offers `best` the feature's cuts, and returns false if it can split neither this node nor any below. */
export class FeatureSearch {
  readonly subset = new Subset();
  /** The tree's. */
  random = new Random(0);
  private readonly node: Node;
  private readonly best: BestCut;
  private readonly keys: Keys;
  private readonly recipe: Recipe;
  private readonly cutsAtRandom: boolean;
  /** Histograms do not know, among weighted rows, how many rows there are. */
  readonly mustCountRows: boolean;
  private readonly order = new CategoryOrder();
  private readonly groups = new Groups();

  constructor(node: Node, keys: Keys, best: BestCut, recipe: Recipe) {
    this.node = node;
    this.keys = keys;
    this.best = best;
    this.recipe = recipe;
    this.cutsAtRandom = recipe.cuts === 'random';
    this.mustCountRows = node.set.weights !== null && recipe.minRowsPerLeaf > 1;
  }

  /** A feature that `sumLanes` has summed, and `touched` is what that returned. */
  inLane(encoded: EncodedFeature, lane: number, touched: number): boolean {
    const { listedKeys } = workspace;
    const { node } = this;
    const count = listLane(node, lane, encoded.bucketCount, touched);
    const place = node.isScalar === true ? IN_LIST : lane;
    if (encoded.isCategorical === true)
      return this.cutCategories(place, count, GAP_BUCKET, encoded.levelCount);
    const known = count - ((listedKeys[count - 1] + 1) >> 8);
    if (hidesCuts(node, encoded, count, known, listedKeys)) {
      if (place !== IN_LIST) clearClasses(node, lane, count);
      return this.withinBuckets(encoded, listedKeys[0], listedKeys[known - 1]);
    }
    if (count > 1) this.cutNumbers(place, encoded, encoded.bucketStarts, known, count);
    else if (place !== IN_LIST) clearClasses(node, lane, count);
    return count > 1;
  }

  /** A feature that has no lane. */
  alone(feature: number): boolean {
    const { node, keys } = this;
    const encoded = keys.table.features[feature];
    if (keys.isCategorical(feature)) return this.categoriesByKey(feature);
    if (encoded.ranks !== null && this.recipe.cuts === 'exact')
      return this.byRank(encoded, 0, encoded.levelCount);
    const { sortedKeys } = workspace;
    keys.gatherBuckets(feature, node);
    const known = keys.sort(node.count);
    if (hidesCuts(node, encoded, 0, known, sortedKeys)) {
      return this.withinBuckets(encoded, sortedKeys[0], sortedKeys[known - 1]);
    }
    if (keys.vary(node.count)) this.cutNumbers(IN_ROWS, encoded, encoded.bucketStarts, known, node.count);
    return keys.vary(node.count);
  }

  private withinBuckets(encoded: EncodedFeature, first: number, last: number): boolean {
    const starts = encoded.bucketStarts as Int32Array;
    return this.byRank(encoded, starts[first], starts[last + 1] - 1);
  }

  /** Every threshold of a feature with more values than buckets, in a node that lies within these ranks. */
  private byRank(encoded: EncodedFeature, lowest: number, highest: number): boolean {
    const { listedKeys } = workspace;
    const { node, keys, best } = this;
    const { version } = best;
    keys.gatherRanks(encoded, node);
    const isListed =
      node.isScalar === true &&
      this.mustCountRows === false &&
      node.count > (highest - lowest) * LEAST_ROWS_PER_LEVEL;
    const count = isListed ? listKeys(node, node.isCounted, lowest, highest, keys.levelCount) : node.count;
    const known = isListed ? count - +(listedKeys[count - 1] === keys.levelCount) : keys.sort(count);
    if (isListed ? count < 2 : !keys.vary(count)) return false;
    this.cutNumbers(isListed ? IN_LIST : IN_ROWS, encoded, null, known, count);
    if (best.version !== version) best.form = BY_RANK;
    return true;
  }

  private scan(place: number, known: number, gaps: number, only: number): void {
    const { node, best } = this;
    if (place === IN_LIST) scanScalars(node, known, gaps, only, best);
    else if (place === IN_ROWS) sweepRows(node.withItems(), known, gaps, only, best);
    else scanClasses(node, place, known, gaps, only, best);
  }

  /** Of `count` ascending keys, `known` are not the gaps'. They are ranks, or buckets that have these `starts`. */
  private cutNumbers(
    place: number,
    encoded: EncodedFeature,
    starts: Int32Array | null,
    known: number,
    count: number,
  ): void {
    const { best } = this;
    const { version } = best;
    if (this.cutsAtRandom === true) this.cutAtRandom(place, encoded, starts, known, count);
    else {
      for (let gaps = known < count ? GAPS_RIGHT : NO_GAPS; ; gaps = GAPS_LEFT) {
        this.scan(place, known, gaps, EVERY_CUT);
        if (gaps !== GAPS_RIGHT) break;
      }
    }
    if (place >= 0) clearClasses(this.node, place, count);
    if (best.version !== version) best.form = BY_BUCKET;
  }

  /** Extra trees draw one threshold evenly from the node's range, and the gaps' side by a toss. */
  private cutAtRandom(
    place: number,
    { values }: EncodedFeature,
    starts: Int32Array | null,
    known: number,
    count: number,
  ): void {
    const { best, random } = this;
    const { version } = best;
    const keys = place === IN_ROWS ? workspace.sortedKeys : workspace.listedKeys;
    const lastKey = keys[known - 1];
    const share = random.fraction();
    const lowest = values[starts === null ? keys[0] : starts[keys[0]]];
    const highest = values[starts === null ? lastKey : starts[lastKey + 1] - 1];
    const drawn = lowest * (1 - share) + highest * share;
    let only = 0;
    while (
      keys[only] < lastKey &&
      (keys[only] === keys[0] || values[starts === null ? keys[only] : starts[keys[only]]] <= drawn)
    )
      only++;
    const gaps = known === count ? NO_GAPS : only === 0 || random.below(2) === 0 ? GAPS_LEFT : GAPS_RIGHT;
    this.scan(place, known, gaps, only);
    if (best.version !== version) best.drawn = drawn;
  }

  /** Categories that are too many for a lane, or in a node of too many classes; and equal-width bins. */
  private categoriesByKey(feature: number): boolean {
    const { node, keys, groups, best } = this;
    keys.gather(feature, node);
    const { levelCount } = keys;
    if (node.isScalar === false && this.recipe.cuts === 'exact') {
      const { version } = best;
      groups.fill(node, levelCount);
      if (groups.count > 1) searchSubsets(node, groups, levelCount, best, this.subset);
      if (best.version !== version) best.form = BY_SUBSET;
      return groups.count > 1;
    }
    if (node.isScalar === false) node.singleOut(this.drawClass());
    const count = listKeys(node, node.isScalar && node.isCounted, 0, levelCount, levelCount);
    return this.cutCategories(
      node.isScalar && !this.mustCountRows ? IN_LIST : IN_ROWS,
      count,
      levelCount,
      levelCount,
    );
  }

  private drawClass(): number {
    return workspace.labels[this.random.below(this.node.count)];
  }

  /** Of `count` listed keys. */
  private cutCategories(place: number, count: number, gapKey: number, levelCount: number): boolean {
    const { node, best, order, keys } = this;
    if (place >= 0) listClassShares(node, place, count, this.drawClass());
    const poolsBelow =
      levelCount > FEW_CATEGORIES ? (this.recipe.poolsBelow - 0.5) * (node.weight / node.drawCount) : 0;
    order.group(count, gapKey, poolsBelow);
    if (place >= 0 && order.poolKey >= 0) mergeClasses(node, place, count, poolsBelow, order.poolKey);
    let only = EVERY_CUT;
    if (this.cutsAtRandom === true) only = order.scoreByChance(this.random);
    // A node lists its classes as it meets them, and the order of the rows must not choose the sides.
    else order.scoreByMean(node.pair !== null && node.pair[0] > node.pair[1] ? -1 : 1);
    order.relist();
    const { groupCount } = order;
    const { version } = best;
    if (groupCount > 1 && place === IN_ROWS) keys.renumber(node.count, groupCount, order.placesOfKeys());
    if (groupCount > 1)
      this.scan(place, place === IN_ROWS ? keys.sort(node.count) : groupCount, NO_GAPS, only);
    if (place >= 0) clearClasses(node, place, groupCount);
    if (best.version !== version) {
      best.form = BY_SUBSET;
      order.keep(this.subset, place === IN_ROWS ? best.high : categories.placeOfKey[best.high]);
    }
    return groupCount > 1;
  }
}

/** Whether a node has so few of a feature's buckets, the first `known` of `keys`, that they may hide a better cut. */
function hidesCuts(
  node: Node,
  encoded: EncodedFeature,
  bucketCount: number,
  known: number,
  keys: Int32Array,
): boolean {
  const starts = encoded.bucketStarts;
  if (starts === null || known === 0) return false;
  const span = keys[known - 1] - keys[0] + 1;
  // Both must be negative. One test of their signs mispredicts less than two.
  if (((span - NARROW_SPAN - 1) & (bucketCount - node.count)) >= 0) return false;
  return starts[keys[0] + span] - starts[keys[0]] > span;
}
