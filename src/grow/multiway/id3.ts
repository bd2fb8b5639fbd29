import type { MultiwaySplit, TreeSink } from '../../tree/split.js';
import type { FeatureDraw } from '../feature-draw.js';
import { GAIN_TOLERANCE } from '../information.js';
import type { Node } from '../node.js';
import type { Recipe } from '../recipe.js';
import { Keys } from '../rows/keys.js';
import { childRows } from '../rows/partition.js';
import { chained, type Rows } from '../rows/rows.js';
import type { Splitter } from '../splitter.js';
import { GainScorer } from './gain-scorer.js';

/** A branch for each value present. Below its own split a feature has one value, which is how it is used up. */
export class Id3Splitter implements Splitter {
  private readonly node: Node;
  private readonly recipe: Recipe;
  private readonly keys: Keys;
  private readonly scorer: GainScorer;
  private best: MultiwaySplit | null = null;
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
    return draw.dealTo(this);
  }

  /** False if the feature is spent. */
  consider(feature: number): boolean {
    const { gain, splitInfo } = this.scorer.scoreCategories(feature, true);
    const { count, keys, draws } = this.scorer.groups;
    if (count < 2) return false;
    const merit = this.recipe.criterion === 'gain-ratio' ? gain / splitInfo || 0 : gain;
    if (this.best && merit - this.bestMerit <= GAIN_TOLERANCE) return true;
    const categories = [];
    for (let group = 0; group < count; group++) {
      if (draws[group] < this.recipe.minRowsPerLeaf) return true;
      if (keys[group] < this.keys.levelCount) categories.push(keys[group]);
    }
    const gaps = categories.length < count ? 'branch' : 'none';
    this.best = { kind: 'multiway', feature, categories, gaps, cuts: this.keys.cutsOf(feature) };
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
    const split = this.best as MultiwaySplit;
    sink.categories(split);
    return chained(childRows(this.node, split, this.keys));
  }
}
