/** What each feature offers at the open node, as each learner's own splitter finds it. */
import { log2 } from '../../core/math.js';
import { Random } from '../../core/random.js';
import { CartSplitter } from '../../grow/cart/splitter.js';
import { FeatureDraw } from '../../grow/feature-draw.js';
import { information } from '../../grow/information.js';
import { C45Splitter } from '../../grow/multiway/c45.js';
import type { FeatureScore } from '../../grow/multiway/gain-scorer.js';
import { Id3Splitter } from '../../grow/multiway/id3.js';
import type { Node } from '../../grow/node.js';
import type { Recipe } from '../../grow/recipe.js';
import { lastRankUpTo } from '../../grow/rows/keys.js';
import type { Rows } from '../../grow/rows/rows.js';
import type { TreeKind } from '../../options/types.js';
import type { Feature } from '../../table/column.js';
import { TreeBuilder } from '../../tree/builder.js';
import type { Split } from '../../tree/split.js';
import { viewTree } from '../../tree/view.js';
import { testText } from '../conditions/condition-text.js';
import { branchCondition } from '../conditions/conditions.js';
import { type FeatureGain, featureGain, highestGainFirst, type openRoot } from './gain-table.js';

/** Under CART, `gain` is in the units of its criterion. */
export interface StepGain extends FeatureGain {
  /** C4.5, numeric features: what was taken off `gain` for the choice among thresholds. */
  readonly penalty?: number;
  /** CART: the Gini index, entropy or variance of the two sides, weighted by their sizes. */
  readonly impurity?: number;
  /** CART: one side of the feature's best split, such as "<= 2.45" or "in {a, b}". */
  readonly test?: string;
}

export interface Candidates {
  /** The features that could split the node, highest gain first; empty in a leaf that had no split to lose. */
  readonly gains: readonly StepGain[];
  /** C4.5: only features with at least this gain compete on gain ratio. */
  readonly averageGain?: number;
}

/** `rows` are those of the node that is open, and it is open again afterwards. */
type Lister = (rows: Rows) => Candidates;
type ListerMaker = (start: ReturnType<typeof openRoot>, schema: readonly Feature[]) => Lister;

const id3: ListerMaker = ({ features, node, recipe, root }, schema) => {
  const splitter = new Id3Splitter(node, recipe);
  splitter.startTree(root);
  return () => {
    const scores = features.flatMap((feature) => splitter.score(feature) ?? []);
    return { gains: highestGainFirst(scores.map((score) => featureGain(schema, score))) };
  };
};

const c45: ListerMaker = ({ features, node, recipe, root }, schema) => {
  const splitter = new C45Splitter(node, recipe);
  splitter.startTree(root);
  return () => {
    splitter.startNode();
    for (const feature of features) splitter.consider(feature);
    const gains = splitter.candidates.map((score): StepGain => {
      if (score.threshold === undefined) return featureGain(schema, score);
      const { values } = node.set.table.features[score.feature];
      const threshold = values[lastRankUpTo(values, score.threshold)];
      const penalty = log2(score.cutCount ?? 1) / node.weight;
      return { ...featureGain(schema, { ...score, threshold }), penalty };
    });
    const averageGain = splitter.averageGain();
    return { gains: highestGainFirst(gains), ...(averageGain >= 0 && { averageGain }) };
  };
};

/** The open node's Gini index, entropy or variance. */
export function impurityOf(node: Node, { criterion }: Recipe): number {
  const { impurity, weight, classWeights, classCount, set } = node;
  if (criterion === 'entropy') return Math.max(0, information(classWeights, 0, classCount)) / weight;
  const mean = Math.max(0, impurity) / weight;
  return criterion === 'gini' ? 2 * mean : mean / set.targetScale / set.targetScale;
}

/** A subset reads best by the side that lists its categories. */
const sideToName = (split: Split): number => Number(split.kind === 'subset' && split.others === 'left');

const NO_ENTRIES = new Float64Array(0);

/** The splitter is dealt one feature at a time. Its splits are collected as a chain, each under the last. */
const cart: ListerMaker = ({ features, node, recipe, root }, schema) => {
  // A forest's search uses random numbers that cannot be drawn again here.
  const splitter = new CartSplitter(node, { ...recipe, cuts: 'exact' });
  const draw = new FeatureDraw(schema.length, 1);
  const chain = new TreeBuilder(node.set);
  splitter.startTree(root, new Random(recipe.seed));
  return (rows) => {
    const { weight } = node;
    const impurity = impurityOf(node, recipe);
    const scores = features.flatMap((feature): FeatureScore[] => {
      draw.startTree(Int32Array.of(feature), null);
      draw.startNode(0);
      if (!splitter.findSplit(draw)) return [];
      const gain = Math.max(0, splitter.gain());
      node.open(splitter.split(chain));
      chain.leaf(NO_ENTRIES, 0);
      const splitInfo = information([node.weight, weight - node.weight]) / weight;
      node.open(rows);
      return [{ feature, gain, splitInfo }];
    });
    chain.leaf(NO_ENTRIES, 0);
    const splits = viewTree(chain.finish(), node.set).flatMap(({ split }) => split ?? []);
    const gains = scores.map((score, at): StepGain => {
      const split = splits[at];
      const threshold = split.kind === 'threshold' ? split.threshold : undefined;
      return {
        ...featureGain(schema, { ...score, threshold }),
        impurity: Math.max(0, impurity - score.gain),
        test: testText(branchCondition(split, sideToName(split)), schema),
      };
    });
    return { gains: highestGainFirst(gains, impurity) };
  };
};

export const CANDIDATE_LISTERS: Readonly<Record<TreeKind, ListerMaker>> = { id3, c45, cart };
