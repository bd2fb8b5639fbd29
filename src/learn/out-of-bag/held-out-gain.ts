/**
 * Importance that noise cannot earn. A split gains what the step between its children's training means explains of
 * the rows that the tree left out: the sum, over the children, of (the child's mean − the parent's) × (its left-out
 * rows' targets − what their count and the parent's left-out mean would give).
 */
import type { TrainingSet } from '../../grow/recipe.js';
import { featureOf, type Tree } from '../../tree/layout.js';
import { nodeTotals, sumUpward } from '../../tree/totals.js';
import { classSlotsOf, truthOf } from './blocks.js';

/** Chance alone gains about 1/√rows of the targets' spread. Less than this many times that is no whole to share. */
const CHANCE_MARGIN = 5;

/** Sums over the trees that were judged. */
export interface HeldOutGains {
  /** By feature. */
  readonly gains: Float64Array;
  /** The left-out rows' squared deviations from the root's mean, which is about the most that can be gained. */
  spread: number;
}

/** `leftOut` are places among the block's `rows`, by which `leaves` is indexed too. */
export function addHeldOutGains(
  sums: HeldOutGains,
  set: TrainingSet,
  tree: Tree,
  { rows, leftOut, leaves }: Record<'rows' | 'leftOut' | 'leaves', Int32Array>,
): void {
  const { parents, weights, totals, width } = nodeTotals(tree, classSlotsOf(set));
  const { targetScale: scale } = set;
  const heldWeights = new Float64Array(weights.length);
  const heldTotals = new Float64Array(totals.length);
  const rootMean = totals[0] / weights[0];
  let spread = 0;
  for (let i = 0; i < leftOut.length; i++) {
    const row = rows[leftOut[i]];
    const leaf = leaves[leftOut[i]];
    const weight = set.weights === null ? 1 : set.weights[row];
    const truth = truthOf(set, row);
    heldWeights[leaf] += weight;
    if (width > 1) {
      const slot = (truth | 0) % width;
      heldTotals[leaf * width + slot] += weight;
      spread += weight * (1 - totals[slot] / weights[0]);
    } else {
      const deviation = (truth - rootMean) * scale;
      heldTotals[leaf] += weight * deviation;
      spread += weight * deviation * deviation;
    }
  }
  sums.spread += spread;
  sumUpward(parents, heldWeights, 1);
  sumUpward(parents, heldTotals, width);

  for (let child = 1; child < parents.length; child++) {
    const parent = parents[child];
    if (heldWeights[parent] === 0) continue;
    const heldShare = heldWeights[child] / heldWeights[parent];
    const [perChild, perParent] = [scale / weights[child], scale / weights[parent]];
    let gain = 0;
    for (let at = child * width, above = parent * width, end = at + width; at < end; at++, above++) {
      gain +=
        (totals[at] * perChild - totals[above] * perParent) *
        (heldTotals[at] - heldShare * heldTotals[above]);
    }
    sums.gains[featureOf(tree, parent)] += gain;
  }
}

/** Each feature's share of the gain. They sum to 1, or to less where the forest has learned no more than chance would give. */
export function sharesOfGains(blocks: readonly HeldOutGains[], rowCount: number): number[] {
  const gains = Array.from(blocks[0].gains, (_, feature) =>
    blocks.reduce((sum, block) => sum + block.gains[feature], 0),
  );
  const spread = blocks.reduce((sum, block) => sum + block.spread, 0);
  const total = gains.reduce((sum, gain) => sum + gain);
  const whole = Math.max(total, spread * Math.min(0.5, CHANCE_MARGIN / Math.sqrt(rowCount)));
  return gains.map((gain) => gain / whole || 0);
}
