import { memoized } from '../core/memoized.js';
import { addLeafAnswer, childCountOf, featureOf, firstChildOf, isLeaf, type Tree } from '../tree/layout.js';
import { nodeAnswer, nodeWeights } from '../tree/totals.js';
import { ABSTAIN, branchOf, EVERY_BRANCH, NO_BRANCH } from './route.js';

/** A row, as the cell of each feature. */
export type CellOf = (feature: number) => number;

/**
 * Sees a node that a row passes. `share` is the part of the row that arrives: less than 1 only below a C4.5 split
 * that spread it. `branch` is the one taken, EVERY_BRANCH, or NO_BRANCH where the row ends, as in a leaf.
 */
export type Visitor = (node: number, share: number, branch: number) => void;

/** Walks any tree, one row at a time: multiway splits, fractional rows, fallbacks and abstention. */
export interface Walker {
  /** By node. */
  readonly weights: Float64Array;
  /** Depth first. False if the tree abstains. */
  follow(cellOf: CellOf, visit: Visitor, abstains?: boolean): boolean;
  /** Fills `answer` with the tree's `answerWidth` numbers. False if the tree abstains. */
  answer(cellOf: CellOf, answer: Float64Array, abstains?: boolean): boolean;
}

function newWalker(tree: Tree): Walker {
  const weights = nodeWeights(tree);
  const fallbacks: Float64Array[] = [];

  const follow: Walker['follow'] = (cellOf, visit, abstains = false) => {
    // Pairs (node, share) still to follow.
    for (const pending = [0, 1]; pending.length; ) {
      const share = pending.pop() as number;
      for (let node = (pending.pop() as number) | 0, branch = 0; branch >= 0; ) {
        const first = firstChildOf(tree, node);
        branch = isLeaf(tree, node)
          ? NO_BRANCH
          : branchOf(tree, node, cellOf(featureOf(tree, node)), abstains);
        if (branch === ABSTAIN) return false;
        if (branch >= 0 && !weights[first + branch]) branch = NO_BRANCH;
        visit(node, share, branch);
        if (branch === EVERY_BRANCH) {
          for (let child = first + childCountOf(tree, node) - 1; child >= first; child--) {
            if (weights[child]) pending.push(child, (share * weights[child]) / weights[node]);
          }
        }
        node = first + branch;
      }
    }
    return true;
  };

  const answer: Walker['answer'] = (cellOf, into, abstains) => {
    const width = into.length;
    into.fill(0);
    const addEnd: Visitor = (node, share, branch) => {
      if (isLeaf(tree, node)) addLeafAnswer(tree, node, share, width, into, 0);
      else if (branch === NO_BRANCH) {
        fallbacks[node] ??= nodeAnswer(tree, node, weights, width);
        for (let k = 0; k < width; k++) into[k] += share * fallbacks[node][k];
      }
    };
    return follow(cellOf, addEnd, abstains);
  };
  return { follow, answer, weights };
}

export const walkerOf = memoized(newWalker);
