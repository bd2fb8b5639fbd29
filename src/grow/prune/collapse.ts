import type { Tree, TreeShape } from '../../tree/layout.js';
import { childCountOf, firstChildOf, isLeaf } from '../../tree/layout.js';
import { splitOf } from '../../tree/replay.js';
import { sendSplit, type TreeSink } from '../../tree/split.js';
import { nodeTotals } from '../../tree/totals.js';
import { EPSILON } from '../information.js';
import { majorityWeight } from '../multiway/c45.js';

const COLLAPSE_MARGIN = 1e-3;

/** Sends a C4.5 tree on, with a leaf for each subtree that makes no fewer training errors than a leaf would. */
export function sendCollapsed(tree: Tree, { classCount }: TreeShape, sink: TreeSink): void {
  const { weights, totals } = nodeTotals(tree, classCount);
  const ownErrors = new Float64Array(tree.nodeCount);
  const subtreeErrors = new Float64Array(tree.nodeCount);
  for (let node = tree.nodeCount - 1; node >= 0; node--) {
    ownErrors[node] = weights[node] - majorityWeight(totals, classCount, node * classCount);
    if (isLeaf(tree, node)) subtreeErrors[node] = ownErrors[node];
    const first = firstChildOf(tree, node);
    const end = first + childCountOf(tree, node);
    for (let child = first; child < end; child++) subtreeErrors[node] += subtreeErrors[child];
  }

  const entries = new Float64Array(2 * classCount);
  for (const pending = [0]; pending.length > 0; ) {
    const node = pending.pop() as number;
    if (node > 0 && weights[node] < EPSILON) sink.leaf(entries, 0);
    else if (subtreeErrors[node] < ownErrors[node] - COLLAPSE_MARGIN) {
      sendSplit(sink, splitOf(tree, node));
      const first = firstChildOf(tree, node);
      for (let child = first + childCountOf(tree, node) - 1; child >= first; child--) pending.push(child);
    } else {
      let count = 0;
      for (let label = 0; label < classCount; label++) {
        entries[2 * count] = label;
        entries[2 * count + 1] = totals[node * classCount + label];
        if (entries[2 * count + 1] > 0) count++;
      }
      sink.leaf(entries, count);
    }
  }
}
