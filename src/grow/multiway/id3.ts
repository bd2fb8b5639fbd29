import { type Split, sendSplit, type TreeSink } from '../../tree/split.js';
import type { FeatureDraw } from '../feature-draw.js';
import { EPSILON, GAIN_TOLERANCE } from '../information.js';
import type { Node } from '../node.js';
import type { Recipe } from '../recipe.js';
import { Keys } from '../rows/keys.js';
import { childRows } from '../rows/partition.js';
import { chained, drawsOf, type Rows } from '../rows/rows.js';
import { workspace } from '../rows/workspace.js';
import type { Splitter } from '../splitter.js';
import { type FeatureScore, GainScorer } from './gain-scorer.js';

/** How many rows the parts at a node add up to. */
function wholeRowsAt({ fractions, start, count, drawCount }: Node): number {
  if (fractions === null) return drawCount;
  let rows = 0;
  for (let i = 0; i < count; i++) rows += drawsOf(workspace.words[start + i]) * fractions[i];
  return rows;
}

/**
 * A branch for each value present, or for each side of a threshold. Below its own split a categorical feature has
 * one value, which is how it is used up.
 */
export class Id3Splitter implements Splitter {
  private readonly node: Node;
  private readonly recipe: Recipe;
  private readonly keys: Keys;
  private readonly scorer: GainScorer;
  private best: Split | null = null;
  private bestMerit = 0;
  private bestGain = 0;

  constructor(node: Node, recipe: Recipe) {
    this.node = node;
    this.recipe = recipe;
    this.keys = new Keys(node.set.table, recipe.equalWidthBins);
    this.scorer = new GainScorer(node, this.keys);
  }

  startTree(root: Rows): void {
    this.keys.startTree(root);
  }

  findSplit(draw: FeatureDraw): boolean {
    this.best = null;
    // Ever smaller parts of rows could be told apart almost without end.
    return wholeRowsAt(this.node) > 1 - EPSILON && draw.dealTo(this);
  }

  /** Null if the feature cannot split the open node, or any below it. */
  score(feature: number): FeatureScore | null {
    const { keys, scorer } = this;
    const { spreadsMissing, minRowsPerLeaf } = this.recipe;
    if (!keys.isCategorical(feature))
      return scorer.scorePlainThresholds(feature, !spreadsMissing, minRowsPerLeaf);
    const score = scorer.scoreCategories(feature, !spreadsMissing);
    return this.branchCount() > 1 ? score : null;
  }

  /** Of the categorical feature that was scored last. Missing values are its last group. */
  private branchCount(): number {
    const { count, keys } = this.scorer.groups;
    return this.recipe.spreadsMissing && keys[count - 1] === this.keys.levelCount ? count - 1 : count;
  }

  /** Null if a branch would be too small. */
  private splitByCategory(feature: number): Split | null {
    const { keys, draws } = this.scorer.groups;
    const count = this.branchCount();
    const categories = [];
    for (let group = 0; group < count; group++) {
      if (draws[group] < this.recipe.minRowsPerLeaf) return null;
      if (keys[group] < this.keys.levelCount) categories.push(keys[group]);
    }
    const gaps = this.recipe.spreadsMissing ? 'spread' : categories.length < count ? 'branch' : 'none';
    return { kind: 'multiway', feature, categories, gaps, cuts: this.keys.cutsOf(feature) };
  }

  /** Null if the branch for missing values would be too small. */
  private splitAtThreshold(feature: number, threshold: number): Split | null {
    const { spreadsMissing, minRowsPerLeaf } = this.recipe;
    const { missingDraws, leftWeight } = this.scorer;
    if (spreadsMissing) return { kind: 'threshold', feature, threshold, gaps: 'spread' };
    if (missingDraws === 0)
      return {
        kind: 'threshold',
        feature,
        threshold,
        gaps: 2 * leftWeight > this.node.weight ? 'left' : 'right',
      };
    if (missingDraws < minRowsPerLeaf) return null;
    if (threshold === Number.POSITIVE_INFINITY)
      return { kind: 'threshold', feature, threshold, gaps: 'right' };
    // Two bins, whose cut must be finite, and a third branch.
    const cuts = [Math.max(threshold, -Number.MAX_VALUE)];
    return { kind: 'multiway', feature, categories: [0, 1], gaps: 'branch', cuts };
  }

  /** False if the feature is spent. */
  consider(feature: number): boolean {
    const score = this.score(feature);
    if (score === null) return false;
    const { gain, splitInfo, threshold } = score;
    const merit = this.recipe.criterion === 'gain-ratio' ? gain / splitInfo || 0 : gain;
    if (this.best && merit - this.bestMerit <= GAIN_TOLERANCE) return true;
    const split =
      threshold === undefined ? this.splitByCategory(feature) : this.splitAtThreshold(feature, threshold);
    if (split === null) return true;
    this.best = split;
    this.bestMerit = merit;
    this.bestGain = gain;
    return true;
  }

  hasSplit(): boolean {
    return this.best !== null;
  }

  gain(): number {
    return this.bestGain;
  }

  split(sink: TreeSink): Rows {
    const split = this.best as Split;
    sendSplit(sink, split);
    return chained(childRows(this.node, split, this.keys));
  }
}
