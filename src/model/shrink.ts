import { sharedBuffer } from '../core/arrays.js';
import { ByteReader } from '../core/bytes.js';
import { forEachNode } from './replay.js';
import { addLeafAnswer, answerWidth, childCountOf, firstChildOf, isLeaf, type Tree } from './tree.js';

/** For every node: its parent, its weight and its `width` unshrunk answers. */
export interface NodeMeans {
  readonly width: number;
  readonly parents: Int32Array;
  readonly weights: Float64Array;
  readonly means: Float64Array;
}

/** Whether a node is a leaf cannot be foreseen, so only this first pass asks. The others follow `parents`. */
export function nodeMeans(unshrunk: Tree, width: number): NodeMeans {
  const { nodeCount } = unshrunk;
  const parents = new Int32Array(nodeCount);
  const weights = new Float64Array(nodeCount);
  const means = new Float64Array(nodeCount * width);
  const reader = new ByteReader(unshrunk.leaves);
  forEachNode(unshrunk, 0, (node) => {
    if (isLeaf(unshrunk, node)) {
      for (let left = reader.count(); left > 0; left--) {
        reader.number();
        weights[node] += reader.number();
      }
      addLeafAnswer(unshrunk, node, weights[node], width, means, node * width);
    } else for (let i = childCountOf(unshrunk, node); i-- > 0; ) parents[firstChildOf(unshrunk, node) + i] = node;
  });
  for (let node = nodeCount - 1; node >= 0; node--) {
    const parent = parents[node];
    for (let k = 0; k < width; k++) {
      if (node > 0) means[parent * width + k] += means[node * width + k];
      means[node * width + k] /= weights[node];
    }
    if (node > 0) weights[parent] += weights[node];
  }
  return { width, parents, weights, means };
}

/**
 * Hierarchical shrinkage (Agarwal and others, 2022): a split moves the answer only by the part
 * weight / (weight + strength) of what its rows suggest, so splits of a few rows count for little.
 */
export function fillShrunkAnswers({ width, parents, weights, means }: NodeMeans, strength: number, answers: Float64Array): void {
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
