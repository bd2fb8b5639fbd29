import type { Random } from '../../core/random.js';
import { type EncodedFeature, GAP_BUCKET } from '../../encode/encoded.js';
import type { TreeBuilder } from '../../tree/builder.js';
import { GAPS_LAST, SUBSET } from '../../tree/layout.js';
import { BATCH_SIZE, drawn, type FeatureDraw } from '../feature-draw.js';
import { information } from '../information.js';
import type { Node } from '../node.js';
import type { Recipe } from '../recipe.js';
import { Keys, midpoint } from '../rows/keys.js';
import { drawsOf, ROW_MASK, Rows } from '../rows/rows.js';
import { loadedTable, workspace } from '../rows/workspace.js';
import type { Splitter } from '../splitter.js';
import { BestCut, BY_BUCKET, BY_SUBSET, GAPS_RIGHT, NO_GAPS, ONLY_GAPS } from './best-cut.js';
import { fitCategories } from './categories.js';
import { fitsClassHistogram, sumClassLanes } from './histogram/classes.js';
import { lanes, sumLanes } from './histogram/sum-rows.js';
import { boundChildren, NO_BOUNDS } from './monotonic.js';
import { otherHalf, partByBucket, partByKey, partBySubset } from './partition.js';
import { FeatureSearch } from './search.js';

/** The nodes in which a feature is summed in a lane of the histogram. */
const NEVER = 0;
const IF_SCALAR = 1;
const IF_IT_PAYS = 2;

/** Two-way splits: CART, and the trees of random forests and extra trees. */
export class CartSplitter implements Splitter {
  private readonly node: Node;
  private readonly features: readonly EncodedFeature[];
  private readonly laneUses: readonly number[];
  private readonly keys: Keys;
  private readonly best: BestCut;
  private readonly search: FeatureSearch;
  private readonly mostCategories: number;
  private readonly directions: readonly number[];
  /** Any feature that tells two rows apart splits them best, unless it is cut into bins or a split may be forbidden. */
  private readonly partsPairsAtOnce: boolean;

  constructor(node: Node, recipe: Recipe) {
    const { table, weights, categoryCounts, directions } = node.set;
    const isExact = recipe.cuts === 'exact';
    this.node = node;
    this.features = table.features;
    this.keys = new Keys(table, recipe.equalWidthBins);
    this.best = new BestCut(recipe, weights !== null);
    this.search = new FeatureSearch(node, this.keys, this.best, recipe);
    this.laneUses = table.features.map(({ isCategorical, ranks }) => {
      if (this.search.mustCountRows || (ranks !== null && (isCategorical || isExact))) return NEVER;
      if (isCategorical) return isExact ? IF_SCALAR : IF_IT_PAYS;
      return recipe.equalWidthBins > 0 ? NEVER : IF_IT_PAYS;
    });
    this.mostCategories = categoryCounts.reduce(
      (most, count) => Math.max(most, count),
      recipe.equalWidthBins,
    );
    this.directions = directions;
    this.partsPairsAtOnce = directions.length === 0 && recipe.equalWidthBins === 0;
  }

  startTree(root: Rows, random: Random): void {
    fitCategories(Math.max(GAP_BUCKET, this.mostCategories) + 2);
    this.keys.startTree(root);
    this.search.random = random;
    if (this.directions.length > 0) root.bounds = NO_BOUNDS;
  }

  gain(): number {
    const { weight, set } = this.node;
    const gain = this.best.gain / weight;
    if (set.classCount === 0) return gain / set.targetScale / set.targetScale;
    return this.best.byEntropy ? gain : 2 * gain;
  }

  findSplit(draw: FeatureDraw): boolean {
    const { batch } = drawn;
    const { node, best } = this;
    if (node.drawCount < 2 * best.minDraws) return false;
    best.reset(best.byEntropy === true ? information(node.classWeights, 0, node.classCount) : node.impurity);
    const isTwoRows = node.count === 2 && this.partsPairsAtOnce === true;
    do {
      const size = draw.next(isTwoRows ? 1 : BATCH_SIZE, best.version > 0);
      if (size === 0) break;
      if (!isTwoRows || !this.partsTwoRows(batch[0])) this.searchBatch(draw, size);
    } while (best.bar < best.impurity);
    return best.version > 0;
  }

  /** A third of a regression tree's splits are of two rows. False if they need the usual search. */
  private partsTwoRows(feature: number): boolean {
    const { words, weights } = workspace;
    const { buckets } = loadedTable;
    const { node, best } = this;
    const { start, rowStride } = node;
    if (this.laneUses[feature] === NEVER || this.features[feature].isCategorical === true) return false;
    const first = node.firstCellOf(feature);
    const one = buckets[first + Math.imul(words[start] & ROW_MASK, rowStride)];
    const other = buckets[first + Math.imul(words[start + 1] & ROW_MASK, rowStride)];
    if (one === other || one === GAP_BUCKET || other === GAP_BUCKET || best.minDraws > 1) return false;
    // Which row is the lower is a toss-up, so a mask orders them where a branch would mispredict.
    const lower = (other - one) >>> 31;
    const word = words[start + lower];
    const swap = (one ^ other) & -lower;
    const draws = drawsOf(word);
    const weight = node.isCounted === true ? draws : weights[lower];
    const sum = node.isCounted === true ? draws & (word >> 31) : workspace.sums[lower];
    best.accept(best.impurity, one ^ swap, other ^ swap, NO_GAPS, weight, sum);
    best.feature = feature;
    best.form = BY_BUCKET;
    best.drawn = Number.NaN;
    return true;
  }

  /** Searches the features in the order of the draw. Those that have a lane share one pass over the rows. */
  private searchBatch(draw: FeatureDraw, size: number): void {
    const { batch } = drawn;
    const { firstCells } = lanes;
    const { node, best, features, laneUses, search } = this;
    let laneCount = 0;
    // A bit for each place in the batch.
    let hasLane = 0;
    // Under twice the largest count, which is near enough to choose a loop by.
    let mostBuckets = 0;
    for (let i = 0; i < size; i++) {
      const feature = batch[i];
      const use = laneUses[feature];
      const { bucketCount } = features[feature];
      if (
        node.isScalar === true ? use === NEVER : use !== IF_IT_PAYS || !fitsClassHistogram(node, bucketCount)
      )
        continue;
      firstCells[laneCount++] = node.firstCellOf(feature);
      hasLane |= 1 << i;
      mostBuckets |= bucketCount;
    }
    let touched = 0;
    if (laneCount > 0 && node.isScalar === true) touched = sumLanes(node, laneCount, mostBuckets);
    else if (laneCount > 0) sumClassLanes(node, laneCount);
    for (let i = 0, lane = 0; i < size; i++) {
      const feature = batch[i];
      const { version } = best;
      if (node.bounds !== null) best.direction = this.directions[feature];
      const varies =
        (hasLane >> i) & 1 ? search.inLane(features[feature], lane++, touched) : search.alone(feature);
      if (best.version !== version) best.feature = feature;
      else if (varies === false) draw.spend(feature);
    }
  }

  /** 1 if what training did not see goes right, to the heavier side. Rounding must not break a tie. */
  private unseenGoRight(): number {
    return +(this.best.leftWeight <= this.node.weight * (0.5 - 1e-12));
  }

  private splitBySubset(builder: TreeBuilder, into: number): number {
    const { node, keys } = this;
    const { feature } = this.best;
    const { subset } = this.search;
    const heavier = this.unseenGoRight();
    const gapsGoRight = subset.gapSide < 0 ? heavier : subset.gapSide;
    subset.isPooled = +(subset.poolSide >= 0);
    subset.othersGoRight = subset.poolSide < 0 ? heavier : subset.poolSide;
    builder.addCategories(feature, SUBSET | (gapsGoRight * GAPS_LAST), subset, keys.cutsOf(feature));
    return partBySubset(node, feature, keys, subset, gapsGoRight, into);
  }

  private splitAtThreshold(builder: TreeBuilder, into: number): number {
    const { node, best, keys } = this;
    const { feature, low, high, gaps } = best;
    const encoded = this.features[feature];
    const isByBucket = best.form === BY_BUCKET;
    // With only gaps on the left the sides trade places, so that the split reads "up to infinity, or else a gap".
    let threshold = Number.POSITIVE_INFINITY;
    let lastLeft = (isByBucket ? GAP_BUCKET : encoded.levelCount) - 1;
    let gapsGoRight = 1;
    if (low !== ONLY_GAPS) {
      const { values } = encoded;
      const starts = isByBucket ? encoded.bucketStarts : null;
      const below = values[starts === null ? low : starts[low + 1] - 1];
      const above = values[starts === null ? high : starts[high]];
      threshold = best.drawn >= below && best.drawn < above ? best.drawn : midpoint(below, above);
      lastLeft = low;
      gapsGoRight = gaps === NO_GAPS ? this.unseenGoRight() : +(gaps === GAPS_RIGHT);
    }
    builder.addSplit(feature, gapsGoRight * GAPS_LAST, threshold, 2);
    if (isByBucket) return partByBucket(node, feature, lastLeft, gapsGoRight, into);
    keys.gatherRanks(encoded, node);
    return partByKey(node, lastLeft, keys.levelCount, gapsGoRight, into);
  }

  split(builder: TreeBuilder): Rows {
    const { node, best } = this;
    const into = otherHalf(node);
    const middle =
      best.form === BY_SUBSET ? this.splitBySubset(builder, into) : this.splitAtThreshold(builder, into);
    const left = new Rows(null, into, middle, node.pair);
    const right = new Rows(null, middle, into + node.count, node.pair);
    // The scan has counted each side's classes, which spares the children a pass.
    if (node.isCounted === true && node.isScalar === true) {
      const scanned = best.low === ONLY_GAPS ? right : left;
      const other = best.low === ONLY_GAPS ? left : right;
      scanned.secondDraws = best.leftSum | 0;
      scanned.firstDraws = (best.leftWeight - best.leftSum) | 0;
      other.secondDraws = (node.classWeights[1] - best.leftSum) | 0;
      other.firstDraws = node.drawCount - other.secondDraws - (best.leftWeight | 0);
    }
    left.next = right;
    if (node.bounds !== null) {
      // A split of the gaps from the rest keeps all values together.
      const direction = best.low === ONLY_GAPS ? 0 : this.directions[best.feature];
      boundChildren(node, direction, best.leftWeight, best.leftSum, left);
    }
    return left;
  }
}
