import { indices } from '../../core/arrays.js';
import { Random } from '../../core/random.js';
import { type EncodedFeature, GAP_BUCKET } from '../../encode/encoded.js';
import type { TreeBuilder } from '../../tree/builder.js';
import { GAPS_LAST } from '../../tree/layout.js';
import { BATCH_SIZE, drawn, type FeatureDraw } from '../feature-draw.js';
import { information } from '../information.js';
import type { Node } from '../node.js';
import type { Recipe } from '../recipe.js';
import { Keys, midpoint } from '../rows/keys.js';
import { assignBranches, otherHalf, partitionByBranch, partitionByBucket } from '../rows/partition.js';
import { Rows } from '../rows/rows.js';
import { workspace } from '../rows/workspace.js';
import { EntropySides, GiniSides, ScalarSides, type Sides } from '../sides.js';
import type { Splitter } from '../splitter.js';
import { BestCut, BY_BUCKET, BY_SUBSET, GAPS_RIGHT, NO_GAPS, ONLY_GAPS } from './best-cut.js';
import {
  fitsClassHistogram,
  partsTwoRows,
  SPENT,
  searchByOrdering,
  searchCategories,
  searchListed,
  searchRanks,
  sumLanes,
  UNSEARCHED,
  VARIES,
} from './histogram/bucket-finder.js';
import { LEAST_ROWS_PER_LEVEL, listLane, listRanks } from './histogram/bucket-list.js';
import { MAX_ORDERED_CATEGORIES } from './histogram/bucket-scan.js';
import { lanes } from './histogram/sum-rows.js';
import { considerRandomCut } from './random-cut.js';
import { FEW_CATEGORIES } from './subset.js';
import { SubsetFinder } from './subset-finder.js';
import { sweep } from './sweep.js';

/** How a feature is searched, wherever the node allows it. The histograms are the quick ones. */
const HISTOGRAM = 0;
const CATEGORY_HISTOGRAM = 1;
const EVERY_CUT = 2;
const SUBSETS = 3;
const RANDOM_CUT = 4;
const RANK_HISTOGRAM = 5;
const CATEGORY_RANK_HISTOGRAM = 6;

const EVERY_RANK = indices(GAP_BUCKET + 1);

function searchFor(
  { isCategorical, levelCount, ranks }: EncodedFeature,
  recipe: Recipe,
  isWeighted: boolean,
): number {
  // Histograms know neither entropy nor, among weighted rows, how many rows there are.
  const mayUseHistogram = recipe.criterion !== 'entropy' && !(isWeighted && recipe.minRowsPerLeaf > 1);
  if (isCategorical) {
    const fits = levelCount <= (isWeighted ? FEW_CATEGORIES : MAX_ORDERED_CATEGORIES);
    if (!mayUseHistogram || !fits || recipe.cuts !== 'bucketed') return SUBSETS;
    return ranks === null ? CATEGORY_HISTOGRAM : CATEGORY_RANK_HISTOGRAM;
  }
  if (recipe.equalWidthBins > 0) return SUBSETS;
  if (recipe.cuts === 'random') return RANDOM_CUT;
  if (!mayUseHistogram) return EVERY_CUT;
  return ranks === null || recipe.cuts === 'bucketed' ? HISTOGRAM : RANK_HISTOGRAM;
}

/** Two-way splits: CART, and the trees of random forests and extra trees. */
export class CartSplitter implements Splitter {
  private readonly node: Node;
  private readonly recipe: Recipe;
  private readonly features: readonly EncodedFeature[];
  private readonly searches: readonly number[];
  private readonly keys: Keys;
  private readonly subsets: SubsetFinder;
  private readonly best: BestCut;
  private readonly byEntropy: boolean;
  private readonly scalarSides = new ScalarSides();
  private readonly classSides: Sides;
  private random = new Random(0);
  private bestFeature = 0;

  constructor(node: Node, recipe: Recipe) {
    const { table, classCount, weights } = node.set;
    this.node = node;
    this.recipe = recipe;
    this.features = table.features;
    this.searches = table.features.map((feature) => searchFor(feature, recipe, weights !== null));
    this.keys = new Keys(table, recipe.equalWidthBins);
    this.subsets = new SubsetFinder(recipe);
    this.best = new BestCut(recipe.minRowsPerLeaf);
    this.byEntropy = recipe.criterion === 'entropy';
    this.classSides = this.byEntropy ? new EntropySides(classCount) : new GiniSides(classCount);
  }

  startTree(root: Rows, random: Random): void {
    this.keys.startTree(root);
    this.random = random;
  }

  gain(): number {
    const { weight, set } = this.node;
    const gain = this.best.gain / weight;
    if (set.classCount === 0) return gain / set.targetScale / set.targetScale;
    return this.byEntropy ? gain : 2 * gain;
  }

  findSplit(draw: FeatureDraw): boolean {
    const { batch } = drawn;
    const { node, best, searches } = this;
    if (node.drawCount < 2 * best.minDraws) return false;
    // The gain of a perfect split.
    const impurity =
      this.byEntropy === true ? information(node.classWeights, 0, node.classCount) : node.impurity;
    best.reset(impurity);
    const isTwoRows = node.count === 2;
    do {
      const size = draw.next(isTwoRows ? 1 : BATCH_SIZE, best.version > 0);
      if (size === 0) break;
      if (isTwoRows && searches[batch[0]] === HISTOGRAM && partsTwoRows(node, batch[0], best))
        this.bestFeature = batch[0];
      else this.considerBatch(draw, size);
    } while (best.bar < impurity);
    return best.version > 0;
  }

  /** Whether the feature is summed in the batch's one pass over the node's rows. */
  private takesLane(feature: number): boolean {
    const { node } = this;
    const search = this.searches[feature];
    if (node.isScalar === true) return search === HISTOGRAM || search === CATEGORY_HISTOGRAM;
    return search === HISTOGRAM && fitsClassHistogram(node, this.features[feature]);
  }

  /** Offers `best` the cuts of each feature, in the order of the draw. */
  private considerBatch(draw: FeatureDraw, size: number): void {
    const { batch } = drawn;
    const { firstCells } = lanes;
    const { node, best, features, searches } = this;
    let laneCount = 0;
    // A bit for each place in the batch.
    let hasLane = 0;
    // Under twice the largest count, which is near enough to choose a loop by.
    let mostBuckets = 0;
    for (let i = 0; i < size; i++) {
      const feature = batch[i];
      if (!this.takesLane(feature)) continue;
      firstCells[laneCount++] = node.firstCellOf(feature);
      hasLane |= 1 << i;
      mostBuckets |= features[feature].bucketCount;
    }
    const touched = laneCount > 0 ? sumLanes(node, laneCount, mostBuckets) : 0;
    for (let i = 0, lane = 0; i < size; i++) {
      const feature = batch[i];
      const { version } = best;
      let outcome =
        (hasLane >> i) & 1 ? this.searchLane(feature, lane++, touched) : this.searchAlone(feature);
      if (outcome === UNSEARCHED)
        outcome = this.considerGenerally(feature, searches[feature]) ? VARIES : SPENT;
      if (best.version !== version) this.bestFeature = feature;
      else if (outcome === SPENT) draw.spend(feature);
    }
  }

  private searchLane(feature: number, lane: number, touched: number): number {
    const { node, best } = this;
    const encoded = this.features[feature];
    const count = listLane(node, lane, encoded.bucketCount, touched);
    if (this.searches[feature] === HISTOGRAM) return searchListed(node, encoded, lane, count, best);
    return searchCategories(node, encoded, count, this.recipe.poolsBelow, best);
  }

  private searchAlone(feature: number): number {
    const { node, best } = this;
    const encoded = this.features[feature];
    const search = this.searches[feature];
    const { ranks, levelCount } = encoded;
    if (search === HISTOGRAM) return searchByOrdering(node, feature, encoded, best);
    if (node.isScalar === false) return UNSEARCHED;
    if (search === CATEGORY_RANK_HISTOGRAM) {
      const count = listRanks(node, ranks as Int32Array, 0, levelCount, levelCount);
      return searchCategories(node, encoded, count, this.recipe.poolsBelow, best);
    }
    const isWorthIt = search === RANK_HISTOGRAM && node.count > levelCount * LEAST_ROWS_PER_LEVEL;
    return isWorthIt ? searchRanks(node, encoded, 0, levelCount, best) : UNSEARCHED;
  }

  /** The slow way, which serves every criterion and weight. False if the feature is spent. */
  private considerGenerally(feature: number, search: number): boolean {
    const { node, keys, best, random } = this;
    const sides = node.isScalar && !this.byEntropy ? this.scalarSides : this.classSides;
    if (search === RANDOM_CUT) return considerRandomCut(node, feature, keys, sides, best, random);
    keys.gather(feature, node);
    if (keys.isCategorical(feature)) return this.subsets.consider(node, keys.levelCount, sides, best, random);
    const { version } = best;
    const known = keys.sort(node.count);
    sweep(node, node.items(), workspace.sortedKeys, workspace.sortedRows, known, node.count, sides, best);
    if (best.version !== version) best.placeBetween(this.features[feature].values, best.low, best.high);
    return keys.vary(node.count);
  }

  /** 1 if what training did not see goes right, to the heavier side. Rounding must not break a tie. */
  private unseenGoRight(): number {
    return +(this.best.leftWeight <= this.node.weight * (0.5 - 1e-12));
  }

  private splitBySubset(builder: TreeBuilder, into: number): number {
    const { node, keys, bestFeature: feature } = this;
    const cuts = keys.cutsOf(feature);
    const levelCount = cuts ? cuts.length + 1 : this.features[feature].levelCount;
    const split = this.best.subset.toSplit(
      feature,
      levelCount,
      cuts,
      this.unseenGoRight() ? 'right' : 'left',
    );
    builder.categories(split);
    assignBranches(split, node, keys);
    return partitionByBranch(node, into);
  }

  private splitAtThreshold(builder: TreeBuilder, into: number): number {
    const { node, best, bestFeature: feature } = this;
    const { low, high, gaps, form } = best;
    let gapsGoRight = gaps === NO_GAPS ? this.unseenGoRight() : +(gaps === GAPS_RIGHT);
    let { threshold } = best;
    let lastLeft = low;
    if (low === ONLY_GAPS) {
      // The sides trade places, so that the split reads "up to infinity, or else a gap".
      threshold = Number.POSITIVE_INFINITY;
      lastLeft = GAP_BUCKET - 1;
      gapsGoRight = 1;
    } else if (form === BY_BUCKET) {
      const { values, bucketStarts } = this.features[feature];
      const starts = bucketStarts ?? EVERY_RANK;
      threshold = midpoint(values[starts[low + 1] - 1], values[starts[high]]);
    }
    builder.addSplit(feature, gapsGoRight * GAPS_LAST, threshold, 2);
    if (form === BY_BUCKET) return partitionByBucket(node, feature, lastLeft, gapsGoRight ^ 1, into);
    assignBranches(
      { kind: 'threshold', feature, threshold, gaps: gapsGoRight ? 'right' : 'left' },
      node,
      this.keys,
    );
    return partitionByBranch(node, into);
  }

  split(builder: TreeBuilder): Rows {
    const { node, best } = this;
    const into = otherHalf(node);
    const middle =
      best.form === BY_SUBSET ? this.splitBySubset(builder, into) : this.splitAtThreshold(builder, into);
    const left = new Rows(null, into, middle, node.pair);
    const right = new Rows(null, middle, into + node.count, node.pair);
    // The scan has counted each side's classes, which spares the children a pass.
    if (node.isCounted === true && node.isScalar === true && !Number.isNaN(best.leftSum)) {
      const scanned = best.low === ONLY_GAPS ? right : left;
      const other = best.low === ONLY_GAPS ? left : right;
      scanned.secondDraws = best.leftSum | 0;
      scanned.firstDraws = (best.leftWeight - best.leftSum) | 0;
      other.secondDraws = (node.classWeights[1] - best.leftSum) | 0;
      other.firstDraws = node.drawCount - other.secondDraws - (best.leftWeight | 0);
    }
    left.next = right;
    return left;
  }
}
