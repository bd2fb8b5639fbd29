import type { Tree, TreeShape } from '../../tree/layout.js';
import { forEachNodeWithEntries } from '../../tree/replay.js';
import { type Split, sendSplit, type TreeSink } from '../../tree/split.js';
import { type NodeView, viewTree } from '../../tree/view.js';

/** A tree in a form that pruning can change. */
export interface Branch {
  /** The node that it was grown as. */
  readonly grown: NodeView;
  split: Split | null;
  children: Branch[];
  /** In a leaf: see TreeSink.leaf. */
  entries: readonly number[];
}

/** Takes the arguments of TreeSink.leaf. */
export function copyEntries(entries: Float64Array, count: number): number[] {
  const copy = [];
  for (let i = 0; i < 2 * count; i++) copy.push(entries[i]);
  return copy;
}

/** Every branch of the tree, each before its children. */
export function branchesOfTree(tree: Tree, shape: TreeShape): Branch[] {
  const branches = viewTree(tree, shape).map(
    (grown): Branch => ({ grown, split: grown.split, children: [], entries: [] }),
  );
  forEachNodeWithEntries(tree, (node, entries, count) => {
    branches[node].entries = copyEntries(entries, count);
    branches[node].children = branches[node].grown.children.map((child) => branches[child]);
  });
  return branches;
}

/** In the order of TreeSink. */
export function* descendants(root: Branch): Generator<Branch> {
  for (const pending = [root]; pending.length > 0; ) {
    const branch = pending.pop() as Branch;
    yield branch;
    for (let i = branch.children.length - 1; i >= 0; i--) pending.push(branch.children[i]);
  }
}

export function makeLeaf(branch: Branch, entries: readonly number[]): void {
  branch.split = null;
  branch.children = [];
  branch.entries = entries;
}

/** A node's training rows, as the entries of a leaf. */
export function entriesAsLeaf({ classWeights, mean, weight }: NodeView): number[] {
  if (classWeights.length === 0) return [mean, weight];
  const entries = [];
  for (let label = 0; label < classWeights.length; label++) {
    if (classWeights[label] > 0) entries.push(label, classWeights[label]);
  }
  return entries;
}

export function sendBranches(root: Branch, sink: TreeSink): void {
  for (const { split, entries } of descendants(root)) {
    if (split) sendSplit(sink, split);
    else sink.leaf(new Float64Array(entries), entries.length / 2);
  }
}
