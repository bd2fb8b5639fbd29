/** Nodes and rows as numbers that can be subtracted: a target in the set's scale, or a share for each class. */
import { indices } from '../../core/arrays.js';
import type { TrainingSet } from '../../grow/recipe.js';
import type { Tree } from '../../tree/layout.js';
import { type NodeTotals, nodeTotals } from '../../tree/totals.js';

const SAMPLED_ROWS = 1000;

/** The numbers that stand for a target. Two classes are one number, as an amount is, and then have no `ofClass`. */
export interface Slots {
  readonly width: number;
  readonly ofClass?: Int32Array;
}

/** Classes beyond `most` share slots, which bounds the work for a node. The commonest are kept apart. */
export function slotsOf({ classCount, labels, rows }: TrainingSet, most: number): Slots {
  if (classCount <= 2) return { width: 1 };
  const counts = new Int32Array(classCount);
  for (let at = 0; at < rows.length; at += Math.ceil(rows.length / SAMPLED_ROWS)) counts[labels[rows[at]]]++;
  const ofClass = new Int32Array(classCount);
  const byCount = indices(classCount).sort((a, b) => counts[b] - counts[a] || a - b);
  for (const [rank, label] of byCount.entries()) ofClass[label] = rank % most;
  return { width: Math.min(classCount, most), ofClass };
}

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

export function nodeMeans(set: TrainingSet, tree: Tree, { width, ofClass }: Slots): NodeMeans {
  const { parents, weights, totals } = nodeTotals(tree, ofClass ? width : 0, ofClass);
  return { parents, weights, width, means: divide(totals, weights, width, set.targetScale) };
}

/** What the means should be for each of a block's rows, and what the row weighs. */
export interface Truths {
  readonly slots: Slots;
  readonly targets: Float64Array;
  readonly rowWeights: Float64Array;
}

export function truthsOf(set: TrainingSet, rows: Int32Array, slots: Slots): Truths {
  const { classCount, labels, targets: amounts, targetScale, weights } = set;
  const { width, ofClass } = slots;
  const targets = new Float64Array(rows.length * width);
  const rowWeights = new Float64Array(rows.length);
  const truths = { slots, targets, rowWeights };
  for (let place = 0; place < rows.length; place++) {
    const row = rows[place];
    rowWeights[place] = weights === null ? 1 : weights[row];
    if (ofClass !== undefined) targets[place * width + ofClass[labels[row]]] = 1;
    else targets[place] = classCount > 0 ? labels[row] : amounts[row] * targetScale;
  }
  return truths;
}
