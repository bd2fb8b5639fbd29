/**
 * A table as integers, which is all that growing a tree needs.
 *
 *   level   one of a feature's distinct values, or one of its categories
 *   rank    a level's position among them; a gap has the rank `levelCount`
 *   bucket  a run of neighbouring levels that share one byte; a gap is in GAP_BUCKET
 */
export const GAP_BUCKET = 255;

export interface EncodedFeature {
  readonly isCategorical: boolean;
  readonly levelCount: number;
  readonly hasGaps: boolean;
  /** The distinct numbers, ascending; empty for categories. */
  readonly values: Float64Array | Float32Array;
  /** Each row's rank; null where every level has a bucket of its own, so that buckets are ranks. */
  readonly ranks: Int32Array | null;
  /** The first rank in each bucket, then `levelCount`; null where `ranks` is. */
  readonly bucketStarts: Int32Array | null;
  readonly bucketCount: number;
}

export interface EncodedTable {
  readonly rowCount: number;
  readonly features: readonly EncodedFeature[];
  /** Feature f of row r is at `f * rowCount + r`. A large table then has a second copy, row by row. */
  readonly buckets: Uint8Array;
  /** Feature f of row r is also at `rowMajorStart + r * features.length + f`; 0 if there is no such copy. */
  readonly rowMajorStart: number;
}
