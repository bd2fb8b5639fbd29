import { Random } from '../core/random.js';
import { type EncodedFeature, GAP_BUCKET } from '../encode/encoded.js';
import type { TreeSink } from '../model/split.js';
import { BestCut, BY_BUCKET, BY_SUBSET, GAPS_LEFT, NO_GAPS, ONLY_GAPS } from './best-cut.js';
import { searchBuckets, searchCategories, searchRanks, UNSEARCHED } from './bucket-finder.js';
import { MAX_ORDERED_CATEGORIES } from './bucket-scan.js';
import { LEAST_ROWS_PER_LEVEL } from './histogram.js';
import { information } from './information.js';
import { Keys, midpoint } from './keys.js';
import type { Node } from './node.js';
import { assignBranches, otherHalf, partitionByBranch, partitionByBucket } from './partition.js';
import { considerRandomCut } from './random-cut.js';
import type { Recipe } from './recipe.js';
import { Rows } from './rows.js';
import { EntropySides, GiniSides, ScalarSides, type Sides } from './sides.js';
import { SPENT, type Splitter, UNBEATABLE, VARIES } from './splitter.js';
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

function searchFor(
  { isCategorical, levelCount, ranks }: EncodedFeature,
  recipe: Recipe,
  isWeighted: boolean,
): number {
  // Histograms know neither entropy nor, among weighted rows, how many rows there are.
  const mayUseHistogram = recipe.criterion !== 'entropy' && !(isWeighted && recipe.minRowsPerLeaf > 1);
  if (isCategorical) {
    const fits = levelCount <= (isWeighted ? FEW_CATEGORIES : MAX_ORDERED_CATEGORIES);
    return mayUseHistogram && fits && recipe.cuts === 'bucketed' ? CATEGORY_HISTOGRAM : SUBSETS;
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
  /** The gain of a perfect split. */
  private impurity = 0.5;
  private bestFeature = 0;

  constructor(node: Node, recipe: Recipe, capacity: number) {
    const { table, classCount, weights } = node.set;
    this.node = node;
    this.recipe = recipe;
    this.features = table.features;
    this.searches = table.features.map((feature) => searchFor(feature, recipe, weights !== null));
    this.keys = new Keys(table, capacity, recipe.equalWidthBins);
    this.subsets = new SubsetFinder(recipe);
    this.best = new BestCut(recipe.minRowsPerLeaf);
    this.byEntropy = recipe.criterion === 'entropy';
    this.classSides = this.byEntropy ? new EntropySides(classCount) : new GiniSides(classCount);
  }

  startTree(root: Rows, random: Random): void {
    this.keys.startTree(root);
    this.random = random;
  }

  startNode(): boolean {
    const { node, best } = this;
    this.impurity = this.byEntropy ? information(node.classWeights, 0, node.classCount) : node.impurity;
    best.reset(this.impurity);
    return node.drawCount >= 2 * best.minDraws;
  }

  hasSplit(): boolean {
    return this.best.version > 0;
  }

  gain(): number {
    const { weight, set } = this.node;
    const gain = this.best.gain / weight;
    if (set.classCount === 0) return gain / set.targetScale / set.targetScale;
    return this.byEntropy ? gain : 2 * gain;
  }

  consider(feature: number): number {
    const { node, best } = this;
    const { version } = best;
    const encoded = this.features[feature];
    const search = this.searches[feature];
    const { isScalar } = node;
    let outcome = UNSEARCHED;
    if (search === HISTOGRAM) {
      outcome = searchBuckets(node, feature, encoded, best);
    } else if (search === CATEGORY_HISTOGRAM && isScalar) {
      outcome = searchCategories(node, feature, encoded, this.recipe.poolsBelow, best);
    } else if (
      search === RANK_HISTOGRAM &&
      isScalar &&
      node.count > encoded.levelCount * LEAST_ROWS_PER_LEVEL
    ) {
      outcome = searchRanks(node, encoded, 0, encoded.levelCount, best);
    }
    if (outcome === UNSEARCHED) outcome = this.considerGenerally(feature, search) ? VARIES : SPENT;
    if (best.version === version) return outcome;
    this.bestFeature = feature;
    return best.bar >= this.impurity ? UNBEATABLE : VARIES;
  }

  private considerGenerally(feature: number, search: number): boolean {
    const { node, keys, best, random } = this;
    const sides = node.isScalar && !this.byEntropy ? this.scalarSides : this.classSides;
    if (search === RANDOM_CUT) return considerRandomCut(node, feature, keys, sides, best, random);
    keys.gather(feature, node);
    if (keys.isCategorical(feature)) return this.subsets.consider(node, keys.levelCount, sides, best, random);
    const { version } = best;
    const known = keys.sort(node.count);
    sweep(node, node.items(), keys.list, known, node.count, sides, best);
    if (best.version !== version) best.placeBetween(this.features[feature].values, best.low, best.high);
    return keys.list.keys[0] !== keys.list.keys[node.count - 1];
  }

  /** Where what training did not see goes. Rounding must not break a tie, hence the margin. */
  private heavierSide(): 'left' | 'right' {
    return this.best.leftWeight > this.node.weight * (0.5 - 1e-12) ? 'left' : 'right';
  }

  private splitBySubset(sink: TreeSink, into: number): number {
    const { node, keys, bestFeature: feature } = this;
    const cuts = keys.cutsOf(feature);
    const levelCount = cuts ? cuts.length + 1 : this.features[feature].levelCount;
    const split = this.best.subset.toSplit(feature, levelCount, cuts, this.heavierSide());
    sink.categories(split);
    assignBranches(split, node, keys);
    return partitionByBranch(node, into);
  }

  private splitAtThreshold(sink: TreeSink, into: number): number {
    const { node, best, bestFeature: feature } = this;
    let gaps: 'left' | 'right' = best.gaps === GAPS_LEFT ? 'left' : 'right';
    if (best.gaps === NO_GAPS) gaps = this.heavierSide();
    let { threshold, low: lastLeft } = best;
    if (best.low === ONLY_GAPS) {
      // The sides trade places, so that the split reads "up to infinity, or else a gap".
      threshold = Number.POSITIVE_INFINITY;
      lastLeft = GAP_BUCKET - 1;
      gaps = 'right';
    } else if (best.form === BY_BUCKET) {
      const { values, bucketStarts: starts } = this.features[feature];
      const lowRank = starts === null ? best.low : starts[best.low + 1] - 1;
      threshold = midpoint(values[lowRank], values[starts === null ? best.high : starts[best.high]]);
    }
    sink.threshold(feature, threshold, gaps);
    if (best.form === BY_BUCKET) return partitionByBucket(node, feature, lastLeft, gaps === 'left', into);
    assignBranches({ kind: 'threshold', feature, threshold, gaps }, node, this.keys);
    return partitionByBranch(node, into);
  }

  split(sink: TreeSink, pending: Rows[]): void {
    const { node, best } = this;
    const into = otherHalf(node);
    const middle =
      best.form === BY_SUBSET ? this.splitBySubset(sink, into) : this.splitAtThreshold(sink, into);
    const left = new Rows(null, into, middle, node.pair);
    const right = new Rows(null, middle, into + node.count, node.pair);
    if (node.isCounted && node.isScalar && !Number.isNaN(best.leftSum)) {
      const scanned = best.low === ONLY_GAPS ? right : left;
      const other = best.low === ONLY_GAPS ? left : right;
      scanned.secondDraws = best.leftSum | 0;
      scanned.firstDraws = (best.leftWeight - best.leftSum) | 0;
      other.secondDraws = (node.classWeights[1] - best.leftSum) | 0;
      other.firstDraws = node.drawCount - other.secondDraws - (best.leftWeight | 0);
    }
    pending.push(right, left);
  }
}
