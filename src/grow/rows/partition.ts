/** Sends a node's rows to the children of any split. CART's own are quicker: see cart/partition.ts. */
import { branchCount as branchCountOf, type Split } from '../../tree/split.js';
import { EPSILON } from '../information.js';
import type { Node } from '../node.js';
import { type Keys, lastRankUpTo } from './keys.js';
import { Rows, type StoredWords, storeFor } from './rows.js';
import { workspace } from './workspace.js';

const SPREAD = -1;

/** Fills the workspace's `branches`: SPREAD for a gap under C4.5's rule. */
function assignBranches(split: Split, node: Node, keys: Keys): void {
  const { keys: rowKeys, branches, byKey: lookup } = workspace;
  keys.gather(split.feature, node);
  const { count } = node;
  const gapKey = keys.levelCount;
  const gapBranch =
    split.gaps === 'spread'
      ? SPREAD
      : split.kind === 'multiway'
        ? split.categories.length
        : +(split.gaps === 'right');
  if (!keys.isCategorical(split.feature)) {
    // ID3's split of a number in three has its threshold as its one cut.
    const [threshold] = split.kind === 'threshold' ? [split.threshold] : (split.cuts as number[]);
    const lastLeft = lastRankUpTo(keys.table.features[split.feature].values, threshold);
    for (let i = 0; i < count; i++)
      branches[i] = rowKeys[i] === gapKey ? gapBranch : +(rowKeys[i] > lastLeft);
    return;
  }
  if (split.kind === 'multiway') {
    for (let branch = 0; branch < split.categories.length; branch++)
      lookup[split.categories[branch]] = branch;
  } else if (split.kind === 'subset') {
    for (let i = 0; i < count; i++) lookup[rowKeys[i]] = +(split.others === 'right');
    for (const key of split.left) lookup[key] = 0;
    for (const key of split.right) lookup[key] = 1;
  }
  lookup[gapKey] = gapBranch;
  for (let i = 0; i < count; i++) branches[i] = lookup[rowKeys[i]];
}

/** The part of a spread row that each branch gets: its share of the known weight. */
function sharesOf(node: Node, branchCount: number): number[] {
  const { branches, weights } = workspace;
  node.withItems();
  const known = new Array<number>(branchCount).fill(0);
  for (let i = 0; i < node.count; i++) if (branches[i] !== SPREAD) known[branches[i]] += weights[i];
  const total = known.reduce((sum, weight) => sum + weight);
  return known.map((weight) => (total < EPSILON ? 1 / branchCount : weight / total));
}

/** Leaves each branch's count of rows in the workspace's `byKey`, and returns how many rows are spread. */
function countByBranch(rowCount: number, branchCount: number): number {
  const { branches, byKey: sizes } = workspace;
  const count = rowCount | 0;
  let spreadCount = 0;
  for (let branch = 0; branch < branchCount; branch++) sizes[branch] = 0;
  for (let i = 0; i < count; i++) {
    if (branches[i] === SPREAD) spreadCount++;
    else sizes[branches[i]]++;
  }
  return spreadCount;
}

/** Copies each row to the next place of its branch, which is in the workspace's `byKey`. */
function copyRows(
  node: Node,
  { words: newWords, fractions: newFractions }: StoredWords,
  shares: readonly number[],
): void {
  const { words, branches, byKey: next } = workspace;
  const { fractions } = node;
  const start = node.start | 0;
  const count = node.count | 0;
  for (let i = 0; i < count; i++) {
    const word = words[(start + i) | 0];
    const fraction = fractions === null ? 1 : fractions[i];
    if (branches[i] !== SPREAD) {
      const place = next[branches[i]]++;
      newWords[place] = word;
      if (newFractions !== null) newFractions[place] = fraction;
    } else if (newFractions !== null) {
      for (let branch = 0; branch < shares.length; branch++) {
        if (shares[branch] <= EPSILON) continue;
        newFractions[next[branch]] = fraction * shares[branch];
        newWords[next[branch]++] = word;
      }
    }
  }
}

/** Any number of branches. Spread rows make the children outgrow their parent, so they are stored apart. */
export function childRows(node: Node, split: Split, keys: Keys): Rows[] {
  const { byKey: places } = workspace;
  assignBranches(split, node, keys);
  const branchCount = branchCountOf(split);
  const spreadCount = countByBranch(node.count, branchCount);
  const shares = spreadCount > 0 ? sharesOf(node, branchCount) : [];
  const takers = shares.filter((share) => share > EPSILON).length;
  const { stored, start: first } = storeFor(
    node.count + spreadCount * (takers - 1),
    node.fractions !== null || spreadCount > 0,
  );
  for (let branch = 0, place = first; branch < branchCount; branch++) {
    const size = places[branch] + (spreadCount > 0 && shares[branch] > EPSILON ? spreadCount : 0);
    places[branch] = place;
    place += size;
  }
  copyRows(node, stored, shares);
  const children = [];
  for (let branch = 0, start = first; branch < branchCount; start = places[branch++]) {
    children.push(new Rows(stored, start, places[branch], node.pair));
  }
  return children;
}
