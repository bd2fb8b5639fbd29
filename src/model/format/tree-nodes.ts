/** From a tree in memory back to what is saved. `copse/predict` keeps the bytes that it read instead. */
import { isLeaf, type Tree } from '../../tree/layout.js';
import { forEachNodeWithEntries, splitOf } from '../../tree/replay.js';
import { type NodeJson, writeTree } from './tree-bytes.js';

export function nodesOf(tree: Tree): NodeJson[] {
  const nodes: NodeJson[] = [];
  forEachNodeWithEntries(tree, (node, pairs, count) => {
    if (isLeaf(tree, node)) {
      const entries = new Array<number>(2 * count);
      for (let at = 0; at < entries.length; at++) entries[at] = pairs[at];
      nodes.push({ kind: 'leaf', entries });
      return;
    }
    const split = splitOf(tree, node);
    const isInfinite = split.kind === 'threshold' && !Number.isFinite(split.threshold);
    nodes.push(isInfinite ? { ...split, threshold: `${split.threshold}` } : split);
  });
  return nodes;
}

export const treeToBytes = (tree: Tree): Uint8Array => writeTree(nodesOf(tree), true);
