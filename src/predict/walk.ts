import { addLeafAnswer, childCountOf, featureOf, firstChildOf, isLeaf, type Tree } from '../tree/layout.js';
import { nodeAnswer, nodeWeights } from '../tree/totals.js';
import { ABSTAIN, branchOf, EVERY_BRANCH } from './route.js';

/** Walks any tree, one row at a time: multiway splits, fractional rows, fallbacks and abstention. */
export class Walker {
  readonly #tree: Tree;
  readonly #weights: Float64Array;
  readonly #fallbacks = new Map<number, Float64Array>();
  /** Pairs (node, share of the row) still to follow. */
  readonly #pending: number[] = [];

  constructor(tree: Tree) {
    this.#tree = tree;
    this.#weights = nodeWeights(tree);
  }

  /** Fills `answer` for the row whose first feature is `cells[row]`; false if the tree abstains. */
  answer(cells: Float64Array, row: number, abstains: boolean, answer: Float64Array): boolean {
    const tree = this.#tree;
    const weights = this.#weights;
    const pending = this.#pending;
    for (let k = 0; k < answer.length; k++) answer[k] = 0;
    for (let node = 0, share = 1; ; ) {
      if (isLeaf(tree, node)) addLeafAnswer(tree, node, share, answer.length, answer, 0);
      else {
        const firstChild = firstChildOf(tree, node);
        const branch = branchOf(tree, node, cells[row + featureOf(tree, node)], abstains);
        if (branch >= 0 && weights[firstChild + branch] > 0) {
          node = firstChild + branch;
          continue;
        }
        if (branch === ABSTAIN) {
          pending.length = 0;
          return false;
        }
        if (branch === EVERY_BRANCH) {
          for (let child = firstChild + childCountOf(tree, node) - 1; child >= firstChild; child--) {
            if (weights[child] > 0) pending.push(child, (share * weights[child]) / weights[node]);
          }
        } else {
          const fallback = this.#fallbacks.get(node) ?? nodeAnswer(tree, node, weights, answer.length);
          this.#fallbacks.set(node, fallback);
          for (let k = 0; k < answer.length; k++) answer[k] += share * fallback[k];
        }
      }
      if (pending.length === 0) return true;
      share = pending.pop() as number;
      node = (pending.pop() as number) | 0;
    }
  }
}

const walkers = new WeakMap<Tree, Walker>();

export function walkerOf(tree: Tree): Walker {
  const walker = walkers.get(tree) ?? new Walker(tree);
  walkers.set(tree, walker);
  return walker;
}
