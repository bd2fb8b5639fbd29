import type { NodeView } from '../../tree/view.js';
import { information } from '../information.js';
import type { Recipe } from '../recipe.js';
import { type Branch, descendants, entriesAsLeaf, makeLeaf } from './branch.js';

/** How far a split lowers weight times impurity. */
function gainOf(parent: NodeView, children: readonly NodeView[], criterion: Recipe['criterion']): number {
  const sumOver = (term: (child: NodeView) => number): number =>
    children.reduce((sum, child) => sum + term(child), 0);
  if (criterion === 'squared-error')
    return sumOver(({ weight, mean }) => weight * (mean - parent.mean) * (mean - parent.mean));
  const impurity = ({ weight, classWeights }: NodeView): number =>
    criterion === 'entropy'
      ? information(classWeights)
      : weight - classWeights.reduce((squares, part) => squares + part * part, 0) / weight;
  return impurity(parent) - sumOver(impurity);
}

/** Leaves the smallest subtree that minimises mean impurity plus `costComplexity` for each leaf. */
export function pruneByCost(
  branches: readonly Branch[],
  { criterion, costComplexity, keepsTargets }: Recipe,
): void {
  const price = costComplexity * branches[0].grown.weight;
  const profits = new Float64Array(branches.length);
  for (const branch of branches.toReversed()) {
    const { grown, children } = branch;
    if (children.length === 0) continue;
    const below = children.reduce((sum, child) => sum + profits[child.grown.id], 0);
    const views = children.map((child) => child.grown);
    profits[grown.id] = Math.max(0, gainOf(grown, views, criterion) - price + below);
  }
  for (const branch of descendants(branches[0])) {
    if (profits[branch.grown.id] > 0 || !branch.split) continue;
    if (keepsTargets)
      makeLeaf(
        branch,
        [...descendants(branch)].flatMap(({ entries }) => entries),
      );
    else makeLeaf(branch, entriesAsLeaf(branch.grown));
  }
}
