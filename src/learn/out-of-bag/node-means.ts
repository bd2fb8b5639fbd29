/** Nodes and rows as numbers that can be subtracted: a target in the set's scale, or a share for each class. */
import type { TrainingSet } from '../../grow/recipe.js';
import type { Tree } from '../../tree/layout.js';
import { type NodeTotals, nodeTotals } from '../../tree/totals.js';

/** Classes beyond this many share their slots, which bounds the work for a node. */
export const MOST_CLASS_SLOTS = 32;

/** How many numbers that takes. Two classes are one number, as an amount is. */
export const slotsOf = ({ classCount }: TrainingSet): number =>
  classCount > 2 ? Math.min(classCount, MOST_CLASS_SLOTS) : 1;

/** With the `totals` turned into means. */
export interface NodeMeans extends Omit<NodeTotals, 'totals'> {
  readonly means: Float64Array;
}

function divide(totals: Float64Array, weights: Float64Array, width: number, scale: number): Float64Array {
  for (let node = 0, at = 0; node < weights.length; node++) {
    const factor = scale / weights[node];
    for (let k = 0; k < width; k++) totals[at++] *= factor;
  }
  return totals;
}

export function nodeMeans(set: TrainingSet, tree: Tree): NodeMeans {
  const { parents, weights, totals, width } = nodeTotals(tree, set.classCount > 2 ? slotsOf(set) : 0);
  return { parents, weights, width, means: divide(totals, weights, width, set.targetScale) };
}

/** What the means should be for each of a block's rows, and what the row weighs. */
export interface Truths {
  readonly targets: Float64Array;
  readonly rowWeights: Float64Array;
}

export function truthsOf(set: TrainingSet, rows: Int32Array): Truths {
  const { classCount, labels, targets: amounts, targetScale, weights } = set;
  const width = slotsOf(set);
  const truths = {
    targets: new Float64Array(rows.length * width),
    rowWeights: new Float64Array(rows.length),
  };
  const { targets, rowWeights } = truths;
  for (let place = 0; place < rows.length; place++) {
    const row = rows[place];
    rowWeights[place] = weights === null ? 1 : weights[row];
    if (width > 1) targets[place * width + (labels[row] % width)] = 1;
    else targets[place] = classCount > 0 ? labels[row] : amounts[row] * targetScale;
  }
  return truths;
}
