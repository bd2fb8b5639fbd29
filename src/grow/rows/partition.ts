/** Sends a node's rows to its children. */
import { branchCount as branchCountOf, type Split } from '../../tree/split.js';
import { EPSILON } from '../information.js';
import type { Node } from '../node.js';
import { type Keys, lastRankUpTo } from './keys.js';
import { ROW_MASK, Rows, type StoredWords, storeFor } from './rows.js';
import { workspace } from './workspace.js';

/*
 * Two-way splits copy a node's words to the stretch that starts at `into`, the left child's from the
 * front and the right child's from the back. The back is `room` places after the front, so a mask picks the
 * end and leaves no branch to mispredict. They return where the right child starts.
 */

/** Where the node's stretch of words starts in the other half of the workspace. */
export function otherHalf({ start }: Node): number {
  const half = workspace.words.length >> 1;
  return (start - half + (((start - half) >> 31) & (half << 1))) | 0;
}

/** Buckets above `lastLeft` go right. The gaps' bucket is the highest, unless it is wrapped round to 0. */
export function partitionByBucket(
  node: Node,
  feature: number,
  lastLeft: number,
  gapsGoLeft: number,
  into: number,
): number {
  const { words, buckets } = workspace;
  const start = node.start | 0;
  const stride = node.rowStride | 0;
  const first = node.firstCellOf(feature);
  const wrap = gapsGoLeft | 0;
  const limit = (lastLeft + wrap) | 0;
  let front = into | 0;
  let room = (node.count - 1) | 0;
  do {
    const word = words[(start + room) | 0];
    const bucket = buckets[(first + Math.imul(word & ROW_MASK, stride)) | 0];
    const rightMask = (limit - ((bucket + wrap) & 255)) >> 31;
    words[(front + (room & rightMask)) | 0] = word;
    front = (front + 1 + rightMask) | 0;
    room = (room - 1) | 0;
  } while (room >= 0);
  return front;
}

/** By the branches that `assignBranches` has left in the workspace. */
export function partitionByBranch(node: Node, into: number): number {
  const { words, keys } = workspace;
  const start = node.start | 0;
  let front = into | 0;
  let room = (node.count - 1) | 0;
  do {
    const rightMask = -keys[room] | 0;
    words[(front + (room & rightMask)) | 0] = words[(start + room) | 0];
    front = (front + 1 + rightMask) | 0;
    room = (room - 1) | 0;
  } while (room >= 0);
  return front;
}

const SPREAD = -1;

/** Puts each row's branch in the workspace's `keys`: SPREAD for a gap under C4.5's rule. */
export function assignBranches(split: Split, node: Node, keys: Keys): void {
  keys.gather(split.feature, node);
  const branches = workspace.keys;
  const { count } = node;
  const gapKey = keys.levelCount;
  const gapBranch =
    split.gaps === 'spread'
      ? SPREAD
      : split.kind === 'multiway'
        ? split.categories.length
        : +(split.gaps === 'right');
  if (split.kind === 'threshold') {
    const lastLeft = lastRankUpTo(keys.table.features[split.feature].values, split.threshold);
    for (let i = 0; i < count; i++)
      branches[i] = branches[i] === gapKey ? gapBranch : +(branches[i] > lastLeft);
    return;
  }
  const lookup = workspace.byKey;
  if (split.kind === 'multiway') {
    for (let branch = 0; branch < split.categories.length; branch++)
      lookup[split.categories[branch]] = branch;
  } else {
    const { left, right } = split;
    const othersSide = +(split.others === 'right');
    if (split.pooled) for (let i = 0; i < count; i++) lookup[branches[i]] = othersSide;
    for (let i = 0; i < left.length; i++) lookup[left[i]] = 0;
    for (let i = 0; i < right.length; i++) lookup[right[i]] = 1;
  }
  lookup[gapKey] = gapBranch;
  for (let i = 0; i < count; i++) branches[i] = lookup[branches[i]];
}

/** The part of a spread row that each branch gets: its share of the known weight. */
function sharesOf(node: Node, branchCount: number): number[] {
  const { keys: branches, weights } = workspace;
  node.items();
  const known = new Array<number>(branchCount).fill(0);
  for (let i = 0; i < node.count; i++) if (branches[i] !== SPREAD) known[branches[i]] += weights[i];
  const total = known.reduce((sum, weight) => sum + weight);
  return known.map((weight) => (total < EPSILON ? 1 / branchCount : weight / total));
}

/** Leaves each branch's count of rows in the workspace's `byKey`, and returns how many rows are spread. */
function countByBranch(rowCount: number, branchCount: number): number {
  const { keys: branches, byKey: sizes } = workspace;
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
  const { words, keys: branches, byKey: next } = workspace;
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
