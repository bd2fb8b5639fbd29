import { withRoom } from '../core/arrays.js';
import { ByteReader } from '../core/bytes.js';
import {
  BINNED,
  childCountOf,
  featureOf,
  firstChildOf,
  GAPS_LAST,
  GAPS_SPREAD,
  isLeaf,
  MULTIWAY,
  numberOf,
  SUBSET,
  TABLE_CUTS,
  TABLE_ENTRIES,
  TABLE_ENTRY_COUNT,
  TABLE_OTHERS_RIGHT,
  TABLE_POOLED,
  type Tree,
  tableOf,
  testOf,
} from './layout.js';
import type { CategorySplit, Split, ThresholdSplit } from './split.js';

/** Visits `root` and all below it, in the order of TreeSink. */
export function forEachNode(tree: Tree, root: number, visit: (node: number) => void): void {
  const pending = [root];
  while (pending.length) {
    const node = pending.pop() as number;
    visit(node);
    const firstChild = firstChildOf(tree, node);
    for (let branch = childCountOf(tree, node); branch--; ) pending.push(firstChild + branch);
  }
}

/** Visits every node, with its `count` pairs of `entries` (see TreeSink.leaf), which last only for the call. */
export function forEachNodeWithEntries(
  tree: Tree,
  visit: (node: number, entries: Float64Array, count: number) => void,
): void {
  const reader = new ByteReader(tree.leaves);
  let entries: Float64Array = new Float64Array(16);
  forEachNode(tree, 0, (node) => {
    const count = isLeaf(tree, node) ? reader.count() : 0;
    entries = withRoom(entries, 2 * count);
    for (let at = 0; at < 2 * count; at++) entries[at] = reader.number();
    visit(node, entries, count);
  });
}

function thresholdGaps(test: number): ThresholdSplit['gaps'] {
  return test & GAPS_SPREAD ? 'spread' : test & GAPS_LAST ? 'right' : 'left';
}

function categorySplitOf(tree: Tree, node: number): CategorySplit {
  const test = testOf(tree, node);
  const feature = featureOf(tree, node);
  const table = tableOf(tree, node);
  const { tables } = tree;
  const sides: [number[], number[]] = [[], []];
  for (let i = 0; i < tables[table + TABLE_ENTRY_COUNT]; i++) {
    const entry = tables[table + TABLE_ENTRIES + i];
    sides[entry & 1].push(entry >> 1);
  }
  const bins = (test & BINNED) !== 0 && { cuts: [...tree.cuts[tables[table + TABLE_CUTS]]] };
  if (test & MULTIWAY) {
    const gaps = test & GAPS_SPREAD ? 'spread' : test & GAPS_LAST ? 'branch' : 'none';
    return { kind: 'multiway', feature, categories: sides[0], gaps, ...bins };
  }
  return {
    kind: 'subset',
    feature,
    left: sides[0],
    right: sides[1],
    gaps: test & GAPS_LAST ? 'right' : 'left',
    others: tables[table + TABLE_OTHERS_RIGHT] ? 'right' : 'left',
    pooled: tables[table + TABLE_POOLED] === 1,
    ...bins,
  };
}

/** The split of a node that is not a leaf. */
export function splitOf(tree: Tree, node: number): Split {
  const test = testOf(tree, node);
  if (test & (SUBSET | MULTIWAY)) return categorySplitOf(tree, node);
  const threshold = numberOf(tree, node);
  return { kind: 'threshold', feature: featureOf(tree, node), threshold, gaps: thresholdGaps(test) };
}
