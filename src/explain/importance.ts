import { log } from '../core/math.js';
import { checkModel, type Model } from '../model/model.js';
import { readLeaves } from '../model/replay.js';
import { nodeWeights, sumUpward } from '../model/totals.js';
import { childCountOf, featureOf, firstChildOf, type Tree } from '../model/tree.js';
import type { Feature } from '../table/column.js';

export interface Importance {
  readonly feature: string;
  readonly importance: number;
}

/** Highest first; ties keep the order of the features. */
export function ranked(features: readonly Feature[], amounts: ArrayLike<number>): Importance[] {
  return features
    .map(({ name }, index) => ({ feature: name, importance: amounts[index] }))
    .sort((a, b) => b.importance - a.importance);
}

function normalized(amounts: Float64Array): Float64Array {
  const total = amounts.reduce((sum, amount) => sum + amount, 0);
  return total > 0 ? amounts.map((amount) => amount / total) : amounts;
}

/** What each feature's splits took off the tree's impurity, times the weight that they split. */
function decreases({ forest, features }: Model, tree: Tree, usesEntropy: boolean): Float64Array {
  const width = forest.classCount || 1;
  const leaves = readLeaves(tree);
  const { firsts, counts, entries } = leaves;
  const weights = nodeWeights(tree, leaves);
  const totals = new Float64Array(tree.nodeCount * width);
  for (let node = 0; node < tree.nodeCount; node++) {
    for (let at = 2 * firsts[node], left = counts[node]; left > 0; left--, at += 2) {
      if (forest.classCount > 0) totals[node * width + entries[at]] += entries[at + 1];
      else totals[node] += entries[at] * entries[at + 1];
    }
  }
  sumUpward(tree, totals, width);

  const amounts = new Float64Array(features.length);
  for (let node = 0; node < tree.nodeCount; node++) {
    const first = firstChildOf(tree, node);
    for (let child = first; child < first + childCountOf(tree, node); child++) {
      if (weights[child] === 0) continue;
      // A decrease is the children's divergence from the parent, a form that subtracts no large numbers.
      let divergence = 0;
      for (let k = 0; k < width; k++) {
        const ofChild = totals[child * width + k] / weights[child];
        const ofParent = totals[node * width + k] / weights[node];
        if (!usesEntropy) divergence += (ofChild - ofParent) * (ofChild - ofParent);
        else if (ofChild > 0) divergence += ofChild * log(ofChild / ofParent);
      }
      amounts[featureOf(tree, node)] += weights[child] * Math.max(0, divergence);
    }
  }
  return amounts;
}

/** Each feature's share of the decrease in impurity, averaged over the trees. The shares sum to 1. */
export function importance(model: Model): Importance[] {
  checkModel(model);
  const usesEntropy = model.task === 'classification' && model.options.criterion !== 'gini';
  const sums = new Float64Array(model.features.length);
  for (const tree of model.forest.trees) {
    const shares = normalized(decreases(model, tree, usesEntropy));
    for (let feature = 0; feature < sums.length; feature++) sums[feature] += shares[feature];
  }
  return ranked(model.features, normalized(sums));
}
