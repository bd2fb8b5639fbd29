import type { Tree } from '../../tree/layout.js';
import { replayTree } from '../../tree/replay.js';
import type { CategorySplit, ThresholdSplit, TreeSink } from '../../tree/split.js';

/** Nodes come in the order of TreeSink. JSON has no infinities, so those thresholds are strings. */
export type NodeJson =
  | (Omit<ThresholdSplit, 'threshold'> & { readonly threshold: number | string })
  | CategorySplit
  | { readonly kind: 'leaf'; readonly entries: readonly number[] };

export function treeToJson(tree: Tree): NodeJson[] {
  const nodes: NodeJson[] = [];
  replayTree(tree, {
    threshold: (feature, value, gaps) =>
      nodes.push({
        kind: 'threshold',
        feature,
        threshold: Number.isFinite(value) ? value : `${value}`,
        gaps,
      }),
    categories: (split) => nodes.push(split),
    leaf: (entries, count) => nodes.push({ kind: 'leaf', entries: [...entries.subarray(0, 2 * count)] }),
  });
  return nodes;
}

export function sendTreeJson(nodes: readonly NodeJson[], sink: TreeSink): void {
  for (const node of nodes) {
    if (node.kind === 'leaf') sink.leaf(Float64Array.from(node.entries), node.entries.length >> 1);
    else if (node.kind === 'threshold') sink.threshold(node.feature, Number(node.threshold), node.gaps);
    else sink.categories(node);
  }
}
