/** Cost-complexity pruning of finished trees, from what their leaves record of the training rows. */
import { sharedArray, sharedCopies } from '../../core/arrays.js';
import { TreeBuilder } from '../../tree/builder.js';
import { childCountOf, firstChildOf, isLeaf, type Tree, type TreeShape } from '../../tree/layout.js';
import { forEachNodeWithEntries, splitOf } from '../../tree/replay.js';
import { shrinkTree } from '../../tree/shrink.js';
import { sendSplit, type TreeSink } from '../../tree/split.js';
import { nodeTotals } from '../../tree/totals.js';

export interface Pruner extends TreeShape {
  readonly shrinkageWeight: number;
  /** A leaf lists its classes, or each of its targets; otherwise it has only their mean. */
  readonly listsEntries: boolean;
}

/** More classes share these, which bounds the memory and hides only the splits between those that share. */
const MOST_CLASS_SLOTS = 64;

/** For each split, the mean squared change in the tree's answers, over its training rows, if the split is undone. */
export function splitGains(tree: Tree, { classCount, shrinkageWeight }: Pruner): Float64Array {
  const slots = classCount > 2 ? Math.min(classCount, MOST_CLASS_SLOTS) : 0;
  const { parents, weights, totals, width } = nodeTotals(tree, slots);
  const gains = sharedArray(Float64Array, tree.nodeCount);
  for (let node = 1; node < tree.nodeCount; node++) {
    if (weights[node] === 0) continue;
    const parent = parents[node];
    const trust = weights[parent] / (weights[parent] + shrinkageWeight);
    for (let k = 0; k < width; k++) {
      const step =
        trust * (totals[node * width + k] / weights[node] - totals[parent * width + k] / weights[parent]);
      gains[parent] += (step * step * weights[node]) / weights[0];
    }
  }
  return gains;
}

/** 1 for each split that, with the best of those below it, gains more than `price` for each leaf that it adds. */
function worthKeeping(tree: Tree, gains: Float64Array, price: number): Uint8Array {
  const profits = new Float64Array(tree.nodeCount);
  const keeps = new Uint8Array(tree.nodeCount);
  for (let node = tree.nodeCount - 1; node >= 0; node--) {
    if (isLeaf(tree, node)) continue;
    const first = firstChildOf(tree, node);
    const childCount = childCountOf(tree, node);
    let profit = gains[node] - price * (childCount - 1);
    for (let child = first; child < first + childCount; child++) profit += profits[child];
    keeps[node] = +(profit > 0);
    profits[node] = keeps[node] ? profit : 0;
  }
  return keeps;
}

/** One leaf for all the rows in `weights`, which are by class or by target. */
function sendMerged(sink: TreeSink, weights: ReadonlyMap<number, number>, listsEntries: boolean): void {
  const entries = [...weights].sort(([a], [b]) => a - b);
  if (listsEntries || entries.length < 2) {
    sink.leaf(Float64Array.from(entries.flat()), entries.length);
    return;
  }
  const total = entries.reduce((sum, [, weight]) => sum + weight, 0);
  const mean = entries.reduce((sum, [target, weight]) => sum + target * (weight / total), 0);
  // Rounding must not carry the mean past its leaves, whose order a monotonic constraint relies on.
  const [[lowest], [highest]] = [entries[0], entries[entries.length - 1]];
  sink.leaf(Float64Array.of(Math.min(highest, Math.max(lowest, mean)), total), 1);
}

/** `gains` are the tree's `splitGains`. */
export function prunedTree(tree: Tree, gains: Float64Array, price: number, pruner: Pruner): Tree {
  const keeps = worthKeeping(tree, gains, price);
  const sink = new TreeBuilder(pruner);
  const merged = new Map<number, number>();
  /** How many nodes of the subtree that is being merged are yet to come. */
  let awaited = 0;
  forEachNodeWithEntries(tree, (node, entries, count) => {
    if (awaited === 0 && keeps[node]) return sendSplit(sink, splitOf(tree, node));
    if (awaited === 0 && isLeaf(tree, node)) return sink.leaf(entries, count);
    awaited = (awaited || 1) - 1 + childCountOf(tree, node);
    for (let at = 0; at < 2 * count; at += 2)
      merged.set(entries[at], (merged.get(entries[at]) ?? 0) + entries[at + 1]);
    if (awaited > 0) return;
    sendMerged(sink, merged, pruner.listsEntries);
    merged.clear();
  });
  return shrinkTree(sink.finish(sharedCopies), pruner.classCount, pruner.shrinkageWeight, sharedCopies);
}
