import { branchOf, EVERY_BRANCH } from '../predict/route.js';
import { childCountOf, featureOf, firstChildOf, isLeaf, type Tree } from '../tree/layout.js';

/** A node that a row passes. */
export interface Visit {
  readonly node: number;
  /** The part of the row that arrives: less than 1 only below a C4.5 split that spread it. */
  readonly share: number;
  /** It 'ends' in a leaf, or at a node that has no branch for it. */
  readonly outcome: 'goes on' | 'spreads' | 'ends';
}

/** The nodes that prediction passes, depth first. `weights` are the tree's `nodeWeights`. */
export function followRow(tree: Tree, weights: Float64Array, cells: Float64Array): Visit[] {
  const visits: Visit[] = [];
  const pending = [{ node: 0, share: 1 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, share } = next;
    const first = firstChildOf(tree, node);
    const branch = isLeaf(tree, node) ? null : branchOf(tree, node, cells[featureOf(tree, node)], false);
    let outcome: Visit['outcome'] = 'ends';
    if (branch === EVERY_BRANCH) {
      outcome = 'spreads';
      for (let child = first + childCountOf(tree, node) - 1; child >= first; child--) {
        if (weights[child] > 0)
          pending.push({ node: child, share: (share * weights[child]) / weights[node] });
      }
    } else if (branch !== null && branch >= 0 && weights[first + branch] > 0) {
      outcome = 'goes on';
      pending.push({ node: first + branch, share });
    }
    visits.push({ node, share, outcome });
  }
  return visits;
}
