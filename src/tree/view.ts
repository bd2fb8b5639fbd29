/** The readable form of a tree, for everything that explains, draws, exports or prunes one. */

import {
  addLeafAnswer,
  answerWidth,
  childCountOf,
  firstChildOf,
  isLeaf,
  type Tree,
  type TreeShape,
} from './layout.js';
import { splitOf } from './replay.js';
import type { Split } from './split.js';
import { nodeTotals } from './totals.js';

export interface NodeView {
  /** Its place in the view, and the `node` that `branchOf` takes. */
  readonly id: number;
  /** -1 for the root. */
  readonly parent: number;
  readonly depth: number;
  /** Null in a leaf. */
  readonly split: Split | null;
  /** In the order of the branches. */
  readonly children: readonly number[];
  /** The training weight that arrived: rows, counted as often as they were drawn. 0 in an empty leaf. */
  readonly weight: number;
  /** That weight by class; empty in regression. */
  readonly classWeights: Float64Array;
  /** Regression: the mean training target here, before shrinkage. NaN in classification and if empty. */
  readonly mean: number;
  /**
   * What the tree answers for a row that ends here: a probability for each class, or the one predicted
   * number. An empty leaf has its parent's. Hard voting is not applied.
   */
  readonly answer: Float64Array;
}

/** Node 0 is the root, and children come after their parents. */
export function viewTree(tree: Tree, shape: TreeShape): NodeView[] {
  const { classCount } = shape;
  const { nodeCount } = tree;
  const { parents, weights, totals, width } = nodeTotals(tree, classCount);
  const answers = new Float64Array(nodeCount * width);
  // An answer of one number is, with two classes, the second one's probability.
  const answerStart = classCount === 2 ? 1 : 0;

  for (let node = nodeCount - 1; node >= 0; node--) {
    const at = node * width;
    if (isLeaf(tree, node)) addLeafAnswer(tree, node, 1, answerWidth(shape), answers, at + answerStart);
    const firstChild = firstChildOf(tree, node);
    for (let child = firstChild; child < firstChild + childCountOf(tree, node); child++) {
      for (let k = 0; k < width; k++) {
        answers[at + k] += (answers[child * width + k] * weights[child]) / weights[node] || 0;
      }
    }
    if (classCount === 1) answers[at] = 1;
    if (classCount === 2) answers[at] = 1 - answers[at + 1];
  }

  const nodes: NodeView[] = [];
  for (let id = 0; id < nodeCount; id++) {
    const parent = id > 0 ? nodes[parents[id]] : undefined;
    const at = id * width;
    const children = [];
    for (let i = 0; i < childCountOf(tree, id); i++) children.push(firstChildOf(tree, id) + i);
    nodes.push({
      id,
      parent: parent ? parent.id : -1,
      depth: parent ? parent.depth + 1 : 0,
      split: isLeaf(tree, id) ? null : splitOf(tree, id),
      children,
      weight: weights[id],
      classWeights: totals.subarray(at, at + classCount),
      mean: classCount > 0 ? Number.NaN : totals[at] / weights[id],
      answer: weights[id] === 0 && parent ? parent.answer : answers.subarray(at, at + width),
    });
  }
  return nodes;
}
