import { column } from './column.js';
import { type EncodedFeature, GAP_BUCKET } from './encoded.js';

/** For features with more levels than a byte holds. Twice as many cost 4% in time and gain little; half as many lose accuracy. */
const COARSE_BUCKETS = 128;

/** Buckets of about equally many rows; a level with more rows than that stands alone. */
function chooseBucketStarts(levelCount: number, knownRows: number): Int32Array {
  const { byRank: rowsOfLevel } = column;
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

function countRowsByRank(rowCount: number, levelCount: number): void {
  const { ranks, byRank } = column;
  const end = rowCount | 0;
  byRank.fill(0, 0, levelCount + 1);
  for (let row = 0; row < end; row++) byRank[ranks[row]]++;
}

function fillBuckets(rowCount: number): void {
  const { ranks, buckets, byRank: bucketOfLevel } = column;
  const end = rowCount | 0;
  for (let row = 0; row < end; row++) buckets[row] = bucketOfLevel[ranks[row]];
}

/** Fills `into` with the buckets of the ranked column, whose rows it numbers. */
export function bucketColumn(
  levels: Pick<EncodedFeature, 'isCategorical' | 'levelCount' | 'values'>,
  into: Uint8Array,
): EncodedFeature {
  const { ranks, buckets, byRank } = column;
  const { isCategorical, levelCount, values } = levels;
  const rowCount = into.length;
  let bucketStarts = null;
  if (levelCount <= GAP_BUCKET) for (let level = 0; level < levelCount; level++) byRank[level] = level;
  else {
    countRowsByRank(rowCount, levelCount);
    bucketStarts = chooseBucketStarts(levelCount, rowCount - byRank[levelCount]);
    for (let level = 0, bucket = 0; level < levelCount; level++) {
      if (level === bucketStarts[bucket + 1]) bucket++;
      byRank[level] = bucket;
    }
  }
  byRank[levelCount] = GAP_BUCKET;
  fillBuckets(rowCount);
  into.set(buckets.subarray(0, rowCount));
  return {
    isCategorical,
    levelCount,
    values,
    hasGaps: into.includes(GAP_BUCKET),
    ranks: bucketStarts && ranks.slice(0, rowCount),
    bucketStarts,
    bucketCount: bucketStarts ? bucketStarts.length - 1 : levelCount,
  };
}
