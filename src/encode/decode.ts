import { type FeatureValues, MISSING } from '../table/column.js';
import type { EncodedTable } from './encoded.js';

function decodeNumbers(
  ranks: Uint8Array | Int32Array,
  values: FeatureValues,
  rows: Int32Array,
): Float64Array {
  const cells = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++)
    cells[i] = ranks[rows[i]] < values.length ? values[ranks[rows[i]]] : Number.NaN;
  return cells;
}

function decodeCategories(ranks: Uint8Array | Int32Array, levelCount: number, rows: Int32Array): Int32Array {
  const codes = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) codes[i] = ranks[rows[i]] < levelCount ? ranks[rows[i]] : MISSING;
  return codes;
}

/** The cells of the given rows as prediction reads them, one array a feature. Encoding loses nothing. */
export function decodeRows({ features, buckets, rowCount }: EncodedTable, rows: Int32Array): FeatureValues[] {
  return features.map(({ isCategorical, levelCount, values, ranks }, feature) => {
    const ofRows = ranks ?? buckets.subarray(feature * rowCount, (feature + 1) * rowCount);
    return isCategorical ? decodeCategories(ofRows, levelCount, rows) : decodeNumbers(ofRows, values, rows);
  });
}
