import { added, sum } from '../../core/arrays.js';
import { log } from '../../core/math.js';
import type { Job, Range } from '../../parallel/plan.js';
import type { Forest } from '../../predict/forest.js';
import { childCountOf, featureOf, firstChildOf, type Tree } from '../../tree/layout.js';
import { nodeTotals } from '../../tree/totals.js';

interface ImportanceContext {
  readonly forest: Forest;
  /** Otherwise impurity is Gini's, or in regression the variance. */
  readonly usesEntropy: boolean;
}

export function normalized(amounts: Float64Array): Float64Array {
  const total = sum(amounts);
  return total > 0 ? amounts.map((amount) => amount / total) : amounts;
}

/** What each feature's splits took off the tree's impurity, times the weight that they split. */
function decreases({ forest, usesEntropy }: ImportanceContext, tree: Tree): Float64Array {
  const { weights, totals, width } = nodeTotals(tree, forest.classCount);
  // Only shares are wanted, so means may be scaled to keep their squares in range.
  const largestMean = (most: number, total: number, node: number): number =>
    Math.max(most, Math.abs(total / weights[node]) || 0);
  const scale = (width === 1 && totals.reduce(largestMean, 0)) || 1;

  const amounts = new Float64Array(forest.categoryCounts.length);
  for (let node = 0; node < tree.nodeCount; node++) {
    const first = firstChildOf(tree, node);
    for (let child = first; child < first + childCountOf(tree, node); child++) {
      if (weights[child] === 0) continue;
      // A decrease is the children's divergence from the parent, a form that subtracts no large numbers.
      let divergence = 0;
      for (let k = 0; k < width; k++) {
        const ofChild = totals[child * width + k] / weights[child] / scale;
        const ofParent = totals[node * width + k] / weights[node] / scale;
        if (!usesEntropy) divergence += (ofChild - ofParent) * (ofChild - ofParent);
        else if (ofChild > 0) divergence += ofChild * log(ofChild / ofParent);
      }
      amounts[featureOf(tree, node)] += weights[child] * Math.max(0, divergence);
    }
  }
  return amounts;
}

/** Each feature's share of a tree's decrease, summed over a range of trees. */
export const importanceJob: Job<ImportanceContext, Range, Float64Array> = {
  name: 'importance',
  run: (context, { start, end }) =>
    context.forest.trees
      .slice(start, end)
      .map((tree) => normalized(decreases(context, tree)))
      .reduce(added),
};
