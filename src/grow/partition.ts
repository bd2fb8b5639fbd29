/** Sends a node's rows to its children. */
import { withRoom } from '../core/arrays.js';
import { branchCount as branchCountOf, type Split } from '../model/split.js';
import type { BucketColumn } from './histogram.js';
import { EPSILON } from './information.js';
import { type Keys, lastRankUpTo } from './keys.js';
import type { Node } from './node.js';
import { ROW_MASK, type Rows } from './rows.js';

/*
 * Two-way splits copy a node's words into the same stretch of a second buffer, the left child's from
 * the front and the right child's from the back. Each word is written at both ends and only one end
 * advances, which leaves no branch to mispredict. They return where the right child starts.
 */

/** Buckets above `lastLeft` go right. The gaps' bucket is the highest, unless it is wrapped round to 0. */
export function partitionByBucket(
  { words, start, end }: Rows,
  { bytes, first }: BucketColumn,
  lastLeft: number,
  gapsGoLeft: boolean,
  into: Int32Array,
): number {
  const wrap = +gapsGoLeft;
  const limit = lastLeft + wrap;
  let front = start;
  let back = end - 1;
  for (let at = start; at < end; at++) {
    const word = words[at];
    const goesRight = (limit - ((bytes[(first + (word & ROW_MASK)) | 0] + wrap) & 255)) >>> 31;
    into[front] = word;
    into[back] = word;
    front = (front + 1 - goesRight) | 0;
    back = (back - goesRight) | 0;
  }
  return front;
}

export function partitionBySide({ words, start, end }: Rows, sides: Int32Array, into: Int32Array): number {
  let front = start;
  let back = end - 1;
  for (let at = start; at < end; at++) {
    const word = words[at];
    const goesRight = sides[at - start];
    into[front] = word;
    into[back] = word;
    front = (front + 1 - goesRight) | 0;
    back = (back - goesRight) | 0;
  }
  return front;
}

const SPREAD = -1;
let branchOfKey: Int32Array = new Int32Array(0);

/** Each row's branch, or SPREAD for a gap under C4.5's rule. The result is `keys`' own array. */
export function branchesOf(split: Split, rows: Rows, keys: Keys): Int32Array {
  const branches = keys.gather(split.feature, rows);
  const count = rows.end - rows.start;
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
    return branches;
  }
  branchOfKey = withRoom(branchOfKey, gapKey + 1);
  const lookup = branchOfKey;
  if (split.kind === 'multiway')
    for (const [branch, category] of split.categories.entries()) lookup[category] = branch;
  else {
    if (split.pooled) for (let i = 0; i < count; i++) lookup[branches[i]] = +(split.others === 'right');
    for (const category of split.left) lookup[category] = 0;
    for (const category of split.right) lookup[category] = 1;
  }
  lookup[gapKey] = gapBranch;
  for (let i = 0; i < count; i++) branches[i] = lookup[branches[i]];
  return branches;
}

/** The part of a spread row that each branch gets: its share of the known weight. */
function sharesOf(node: Node, branches: Int32Array, branchCount: number): number[] {
  const { weights } = node.items();
  const known = new Array<number>(branchCount).fill(0);
  for (let i = 0; i < node.count; i++) if (branches[i] !== SPREAD) known[branches[i]] += weights[i];
  const total = known.reduce((sum, weight) => sum + weight);
  return known.map((weight) => (total < EPSILON ? 1 / branchCount : weight / total));
}

/** Any number of branches. Spread rows make the children outgrow their parent, so they get new arrays. */
export function childRows(node: Node, split: Split, keys: Keys): Rows[] {
  const branches = branchesOf(split, node.rows, keys);
  const branchCount = branchCountOf(split);
  const { words, fractions, start, pair } = node.rows;
  const sizes = new Array<number>(branchCount).fill(0);
  let spreadCount = 0;
  for (let i = 0; i < node.count; i++) {
    if (branches[i] === SPREAD) spreadCount++;
    else sizes[branches[i]]++;
  }
  const shares = spreadCount > 0 ? sharesOf(node, branches, branchCount) : [];
  const takers = [...shares.keys()].filter((branch) => shares[branch] > EPSILON);
  for (const branch of takers) sizes[branch] += spreadCount;

  const total = node.count + spreadCount * (takers.length - 1);
  const newWords = new Int32Array(total);
  const newFractions = fractions || spreadCount > 0 ? new Float64Array(total) : null;
  let end = 0;
  const children = sizes.map((size): Rows => {
    end += size;
    return { words: newWords, fractions: newFractions, start: end - size, end, pair };
  });
  const next = children.map((child) => child.start);
  for (let i = 0; i < node.count; i++) {
    const fraction = fractions ? fractions[start + i] : 1;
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
