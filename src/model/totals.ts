import { forEachNode, readLeaves } from './replay.js';
import { addLeafAnswer, childCountOf, firstChildOf, isLeaf, type Tree } from './tree.js';

/** Turns `width` numbers for each leaf into totals for every node. */
export function sumUpward(tree: Tree, values: Float64Array, width: number): Float64Array {
  for (let node = tree.nodeCount - 1; node >= 0; node--) {
    const firstChild = firstChildOf(tree, node);
    const end = firstChild + childCountOf(tree, node);
    for (let child = firstChild; child < end; child++) {
      for (let k = 0; k < width; k++) values[node * width + k] += values[child * width + k];
    }
  }
  return values;
}

/** The training weight that reached each node. */
export function nodeWeights(tree: Tree, { firsts, counts, entries } = readLeaves(tree)): Float64Array {
  const weights = new Float64Array(tree.nodeCount);
  for (let node = 0; node < tree.nodeCount; node++) {
    for (let i = 0; i < counts[node]; i++) weights[node] += entries[2 * (firsts[node] + i) + 1];
  }
  return sumUpward(tree, weights, 1);
}

/** What a node answers for a row that it has no branch for: its leaves' answers, averaged by weight. */
export function nodeAnswer(tree: Tree, node: number, weights: Float64Array, width: number): Float64Array {
  const answer = new Float64Array(width);
  forEachNode(tree, node, (below) => {
    if (isLeaf(tree, below)) addLeafAnswer(tree, below, weights[below], width, answer, 0);
  });
  return answer.map((sum) => sum / weights[node]);
}
