import { Random } from '../core/random.js';
import { type EncodedFeature, GAP_BUCKET, RAMP_LENGTH } from '../encode/encoded.js';
import type { SubsetSplit, TreeSink } from '../model/split.js';
import { BestCut, GAPS_LEFT, GAPS_RIGHT, NO_GAPS, ONLY_GAPS } from './best-cut.js';
import { fillHistogram, MAX_HISTOGRAM_CLASSES, occupiedBucket, scanHistogram } from './histogram.js';
import { Keys, midpoint } from './keys.js';
import type { Node } from './node.js';
import { assignBranches, otherHalf, partitionByBranch, partitionByBucket } from './partition.js';
import type { Recipe } from './recipe.js';
import { ROW_MASK, Rows } from './rows.js';
import { EntropySides, GiniSides, ScalarSides, type Sides } from './sides.js';
import type { Splitter } from './splitter.js';
import { SubsetFinder } from './subsets.js';
import { offerCut, sweep } from './sweep.js';
import { workspace } from './workspace.js';

/** A node whose rows lie within this many buckets has them divided anew, into finer ones. */
const NARROW_SPAN = 4;
/** How the best cut is described: by buckets, by `threshold`, or by the subset finder. */
const BY_BUCKET = 0;
const BY_THRESHOLD = 1;
const BY_SUBSET = 2;

/** Two-way splits: CART, and the trees of random forests and extra trees. */
export class CartSplitter implements Splitter {
  private readonly node: Node;
  private readonly recipe: Recipe;
  private readonly features: readonly EncodedFeature[];
  private readonly keys: Keys;
  private readonly subsets: SubsetFinder;
  private readonly best: BestCut;
  private readonly scalarSides = new ScalarSides();
  private readonly classSides: Sides;
  /** Histograms know neither entropy nor, among weighted rows, how many rows there are. */
  private readonly mayUseHistograms: boolean;
  private random = new Random(0);
  private sides: Sides;
  private impurity = 0.5;
  private bestFeature = 0;
  private bestForm = BY_BUCKET;
  private threshold = 0.5;

  constructor(node: Node, recipe: Recipe, capacity: number) {
    const { table, classCount, weights } = node.set;
    const byEntropy = recipe.criterion === 'entropy';
    this.node = node;
    this.recipe = recipe;
    this.features = table.features;
    this.keys = new Keys(table, capacity, recipe.equalWidthBins);
    this.subsets = new SubsetFinder(recipe);
    this.best = new BestCut(recipe.minRowsPerLeaf);
    this.sides = this.classSides = byEntropy ? new EntropySides(classCount) : new GiniSides(classCount);
    this.mayUseHistograms = !byEntropy && (weights === null || recipe.minRowsPerLeaf === 1);
  }

  startTree(root: Rows, random: Random): void {
    this.keys.startTree(root);
    this.random = random;
  }

  startNode(): boolean {
    const { node, recipe } = this;
    this.sides = node.isScalar && recipe.criterion !== 'entropy' ? this.scalarSides : this.classSides;
    this.impurity = this.sides.impurityOf(node);
    this.best.reset(this.impurity);
    return node.drawCount >= 2 * recipe.minRowsPerLeaf;
  }

  hasSplit(): boolean {
    return this.best.version > 0;
  }

  isUnbeatable(): boolean {
    return this.best.bar >= this.impurity;
  }

  gain(): number {
    const { weight, set } = this.node;
    const gain = this.best.gain / weight;
    if (set.classCount === 0) return gain / set.targetScale / set.targetScale;
    return this.recipe.criterion === 'gini' ? 2 * gain : gain;
  }

  consider(feature: number): boolean {
    const { version } = this.best;
    const encoded = this.features[feature];
    let varies: boolean;
    if (this.keys.isCategorical(feature)) varies = this.considerSubsets(feature);
    else if (this.recipe.cuts === 'random') varies = this.considerRandomCut(feature, encoded);
    else if (this.suitsHistogram(encoded)) varies = this.considerBuckets(feature, encoded);
    else varies = this.considerEveryCut(feature, encoded);
    if (this.best.version !== version) this.bestFeature = feature;
    return varies;
  }

  private suitsHistogram({ ranks, bucketCount }: EncodedFeature): boolean {
    if (!this.mayUseHistograms || (ranks !== null && this.recipe.cuts === 'exact')) return false;
    const { isScalar, classCount, count } = this.node;
    // A scan costs a step for each class in each bucket; sorting costs about 12 for each row.
    return (
      isScalar ||
      (classCount <= MAX_HISTOGRAM_CLASSES && classCount * Math.min(count, bucketCount) <= 12 * count)
    );
  }

  private considerBuckets(feature: number, encoded: EncodedFeature): boolean {
    const { node, best } = this;
    const { version } = best;
    const occupiedCount = fillHistogram(
      node,
      node.firstCellOf(feature),
      node.rowStride,
      node.start,
      encoded.bucketCount,
    );
    const known = scanHistogram(node, occupiedCount, best);
    if (best.version !== version) this.bestForm = BY_BUCKET;
    const { bucketStarts } = encoded;
    if (bucketStarts === null || known === 0 || known > NARROW_SPAN || known === node.count)
      return occupiedCount > 1;
    const lowest = occupiedBucket(0);
    const span = occupiedBucket(known - 1) - lowest + 1;
    const hasFinerLevels = bucketStarts[lowest + span] - bucketStarts[lowest] > span;
    if (span > NARROW_SPAN || !hasFinerLevels) return occupiedCount > 1;
    return this.considerFinerBuckets(feature, encoded) || occupiedCount > 1;
  }

  /** Spreads the node's own range of ranks over all the buckets, so resolution rises as nodes narrow. */
  private considerFinerBuckets(feature: number, { levelCount, values }: EncodedFeature): boolean {
    const { node, best } = this;
    const { words } = workspace;
    this.keys.gather(feature, node);
    const ranks = workspace.keys;
    const [lowest, highest] = this.rangeOf(levelCount);
    if (lowest === highest) return false;
    let shift = 0;
    while ((highest - lowest) >> shift >= GAP_BUCKET) shift++;
    // In the idle half of the words, each row becomes a pointer into the ramp that ends the table's buckets.
    const { start, count } = node;
    const copy = otherHalf(node);
    for (let i = 0; i < count; i++) {
      const bucket = ranks[i] < levelCount ? (ranks[i] - lowest) >> shift : GAP_BUCKET;
      words[(copy + i) | 0] = (words[(start + i) | 0] & ~ROW_MASK) | bucket;
    }
    const ramp = node.set.table.buckets.length - RAMP_LENGTH;
    const { version } = best;
    scanHistogram(node, fillHistogram(node, ramp, 1, copy, ((highest - lowest) >> shift) + 1), best);
    if (best.version !== version) {
      this.cutBetween(values, lowest + ((best.low + 1) << shift) - 1, lowest + (best.high << shift));
    }
    return true;
  }

  /** The lowest and highest rank that is not a gap. */
  private rangeOf(levelCount: number): [number, number] {
    const ranks = workspace.keys;
    let lowest = levelCount;
    let highest = -1;
    for (let i = 0; i < this.node.count; i++) {
      const rank = ranks[i];
      if (rank < lowest) lowest = rank;
      if (rank > highest && rank < levelCount) highest = rank;
    }
    return [lowest, highest];
  }

  private cutBetween(values: ArrayLike<number>, lowRank: number, highRank: number): void {
    this.bestForm = BY_THRESHOLD;
    if (this.best.low !== ONLY_GAPS) this.threshold = midpoint(values[lowRank], values[highRank]);
  }

  private considerEveryCut(feature: number, { values }: EncodedFeature): boolean {
    const { node, keys, best } = this;
    const { version } = best;
    keys.gather(feature, node);
    const known = keys.sort(node.count);
    sweep(node, node.items(), keys.list, known, node.count, this.sides, best);
    if (best.version !== version) this.cutBetween(values, best.low, best.high);
    return keys.list.keys[0] !== keys.list.keys[node.count - 1];
  }

  private considerRandomCut(feature: number, { levelCount, values }: EncodedFeature): boolean {
    const { node, best, sides, random } = this;
    this.keys.gather(feature, node);
    const ranks = workspace.keys;
    const [lowest, highest] = this.rangeOf(levelCount);
    if (highest < 0) return false;
    const share = random.fraction();
    const drawn = values[lowest] * (1 - share) + values[highest] * share;
    const isInside = drawn >= values[lowest] && drawn < values[highest];
    const threshold = isInside ? drawn : values[lowest];
    const onlyGaps = lowest === highest;
    const gapsGoLeft = onlyGaps || random.below(2) === 0;

    const leftRows = this.keys.list.items;
    let leftCount = 0;
    let gapCount = 0;
    for (let i = 0; i < node.count; i++) {
      leftRows[leftCount] = i;
      if (ranks[i] < levelCount) leftCount += +(values[ranks[i]] <= threshold) & +!onlyGaps;
      else {
        leftCount += +gapsGoLeft;
        gapCount++;
      }
    }
    if (leftCount === 0) return false;
    const { version } = best;
    sides.reset(node);
    sides.moveLeft(node.items(), leftRows, 0, leftCount);
    const gaps = gapCount === 0 ? NO_GAPS : gapsGoLeft ? GAPS_LEFT : GAPS_RIGHT;
    offerCut(node, sides, best, onlyGaps ? ONLY_GAPS : lowest, highest, gaps);
    if (best.version !== version) {
      this.bestForm = BY_THRESHOLD;
      this.threshold = threshold;
    }
    return true;
  }

  private considerSubsets(feature: number): boolean {
    const { node, keys, best } = this;
    const { version } = best;
    keys.gather(feature, node);
    const varies = this.subsets.consider(node, keys.levelCount, this.sides, best, this.random);
    if (best.version !== version) this.bestForm = BY_SUBSET;
    return varies;
  }

  /** Where what training did not see goes. Rounding must not break a tie, hence the margin. */
  private heavierSide(): 'left' | 'right' {
    return this.best.leftWeight > this.node.weight * (0.5 - 1e-12) ? 'left' : 'right';
  }

  private chosenSubset(): SubsetSplit {
    const feature = this.bestFeature;
    const cuts = this.keys.cutsOf(feature);
    const levelCount = cuts ? cuts.length + 1 : this.features[feature].levelCount;
    return this.subsets.split(feature, levelCount, cuts, this.heavierSide());
  }

  private splitAtThreshold(sink: TreeSink, into: number): number {
    const { node, best, bestFeature: feature } = this;
    let gaps: 'left' | 'right' = best.gaps === GAPS_LEFT ? 'left' : 'right';
    if (best.gaps === NO_GAPS) gaps = this.heavierSide();
    let threshold = this.threshold;
    let lastLeft = best.low;
    if (best.low === ONLY_GAPS) {
      // The sides trade places, so that the split reads "up to infinity, or else a gap".
      threshold = Number.POSITIVE_INFINITY;
      lastLeft = GAP_BUCKET - 1;
      gaps = 'right';
    } else if (this.bestForm === BY_BUCKET) {
      const { values, bucketStarts: starts } = this.features[feature];
      const lowRank = starts === null ? best.low : starts[best.low + 1] - 1;
      threshold = midpoint(values[lowRank], values[starts === null ? best.high : starts[best.high]]);
    }
    sink.threshold(feature, threshold, gaps);
    if (this.bestForm === BY_BUCKET) {
      return partitionByBucket(
        node,
        node.firstCellOf(feature),
        node.rowStride,
        lastLeft,
        gaps === 'left',
        into,
      );
    }
    assignBranches({ kind: 'threshold', feature, threshold, gaps }, node, this.keys);
    return partitionByBranch(node, into);
  }

  split(sink: TreeSink, pending: Rows[]): void {
    const { node, best } = this;
    const into = otherHalf(node);
    let middle: number;
    if (this.bestForm === BY_SUBSET) {
      const split = this.chosenSubset();
      sink.categories(split);
      assignBranches(split, node, this.keys);
      middle = partitionByBranch(node, into);
    } else middle = this.splitAtThreshold(sink, into);
    const left = new Rows(null, into, middle, node.pair);
    const right = new Rows(null, middle, into + node.count, node.pair);
    if (node.isCounted && !Number.isNaN(best.leftSum)) {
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
