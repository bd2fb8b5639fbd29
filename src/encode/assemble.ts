/** Puts features that were encoded apart together, in memory that the workers share. */
import { sharedArray, sharedCopies } from '../core/arrays.js';
import type { EncodedFeature, EncodedTable } from './encoded.js';

/** Below these, a table's columns stay in the cache, and a copy row by row gains nothing. */
const LEAST_ROW_MAJOR_CELLS = 2 ** 22;
const LEAST_ROW_MAJOR_ROWS = 2 ** 14;
/** With more, two copies could not be indexed by 32-bit integers. */
const MOST_ROW_MAJOR_CELLS = 1e9;
const TILE_ROWS = 64;
const NOTHING = new Int32Array(0);

export interface EncodedGroup {
  readonly features: readonly EncodedFeature[];
  readonly buckets: Uint8Array;
}

export function shareFeatures(features: readonly EncodedFeature[]): EncodedFeature[] {
  const values = sharedCopies(features.map((feature) => feature.values));
  const ranks = sharedCopies(features.map((feature) => feature.ranks ?? NOTHING));
  const starts = sharedCopies(features.map((feature) => feature.bucketStarts ?? NOTHING));
  // Field by field: objects made by spreading differ in shape, and the grower would read them slowly.
  return features.map((feature, i) => ({
    isCategorical: feature.isCategorical,
    levelCount: feature.levelCount,
    hasGaps: feature.hasGaps,
    bucketCount: feature.bucketCount,
    values: values[i],
    ranks: feature.ranks && ranks[i],
    bucketStarts: feature.bucketStarts && starts[i],
  }));
}

function copyRowByRow(buckets: Uint8Array, rowCount: number, featureCount: number): void {
  const copy = rowCount * featureCount;
  for (let tile = 0; tile < rowCount; tile += TILE_ROWS) {
    const size = Math.min(TILE_ROWS, rowCount - tile);
    for (let feature = 0; feature < featureCount; feature++) {
      const from = feature * rowCount + tile;
      const to = copy + tile * featureCount + feature;
      for (let row = 0; row < size; row++) buckets[to + row * featureCount] = buckets[from + row];
    }
  }
}

export function joinGroups(groups: readonly EncodedGroup[], rowCount: number): EncodedTable {
  const features = groups.flatMap((group) => group.features);
  const cellCount = rowCount * features.length;
  const isLarge = rowCount >= LEAST_ROW_MAJOR_ROWS && cellCount >= LEAST_ROW_MAJOR_CELLS;
  const rowMajorStart = isLarge && cellCount <= MOST_ROW_MAJOR_CELLS ? cellCount : 0;
  const buckets = sharedArray(Uint8Array, rowMajorStart + cellCount);
  let at = 0;
  for (const group of groups) {
    buckets.set(group.buckets, at);
    at += group.buckets.length;
  }
  if (rowMajorStart > 0) copyRowByRow(buckets, rowCount, features.length);
  return { rowCount, features, buckets, rowMajorStart };
}
