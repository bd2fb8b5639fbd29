/** Sends a node's rows to its children. */
import { branchCount as branchCountOf, type Split } from '../model/split.js';
import { EPSILON } from './information.js';
import { type Keys, lastRankUpTo } from './keys.js';
import type { Node } from './node.js';
import { ROW_MASK, Rows } from './rows.js';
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
  const { weights } = node.items();
  const branches = workspace.keys;
  const known = new Array<number>(branchCount).fill(0);
  for (let i = 0; i < node.count; i++) if (branches[i] !== SPREAD) known[branches[i]] += weights[i];
  const total = known.reduce((sum, weight) => sum + weight);
  return known.map((weight) => (total < EPSILON ? 1 / branchCount : weight / total));
}

/** Any number of branches. Spread rows make the children outgrow their parent, so they get new arrays. */
export function childRows(node: Node, split: Split, keys: Keys): Rows[] {
  assignBranches(split, node, keys);
  const { words, keys: branches } = workspace;
  const branchCount = branchCountOf(split);
  const { fractions, start, pair } = node;
  const sizes = new Array<number>(branchCount).fill(0);
  let spreadCount = 0;
  for (let i = 0; i < node.count; i++) {
    if (branches[i] === SPREAD) spreadCount++;
    else sizes[branches[i]]++;
  }
  const shares = spreadCount > 0 ? sharesOf(node, branchCount) : [];
  const takers = [...shares.keys()].filter((branch) => shares[branch] > EPSILON);
  for (const branch of takers) sizes[branch] += spreadCount;

  const total = node.count + spreadCount * (takers.length - 1);
  const newWords = new Int32Array(total);
  const newFractions = fractions || spreadCount > 0 ? new Float64Array(total) : null;
  const stored = { words: newWords, fractions: newFractions };
  let end = 0;
  const children = sizes.map((size): Rows => {
    end += size;
    return new Rows(stored, end - size, end, pair);
  });
  const next = children.map((child) => child.start);
  for (let i = 0; i < node.count; i++) {
    const fraction = fractions ? fractions[i] : 1;
    if (branches[i] !== SPREAD) {
      if (newFractions) newFractions[next[branches[i]]] = fraction;
      newWords[next[branches[i]]++] = words[start + i];
    } else if (newFractions) {
      for (const branch of takers) {
        newFractions[next[branch]] = fraction * shares[branch];
        newWords[next[branch]++] = words[start + i];
      }
    }
  }
  return children;
}
