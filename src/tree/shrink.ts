import { sharedBuffer } from '../core/arrays.js';
import { addLeafAnswer, answerWidth, isLeaf, type Tree } from './layout.js';
import { type NodeWeights, sumUpward, weighNodes } from './totals.js';

/** With the `width` unshrunk answers of every node. */
export interface NodeMeans extends NodeWeights {
  readonly width: number;
  readonly means: Float64Array;
}

export function nodeMeans(unshrunk: Tree, width: number): NodeMeans {
  const { parents, weights } = weighNodes(unshrunk);
  const means = new Float64Array(unshrunk.nodeCount * width);
  for (let node = 0; node < unshrunk.nodeCount; node++) {
    if (isLeaf(unshrunk, node)) addLeafAnswer(unshrunk, node, weights[node], width, means, node * width);
  }
  sumUpward(parents, means, width);
  for (let node = 0; node < unshrunk.nodeCount; node++) {
    for (let k = 0; k < width; k++) means[node * width + k] /= weights[node];
  }
  return { width, parents, weights, means };
}

/**
 * Hierarchical shrinkage (Agarwal and others, 2022): a split moves the answer only by the part
 * weight / (weight + strength) of what its rows suggest, so splits of a few rows count for little.
 */
export function fillShrunkAnswers(
  { width, parents, weights, means }: NodeMeans,
  strength: number,
  answers: Float64Array,
): void {
  answers.set(means.subarray(0, width));
  for (let node = 1, at = width; node < parents.length; node++) {
    const parent = parents[node];
    const trust = weights[parent] / (weights[parent] + strength);
    for (let above = parent * width, end = at + width; at < end; at++, above++) {
      answers[at] = answers[above] + trust * (means[at] - means[above]);
    }
  }
}

/** Gives a freshly built tree its shrunk answers. The argument shares their memory and is spent. */
export function shrinkTree(tree: Tree, classCount: number, strength: number): Tree {
  if (strength === 0) return tree;
  const width = answerWidth({ classCount });
  const answers = new Float64Array(tree.nodeCount * width);
  fillShrunkAnswers(nodeMeans(tree, width), strength, answers);
  // Rounding must not carry a probability out of its range.
  if (classCount > 0)
    for (let i = 0; i < answers.length; i++) answers[i] = Math.min(1, Math.max(0, answers[i]));
  const mixtures =
    width > 1 ? new Float64Array(sharedBuffer(8 * tree.leafCount * (1 + 2 * width))) : tree.mixtures;
  for (let node = 0, at = 0; node < tree.nodeCount; node++) {
    if (!isLeaf(tree, node)) continue;
    tree.numbers[2 * node] = width > 1 ? ~at : answers[node];
    if (width === 1) continue;
    mixtures[at++] = width;
    for (let k = 0; k < width; k++) {
      mixtures[at++] = k;
      mixtures[at++] = answers[node * width + k];
    }
  }
  return { ...tree, mixtures };
}
