import { ByteReader } from '../core/bytes.js';
import { addLeafAnswer, childCountOf, firstChildOf, isLeaf, type Tree } from './layout.js';
import { forEachNode } from './replay.js';

export interface NodeWeights {
  /** Whether a node is a leaf cannot be foreseen, so passes over all nodes are quicker if they follow these. */
  readonly parents: Int32Array;
  /** The training weight that reached each node. */
  readonly weights: Float64Array;
}

/** Turns `width` numbers for each leaf into totals for every node. */
export function sumUpward(parents: Int32Array, values: Float64Array, width: number): void {
  for (let node = parents.length - 1; node > 0; node--) {
    for (let k = 0; k < width; k++) values[parents[node] * width + k] += values[node * width + k];
  }
}

export function weighNodes(tree: Tree): NodeWeights {
  const parents = new Int32Array(tree.nodeCount);
  const weights = new Float64Array(tree.nodeCount);
  const reader = new ByteReader(tree.leaves);
  forEachNode(tree, 0, (node) => {
    if (isLeaf(tree, node)) {
      for (let left = reader.count(); left > 0; left--) {
        reader.number();
        weights[node] += reader.number();
      }
    } else for (let i = 0; i < childCountOf(tree, node); i++) parents[firstChildOf(tree, node) + i] = node;
  });
  sumUpward(parents, weights, 1);
  return { parents, weights };
}

export const nodeWeights = (tree: Tree): Float64Array => weighNodes(tree).weights;

/** What a node answers for a row that it has no branch for: its leaves' answers, averaged by weight. */
export function nodeAnswer(tree: Tree, node: number, weights: Float64Array, width: number): Float64Array {
  const answer = new Float64Array(width);
  forEachNode(tree, node, (below) => {
    if (isLeaf(tree, below)) addLeafAnswer(tree, below, weights[below], width, answer, 0);
  });
  return answer.map((sum) => sum / weights[node]);
}
