/** C4.5 release 8, as Weka's J48 computes it; docs/algorithms.md gives the rules. */
import { log2 } from '../../core/math.js';
import { type Split, sendSplit, type TreeSink } from '../../tree/split.js';
import type { FeatureDraw } from '../feature-draw.js';
import { EPSILON } from '../information.js';
import type { Node } from '../node.js';
import type { Recipe } from '../recipe.js';
import { Keys, lastRankUpTo } from '../rows/keys.js';
import { childRows } from '../rows/partition.js';
import { chained, type Rows } from '../rows/rows.js';
import type { Splitter } from '../splitter.js';
import { type CutRules, type FeatureScore, GainScorer, LEAST_STEP } from './gain-scorer.js';

const MOST_WEIGHT_ASKED_OF_A_SIDE = 25;
/** A feature whose categories number this share of the rows or more is many-valued. */
const MANY_VALUED_SHARE = 0.3;
export const AVERAGE_GAIN_MARGIN = 1e-3;

/** The weight of the likeliest of the classes; a later class must exceed an earlier one by EPSILON. */
export function majorityWeight(classWeights: Float64Array, classCount: number, first = 0): number {
  let most = 0;
  for (let k = first; k < first + classCount; k++)
    if (classWeights[k] - most > EPSILON) most = classWeights[k];
  return most;
}

export class C45Splitter implements Splitter {
  /** The features considered so far that could split the node; numeric gains are after the MDL correction. */
  candidates: FeatureScore[] = [];
  /** The best of the candidates; undefined until it is asked for. */
  private chosen: FeatureScore | null | undefined;
  private readonly node: Node;
  private readonly keys: Keys;
  private readonly scorer: GainScorer;
  private readonly minLeaf: number;
  private readonly levelCounts: readonly number[];
  private readonly countsTowardAverage: readonly boolean[];

  constructor(node: Node, recipe: Recipe) {
    const { table } = node.set;
    this.node = node;
    this.keys = new Keys(table, recipe.equalWidthBins);
    this.scorer = new GainScorer(node, this.keys);
    this.minLeaf = recipe.minRowsPerLeaf;
    this.levelCounts = table.features.map((f) => (f.isCategorical ? f.levelCount : recipe.equalWidthBins));
    const isManyValued = this.levelCounts.map(
      (count, feature) =>
        this.keys.isCategorical(feature) && MANY_VALUED_SHARE * table.rowCount - count <= EPSILON,
    );
    const allAre = isManyValued.every(Boolean);
    this.countsTowardAverage = isManyValued.map((is) => allAre || !is);
  }

  startTree(root: Rows): void {
    this.keys.startTree(root);
  }

  startNode(): boolean {
    const { weight, classWeights, classCount } = this.node;
    this.candidates = [];
    this.chosen = null;
    return (
      2 * this.minLeaf - weight <= EPSILON && weight - majorityWeight(classWeights, classCount) >= EPSILON
    );
  }

  /** For the numeric feature that the scorer has opened. */
  private cutRules(): CutRules {
    const { knownWeight, missingDraws } = this.scorer;
    const tenth = (0.1 * knownWeight) / this.node.set.classCount;
    let least = tenth - MOST_WEIGHT_ASKED_OF_A_SIDE > EPSILON ? MOST_WEIGHT_ASKED_OF_A_SIDE : tenth;
    if (tenth - this.minLeaf < EPSILON) least = this.minLeaf;
    if (2 * least - (this.node.drawCount - missingDraws) > EPSILON) least = Number.POSITIVE_INFINITY;
    const leastGain = EPSILON / knownWeight;
    return { weightAbove: least - EPSILON, leastDraws: 1, leastStep: LEAST_STEP, margin: EPSILON, leastGain };
  }

  private admit(score: FeatureScore, gain: number): void {
    score.gain = gain;
    this.candidates.push(score);
    this.chosen = undefined;
  }

  private considerCategories(feature: number): boolean {
    const score = this.scorer.scoreCategories(feature, false);
    const { count, keys, weights } = this.scorer.groups;
    let knownWeight = 0;
    let heavyBranches = 0;
    for (let group = 0; group < count && keys[group] < this.keys.levelCount; group++) {
      knownWeight += weights[group];
      if (this.minLeaf - weights[group] < EPSILON) heavyBranches++;
    }
    // Branches only get lighter further down.
    if (heavyBranches < 2) return false;
    this.admit(score, score.gain * knownWeight < EPSILON ? 0 : score.gain);
    return true;
  }

  findSplit(draw: FeatureDraw): boolean {
    return this.startNode() && draw.dealTo(this);
  }

  /** False if the feature is spent. */
  consider(feature: number): boolean {
    if (this.keys.isCategorical(feature)) return this.considerCategories(feature);
    this.scorer.openNumbers(feature);
    const score = this.scorer.bestThreshold(feature, this.cutRules());
    if (!score) return this.keys.vary(this.node.count);
    // Choosing among many thresholds is itself information, and is charged for.
    const gain = score.gain - log2(score.cutCount ?? 1) / this.node.weight;
    if (gain >= EPSILON) this.admit(score, gain);
    return true;
  }

  /** NaN if no candidate counts toward it. */
  averageGain(): number {
    let sum = 0;
    let count = 0;
    for (const { feature, gain } of this.candidates) {
      if (!this.countsTowardAverage[feature]) continue;
      sum += gain;
      count++;
    }
    return sum / count;
  }

  /** The highest gain ratio among the candidates with at least the average gain. */
  private winner(): FeatureScore | null {
    if (this.chosen !== undefined) return this.chosen;
    const average = this.averageGain();
    let winner = null;
    let bestRatio = 0;
    for (const candidate of this.candidates) {
      const { gain, splitInfo } = candidate;
      const ratio = splitInfo * this.node.weight < EPSILON ? 0 : gain / splitInfo;
      if (gain >= average - AVERAGE_GAIN_MARGIN && ratio - bestRatio > EPSILON) {
        winner = candidate;
        bestRatio = ratio;
      }
    }
    this.chosen = winner;
    return winner;
  }

  hasSplit(): boolean {
    return this.winner() !== null;
  }

  gain(): number {
    return (this.winner() as FeatureScore).gain;
  }

  private chosenSplit(): Split {
    const { feature, threshold } = this.winner() as FeatureScore;
    if (threshold === undefined) {
      const categories = [];
      for (let category = 0; category < this.levelCounts[feature]; category++) categories.push(category);
      return { kind: 'multiway', feature, categories, gaps: 'spread', cuts: this.keys.cutsOf(feature) };
    }
    // C4.5's thresholds are values that occur in the table.
    const { values } = this.node.set.table.features[feature];
    return { kind: 'threshold', feature, threshold: values[lastRankUpTo(values, threshold)], gaps: 'spread' };
  }

  split(sink: TreeSink): Rows {
    const split = this.chosenSplit();
    sendSplit(sink, split);
    return chained(childRows(this.node, split, this.keys));
  }
}
