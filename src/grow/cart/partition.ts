/**
 * A two-way split copies a node's words to the stretch that starts at `into`, the left child's from the front and
 * the right child's from the back. The back is `room` places after the front, so a mask picks the end and leaves
 * no branch to mispredict. Each function returns where the right child starts.
 */
import { GAP_BUCKET } from '../../encode/encoded.js';
import type { Node } from '../node.js';
import type { Keys } from '../rows/keys.js';
import { ROW_MASK } from '../rows/rows.js';
import { loadedTable, workspace } from '../rows/workspace.js';
import type { Subset } from './categories.js';

const BUCKETS = GAP_BUCKET + 1;
const SUBSET_MASKS = 2 * BUCKETS;

const tables = {
  /** -1 for a bucket that goes right. A step from 0 to -1, which serves every threshold by sliding; then a subset's. */
  rightMasks: new Int8Array(3 * BUCKETS).fill(-1, BUCKETS, SUBSET_MASKS),
} as const;

/** Where the node's stretch of words starts in the other half of the workspace. */
export function otherHalf({ start }: Node): number {
  const half = workspace.words.length >> 1;
  return (start - half + (((start - half) >> 31) & (half << 1))) | 0;
}

/** A bucket's mask is at `firstMask` plus the bucket, once `wrap` has been added to that within a byte. */
function partByMasks(
  node: Node,
  feature: number,
  firstMask: number,
  bucketWrap: number,
  into: number,
): number {
  const { words } = workspace;
  const { buckets } = loadedTable;
  const { rightMasks } = tables;
  const start = node.start | 0;
  const stride = node.rowStride | 0;
  const first = node.firstCellOf(feature);
  const masks = firstMask & 1023;
  const wrap = bucketWrap | 0;
  let front = into | 0;
  let room = (node.count - 1) | 0;
  do {
    const word = words[(start + room) | 0];
    const bucket = buckets[(first + Math.imul(word & ROW_MASK, stride)) | 0];
    const rightMask = rightMasks[masks + ((bucket + wrap) & 255)];
    words[(front + (room & rightMask)) | 0] = word;
    front = (front + 1 + rightMask) | 0;
    room = (room - 1) | 0;
  } while (room >= 0);
  return front;
}

/** Buckets above `lastLeft` go right. The gaps' bucket is the highest, unless it is wrapped round to 0. */
export function partByBucket(
  node: Node,
  feature: number,
  lastLeft: number,
  gapsGoRight: number,
  into: number,
): number {
  const wrap = gapsGoRight ^ 1;
  return partByMasks(node, feature, GAP_BUCKET - lastLeft - wrap, wrap, into);
}

/** By the keys that were last gathered. */
export function partByKey(
  node: Node,
  lastLeft: number,
  gapKey: number,
  gapsGoRight: number,
  into: number,
): number {
  const { words, keys } = workspace;
  const start = node.start | 0;
  const lastRight = (gapKey - 1 + gapsGoRight) | 0;
  let front = into | 0;
  let room = (node.count - 1) | 0;
  do {
    const rightMask = ((lastLeft - keys[room]) & ~(lastRight - keys[room])) >> 31;
    words[(front + (room & rightMask)) | 0] = words[(start + room) | 0];
    front = (front + 1 + rightMask) | 0;
    room = (room - 1) | 0;
  } while (room >= 0);
  return front;
}

export function partBySubset(
  node: Node,
  feature: number,
  keys: Keys,
  subset: Subset,
  gapsGoRight: number,
  into: number,
): number {
  const { entries, count, isPooled, othersGoRight } = subset;
  const { isCategorical, ranks } = keys.table.features[feature];
  if (isCategorical === true && ranks === null) {
    const { rightMasks } = tables;
    if (isPooled === 1) rightMasks.fill(0 - othersGoRight, SUBSET_MASKS);
    for (let i = 0; i < count; i++) rightMasks[SUBSET_MASKS + (entries[i] >> 1)] = (entries[i] << 31) >> 31;
    rightMasks[SUBSET_MASKS + GAP_BUCKET] = (0 - gapsGoRight) | 0;
    return partByMasks(node, feature, SUBSET_MASKS, 0, into);
  }
  const { byKey: sides, keys: rowKeys } = workspace;
  keys.gather(feature, node);
  if (isPooled === 1) for (let i = 0; i < node.count; i++) sides[rowKeys[i]] = othersGoRight;
  for (let i = 0; i < count; i++) sides[entries[i] >> 1] = entries[i] & 1;
  sides[keys.levelCount] = gapsGoRight;
  keys.renumber(node.count, 2, sides);
  return partByKey(node, 0, 2, 0, into);
}
