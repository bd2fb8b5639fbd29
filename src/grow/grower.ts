import { sharedCopies } from '../core/arrays.js';
import { Random } from '../core/random.js';
import { TreeBuilder } from '../tree/builder.js';
import type { Tree } from '../tree/layout.js';
import type { TreeSink } from '../tree/split.js';
import { CartSplitter } from './cart/splitter.js';
import { FeatureDraw } from './feature-draw.js';
import { IsolationSplitter } from './isolation/splitter.js';
import { sendEvidentLeaf, sendLeaf } from './leaf.js';
import { C45Splitter } from './multiway/c45.js';
import { Id3Splitter } from './multiway/id3.js';
import { Node } from './node.js';
import { branchesOfTree, sendBranches } from './prune/branch.js';
import { C45Pruner } from './prune/c45.js';
import { sendCollapsed } from './prune/collapse.js';
import { pruneByCost } from './prune/cost-complexity.js';
import type { Recipe, TrainingSet } from './recipe.js';
import { Keys } from './rows/keys.js';
import type { Rows } from './rows/rows.js';
import { type Bag, drawFeatures, Sampler } from './rows/sample.js';
import { loadWorkspace } from './rows/workspace.js';
import type { Splitter } from './splitter.js';

const SPLITTERS = { cart: CartSplitter, id3: Id3Splitter, c45: C45Splitter, isolation: IsolationSplitter };

/** The one node loop. A grower holds the working memory for any number of trees of one recipe. */
export class Grower {
  private readonly recipe: Recipe;
  private readonly sampler: Sampler;
  private readonly node: Node;
  private readonly splitter: Splitter;
  private readonly pruner: C45Pruner | null;
  private readonly builder: TreeBuilder;
  private readonly leafSink: Pick<TreeSink, 'leaf'>;
  private readonly draw: FeatureDraw;

  constructor(set: TrainingSet, recipe: Recipe) {
    this.recipe = recipe;
    this.sampler = new Sampler(set, recipe);
    this.node = new Node(set);
    this.builder = new TreeBuilder(set);
    this.splitter = new SPLITTERS[recipe.kind](this.node, recipe, this.builder);
    this.leafSink = this.splitter.leafSink ?? this.builder;
    this.pruner =
      recipe.pruneConfidence > 0
        ? new C45Pruner(this.node, new Keys(set.table, recipe.equalWidthBins), recipe.pruneConfidence)
        : null;
    this.draw = new FeatureDraw(set.categoryCounts.length, recipe.featuresPerSplit);
  }

  /** Tree `index` depends on the seed and the index alone. Unless `bag` is empty, it is filled. */
  grow(index: number, bag: Bag): Tree {
    const { recipe, builder } = this;
    const random = new Random(recipe.seed, index);
    loadWorkspace(this.node.set, this.sampler.capacity);
    const root = this.sampler.draw(random, bag);
    const features = drawFeatures(this.node.set.categoryCounts.length, recipe, random);
    this.draw.startTree(features, recipe.shufflesFeatures ? random : null);
    this.splitter.startTree(root, random, features);
    this.growFrom(root);
    if (recipe.kind === 'c45') sendCollapsed(builder.finish(), this.node.set, builder);
    const tree = builder.finish(sharedCopies);
    if (this.pruner === null && recipe.costComplexity === 0) return tree;

    const branches = branchesOfTree(tree, this.node.set);
    if (this.pruner) this.pruner.prune(branches[0], root);
    else pruneByCost(branches, recipe);
    sendBranches(branches[0], builder);
    return builder.finish(sharedCopies);
  }

  private growFrom(root: Rows): void {
    const { node, leafSink } = this;
    for (let rows: Rows | null = root; rows !== null; ) {
      rows = sendEvidentLeaf(rows, node.set, leafSink) ? rows.next : this.growNode(rows);
    }
  }

  /** Returns the node to grow next. */
  private growNode(rows: Rows): Rows | null {
    const { node, splitter, builder, draw } = this;
    const { maxDepth, minRowsPerSplit, minGain, keepsTargets } = this.recipe;
    node.open(rows);
    draw.startNode(rows.spentCount);
    const maySplit = node.isPure === false && rows.depth < maxDepth && node.drawCount >= minRowsPerSplit;
    if (!maySplit || splitter.findSplit(draw) === false || (minGain > 0 && !(splitter.gain() >= minGain))) {
      sendLeaf(node, this.leafSink, keepsTargets);
      return rows.next;
    }
    const firstChild = splitter.split(builder);
    for (let child = firstChild; ; child = child.next) {
      child.depth = rows.depth + 1;
      child.spentCount = draw.spentCount;
      if (child.next !== null) continue;
      child.next = rows.next;
      return firstChild;
    }
  }
}
