import type { Forest } from '../../predict/forest.js';
import {
  addLeafAnswer,
  answerWidth,
  childCountOf,
  featureOf,
  firstChildOf,
  isLeaf,
  isMultiway,
  type Tree,
} from '../../tree/layout.js';
import { nodeAnswer, nodeWeights } from '../../tree/totals.js';
import { outputReader } from '../output.js';

/**
 * A tree as a sum: its output is a constant plus the `steps` of the edges that a row passes. Written so,
 * a row with no branch simply stops adding, and a leaf whose step is 0 needs no edge, which saves a third
 * of them. A subtree with one output counts as a leaf. The arrays hold one item for each edge, in depth-first order.
 */
export interface Edges {
  readonly tree: Tree;
  readonly count: number;
  /** The output averaged over the training rows. */
  readonly baseline: number;
  readonly deepest: number;
  readonly parents: Int32Array;
  readonly branches: Int32Array;
  /** Of the child; the root's edges have depth 1. */
  readonly depths: Int32Array;
  /** How many distinct features the path tests, down to this edge. */
  readonly featureCounts: Int32Array;
  /** The depth of the nearest edge above that tests the same feature, or 0. */
  readonly earlierDepths: Int32Array;
  /** The part of the parent's training weight that took this edge. */
  readonly shares: Float64Array;
  /** The product of the shares of the edges above that test the same feature. */
  readonly earlierShares: Float64Array;
  readonly steps: Float64Array;
}

/** Gives what the tree adds to the output for a row that ends at a node. */
export function nodeOutputs(
  forest: Forest,
  tree: Tree,
  weights: Float64Array,
  output: number,
): (node: number) => number {
  const answer = new Float64Array(answerWidth(forest));
  const outputIn = outputReader(forest, output);
  return (node) => {
    if (!isLeaf(tree, node)) return outputIn(nodeAnswer(tree, node, weights, answer.length));
    for (let k = 0; k < answer.length; k++) answer[k] = 0;
    addLeafAnswer(tree, node, 1, answer.length, answer, 0);
    return outputIn(answer);
  };
}

/** For each node, the output if every row that reaches it gets the same one, and otherwise NaN. */
function flatOutputs(tree: Tree, weights: Float64Array, outputOf: (node: number) => number): Float64Array {
  const outputs = new Float64Array(tree.nodeCount).fill(Number.NaN);
  for (let node = tree.nodeCount - 1; node >= 0; node--) {
    const left = firstChildOf(tree, node);
    if (weights[node] === 0 || isMultiway(tree, node)) continue;
    if (isLeaf(tree, node)) outputs[node] = outputOf(node);
    else if (outputs[left] === outputs[left + 1]) outputs[node] = outputs[left];
  }
  return outputs;
}

export function edgesOf(forest: Forest, tree: Tree, output: number): Edges {
  const { nodeCount } = tree;
  const weights = nodeWeights(tree);
  const outputOf = nodeOutputs(forest, tree, weights, output);
  const flat = flatOutputs(tree, weights, outputOf);
  const isFlat = (node: number): boolean => !Number.isNaN(flat[node]);
  /** What a row has summed on reaching `node`: its output, if the row can end there, or one that spares an edge. */
  const sumAt = (node: number, above: number): number => {
    if (isFlat(node)) return flat[node];
    const left = firstChildOf(tree, node);
    if (isMultiway(tree, node) || weights[left] === 0 || weights[left + 1] === 0) return outputOf(node);
    return isFlat(left) ? flat[left] : isFlat(left + 1) ? flat[left + 1] : above;
  };
  const whole = () => new Int32Array(nodeCount);
  const [parents, branches, depths, featureCounts, earlierDepths] = Array.from({ length: 5 }, whole);
  const [shares, earlierShares, steps] = [0, 1, 2].map(() => new Float64Array(nodeCount));

  // The path from the root, by depth.
  const [nodes, nextBranches, edgesAbove, pathFeatures] = [[0], [0], [-1], [0]];
  const sums = [sumAt(0, 0)];
  const lastEdgeOf = new Int32Array(forest.categoryCounts.length).fill(-1);
  let [count, deepest, baseline] = [0, 0, sums[0]];
  for (let depth = 0; depth >= 0; ) {
    const parent = nodes[depth];
    const branch = nextBranches[depth]++;
    if (isFlat(parent) || branch === childCountOf(tree, parent)) {
      if (depth > 0) lastEdgeOf[featureOf(tree, nodes[depth - 1])] = edgesAbove[depth];
      depth--;
      continue;
    }
    const child = firstChildOf(tree, parent) + branch;
    if (weights[child] === 0 || flat[child] === sums[depth]) continue;

    const sum = sumAt(child, sums[depth]);
    const feature = featureOf(tree, parent);
    const earlier = lastEdgeOf[feature];
    parents[count] = parent;
    branches[count] = branch;
    depths[count] = depth + 1;
    featureCounts[count] = pathFeatures[depth] + Number(earlier < 0);
    earlierDepths[count] = earlier < 0 ? 0 : depths[earlier];
    shares[count] = weights[child] / weights[parent];
    earlierShares[count] = earlier < 0 ? 1 : earlierShares[earlier] * shares[earlier];
    steps[count] = sum - sums[depth];
    baseline += steps[count] * (weights[child] / weights[0]);

    depth++;
    nodes[depth] = child;
    nextBranches[depth] = 0;
    edgesAbove[depth] = earlier;
    sums[depth] = sum;
    pathFeatures[depth] = featureCounts[count];
    deepest = Math.max(deepest, depth);
    lastEdgeOf[feature] = count++;
  }
  const lists = { parents, branches, depths, featureCounts, earlierDepths, shares, earlierShares, steps };
  return { tree, count, baseline, deepest, ...lists };
}
