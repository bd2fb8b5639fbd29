import { ByteReader } from '../core/bytes.js';
import { addLeafAnswer, childCountOf, firstChildOf, isLeaf, type Tree } from './layout.js';
import { forEachNode } from './replay.js';

/** What the training rows add up to in every node. */
export interface NodeTotals {
  /** Whether a node is a leaf cannot be foreseen, so passes over all nodes are quicker if they follow these. */
  readonly parents: Int32Array;
  readonly weights: Float64Array;
  /** `width` numbers for each node: its weight by class, or else its one sum of weight times target. */
  readonly totals: Float64Array;
  readonly width: number;
}

/** Turns `width` numbers for each leaf into totals for every node. */
export function sumUpward(parents: Int32Array, values: Float64Array, width: number): void {
  for (let node = parents.length; --node > 0; ) {
    for (let k = 0; k < width; k++) values[parents[node] * width + k] += values[node * width + k];
  }
}

/** `addEntry` sees each of every leaf's entries. */
export function weighNodes(
  tree: Tree,
  addEntry?: (leaf: number, label: number, weight: number) => void,
): Pick<NodeTotals, 'parents' | 'weights'> {
  const parents = new Int32Array(tree.nodeCount);
  const weights = new Float64Array(tree.nodeCount);
  const reader = new ByteReader(tree.leaves);
  forEachNode(tree, 0, (node) => {
    for (let i = childCountOf(tree, node); i--; ) parents[firstChildOf(tree, node) + i] = node;
    for (let left = isLeaf(tree, node) ? reader.count() : 0; left--; ) {
      const label = reader.number();
      const weight = reader.number();
      weights[node] += weight;
      addEntry?.(node, label, weight);
    }
  });
  sumUpward(parents, weights, 1);
  return { parents, weights };
}

/** With no `classSlots`, a class counts as the number that is its position. `slotOfClass` lets classes share them. */
export function nodeTotals(tree: Tree, classSlots = 0, slotOfClass?: Int32Array): NodeTotals {
  const width = classSlots || 1;
  const totals = new Float64Array(tree.nodeCount * width);
  const { parents, weights } = weighNodes(tree, (leaf, label, weight) => {
    if (classSlots > 0) totals[leaf * width + (slotOfClass ? slotOfClass[label | 0] : label | 0)] += weight;
    else totals[leaf] += label * weight;
  });
  sumUpward(parents, totals, width);
  return { parents, weights, totals, width };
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
