/**
 * Importance that noise cannot earn. A split gains what the step between its children's training means explains of
 * the rows that the tree left out: the sum, over the children, of (the child's mean − the parent's) × (its left-out
 * rows' targets − what their count and the parent's left-out mean would give).
 */
import { sum } from '../../core/arrays.js';
import type { TrainingSet } from '../../grow/recipe.js';
import { featureOf, type Tree } from '../../tree/layout.js';
import { sumUpward } from '../../tree/totals.js';
import { type NodeMeans, nodeMeans, type Truths } from './node-means.js';

/** Chance alone gains about 1/√rows of the targets' spread. Less than this many times that is no whole to share. */
const CHANCE_MARGIN = 5;

/** Sums over the trees that were judged. */
export interface HeldOutGains {
  /** By feature. */
  readonly gains: Float64Array;
  /** The left-out rows' squared deviations from the root's mean, which is about the most that can be gained. */
  spread: number;
}

/** Adds each left-out row's weight and targets to its leaf's, and returns their spread about the root's means. */
function addToLeaves(
  { means, width }: NodeMeans,
  { targets, rowWeights }: Truths,
  leftOut: Int32Array,
  leaves: Int32Array,
  held: Float64Array,
): number {
  let spread = 0;
  for (let i = 0; i < leftOut.length; i++) {
    const place = leftOut[i];
    const first = leaves[place] * (width + 1);
    const weight = rowWeights[place];
    held[first + width] += weight;
    for (let k = 0; k < width; k++) {
      const deviation = targets[place * width + k] - means[k];
      held[first + k] += weight * deviation;
      spread += weight * deviation * deviation;
    }
  }
  return spread;
}

function addSplitGains(
  tree: Tree,
  { parents, means, width }: NodeMeans,
  held: Float64Array,
  gains: Float64Array,
): void {
  for (let child = 1; child < parents.length; child++) {
    const parent = parents[child];
    const own = child * (width + 1);
    const above = parent * (width + 1);
    if (held[above + width] === 0) continue;
    const share = held[own + width] / held[above + width];
    let gain = 0;
    for (let k = 0; k < width; k++) {
      gain +=
        (means[child * width + k] - means[parent * width + k]) * (held[own + k] - share * held[above + k]);
    }
    gains[featureOf(tree, parent)] += gain;
  }
}

/** `leftOut` are places in a block, by which `leaves` and `truths` are indexed too. */
export function addHeldOutGains(
  sums: HeldOutGains,
  set: TrainingSet,
  tree: Tree,
  { truths, leftOut, leaves }: { truths: Truths; leftOut: Int32Array; leaves: Int32Array },
): void {
  const nodes = nodeMeans(set, tree, truths.slots);
  // For each node: its left-out rows' sums, and then their weight.
  const held = new Float64Array(tree.nodeCount * (nodes.width + 1));
  sums.spread += addToLeaves(nodes, truths, leftOut, leaves, held);
  sumUpward(nodes.parents, held, nodes.width + 1);
  addSplitGains(tree, nodes, held, sums.gains);
}

/** Each feature's share of the gain. They sum to 1, or to less where the forest has learned no more than chance would give. */
export function sharesOfGains(blocks: readonly HeldOutGains[], rowCount: number): number[] {
  const gains = Array.from(blocks[0].gains, (_, feature) => sum(blocks.map((block) => block.gains[feature])));
  const spread = sum(blocks.map((block) => block.spread));
  const total = sum(gains);
  const whole = Math.max(total, spread * Math.min(0.5, CHANCE_MARGIN / Math.sqrt(rowCount)));
  return gains.map((gain) => gain / whole || 0);
}
