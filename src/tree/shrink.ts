import type { Copier } from '../core/arrays.js';
import { addLeafAnswer, answerWidth, isLeaf, type Tree } from './layout.js';
import { sumUpward, weighNodes } from './totals.js';

/**
 * Hierarchical shrinkage (Agarwal and others, 2022): a split moves the answer only by the part
 * weight / (weight + strength) of what its rows suggest, so splits of a few rows count for little.
 * The argument, a freshly built tree, shares the result's memory and is spent.
 */
export function shrinkTree(tree: Tree, classCount: number, strength: number, copies: Copier): Tree {
  if (!strength) return tree;
  const { nodeCount, leafCount, numbers } = tree;
  const width = answerWidth({ classCount });
  const { parents, weights } = weighNodes(tree);
  // Summed from the leaves' answers, not their entries: saved models depend on this rounding.
  const sums = new Float64Array(nodeCount * width);
  for (let node = 0; node < nodeCount; node++) {
    if (isLeaf(tree, node)) addLeafAnswer(tree, node, weights[node], width, sums, node * width);
  }
  sumUpward(parents, sums, width);

  const answers = new Float64Array(sums.length);
  const mixtures = width > 1 ? copies([new Float64Array(leafCount * (1 + 2 * width))])[0] : tree.mixtures;
  for (let node = 0, free = 0; node < nodeCount; node++) {
    const parent = parents[node];
    const trust = weights[parent] / (weights[parent] + strength);
    const isMixture = width > 1 && isLeaf(tree, node);
    if (isMixture) {
      numbers[node << 1] = ~free;
      mixtures[free++] = width;
    }
    for (let k = 0; k < width; k++) {
      const above = parent * width + k;
      const mean = sums[node * width + k] / weights[node];
      let answer = node ? answers[above] + trust * (mean - sums[above] / weights[parent]) : mean;
      answers[node * width + k] = answer;
      // Rounding must not carry a probability out of its range.
      if (classCount) answer = Math.min(1, Math.max(0, answer));
      if (isMixture) {
        mixtures[free++] = k;
        mixtures[free++] = answer;
      } else if (isLeaf(tree, node)) numbers[node << 1] = answer;
    }
  }
  return { ...tree, mixtures };
}
