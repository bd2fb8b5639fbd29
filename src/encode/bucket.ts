import { type EncodedFeature, GAP_BUCKET } from './encoded.js';

/** For features with more levels than a byte holds. Twice as many cost 4% in time and gain little; half as many lose accuracy. */
const COARSE_BUCKETS = 128;

/** Buckets of about equally many rows; a level with more rows than that stands alone. */
function chooseBucketStarts(rowsOfLevel: Int32Array, levelCount: number, knownRows: number): Int32Array {
  const starts = new Int32Array(COARSE_BUCKETS + 1);
  let bucketCount = 0;
  let rowsLeft = knownRows;
  for (let level = 0; level < levelCount; ) {
    const bucketsLeft = COARSE_BUCKETS - bucketCount;
    const fairShare = rowsLeft / bucketsLeft;
    const latestEnd = levelCount - bucketsLeft + 1;
    starts[bucketCount++] = level;
    let rows = rowsOfLevel[level++];
    while (level < latestEnd && (bucketsLeft === 1 || rows + rowsOfLevel[level] / 2 <= fairShare)) {
      rows += rowsOfLevel[level++];
    }
    rowsLeft -= rows;
  }
  starts[bucketCount] = levelCount;
  return starts.subarray(0, bucketCount + 1);
}

/** Fills `buckets` from a feature's ranks. The result copies `ranks` if it needs them, so they can be reused. */
export function bucketFeature(
  levels: Pick<EncodedFeature, 'isCategorical' | 'levelCount' | 'values'>,
  ranks: Int32Array,
  buckets: Uint8Array,
): EncodedFeature {
  const { levelCount } = levels;
  const hasGaps = ranks.includes(levelCount);
  const bucketOfLevel = new Uint8Array(levelCount + 1);
  let bucketStarts = null;
  if (levelCount <= GAP_BUCKET) for (let level = 0; level < levelCount; level++) bucketOfLevel[level] = level;
  else {
    const rowsOfLevel = new Int32Array(levelCount + 1);
    for (let row = 0; row < ranks.length; row++) rowsOfLevel[ranks[row]]++;
    bucketStarts = chooseBucketStarts(rowsOfLevel, levelCount, ranks.length - rowsOfLevel[levelCount]);
    for (let bucket = 0, level = 0; level < levelCount; bucket++) {
      while (level < bucketStarts[bucket + 1]) bucketOfLevel[level++] = bucket;
    }
  }
  bucketOfLevel[levelCount] = GAP_BUCKET;
  for (let row = 0; row < ranks.length; row++) buckets[row] = bucketOfLevel[ranks[row]];
  const bucketCount = bucketStarts ? bucketStarts.length - 1 : levelCount;
  return { ...levels, hasGaps, ranks: bucketStarts && ranks.slice(), bucketStarts, bucketCount };
}
