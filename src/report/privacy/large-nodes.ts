/** Which nodes a report may show. A tree holds weights, and one row may weigh much or be drawn often. */
import type { Model } from '../../model/model.js';
import { treeKindOf } from '../../options/applicability.js';
import type { NodeView } from '../../tree/view.js';
import { FEWEST_GROUP_ROWS } from '../data.js';

/** Allows for rounding in sums of weights. */
const ENOUGH_ROWS = FEWEST_GROUP_ROWS - 1e-9;

function heaviestWeightOf({ header, options }: Model): number {
  const isWeighted = options.weightColumn !== undefined || options.classWeights !== undefined;
  return header.heaviestWeight ?? (isWeighted ? Infinity : 1);
}

/** Two rows are drawn three times this often about once in a million. */
function manyDrawsOf({ header, options: { withReplacement, sampleRows = { fraction: 1 } } }: Model): number {
  const rate = typeof sampleRows === 'number' ? sampleRows / header.rowCount : sampleRows.fraction;
  return withReplacement ? (Math.sqrt(rate) + 1) ** 2 : 1;
}

/** Whether so much weight in a tree must have come from enough rows. */
export const isEnoughWeight = (model: Model, weight: number): boolean =>
  weight >= ENOUGH_ROWS * heaviestWeightOf(model) * manyDrawsOf(model);

/** By node, whether it must have enough rows: by its weight, or as each class in each leaf has a row of its own. */
function largeNodes(model: Model, nodes: readonly NodeView[]): boolean[] {
  const sharesRows = treeKindOf(model.options) === 'c45' || model.options.spreadMissing;
  const rows = new Int32Array(nodes.length);
  for (const { id, parent, split, weight, classWeights } of nodes.toReversed()) {
    if (!split && weight > 0) rows[id] = classWeights.filter((part) => part > 0).length || 1;
    if (parent >= 0) rows[parent] += rows[id];
  }
  return nodes.map(
    ({ id, weight }) => isEnoughWeight(model, weight) || (!sharesRows && rows[id] >= ENOUGH_ROWS),
  );
}

/**
 * By node, whether it is shown. A small node could be worked out from its parent and its siblings, so the lightest of
 * those are hidden with it, until the hidden ones together no longer look like a row or two.
 */
export function shownNodes(model: Model, nodes: readonly NodeView[]): boolean[] {
  const isShown = largeNodes(model, nodes);
  const heaviest = heaviestWeightOf(model);
  const enough = ENOUGH_ROWS * (heaviest < Infinity ? heaviest : nodes[0].weight / model.header.rowCount);
  for (const { id, children } of nodes) {
    let hidden = children.reduce((sum, child) => sum + (isShown[child] ? 0 : nodes[child].weight), 0);
    for (const child of children.toSorted((a, b) => nodes[a].weight - nodes[b].weight)) {
      if (isShown[id] && (!isShown[child] || hidden === 0 || hidden >= enough)) continue;
      isShown[child] = false;
      hidden += nodes[child].weight;
    }
  }
  return isShown;
}
