import { MISSING } from '../table/column.js';
import type { EncodedTable } from './encoded.js';

/** The cells of the given rows as prediction reads them, one array a feature. Encoding loses nothing. */
export function decodeRows({ features, buckets, rowCount }: EncodedTable, rows: Int32Array): Float64Array[] {
  const all = new Float64Array(features.length * rows.length);
  return features.map(({ isCategorical, levelCount, values, ranks }, feature) => {
    const cells = all.subarray(feature * rows.length, (feature + 1) * rows.length);
    const first = feature * rowCount;
    for (let i = 0; i < rows.length; i++) {
      const rank = ranks ? ranks[rows[i]] : buckets[first + rows[i]];
      if (isCategorical) cells[i] = rank < levelCount ? rank : MISSING;
      else cells[i] = rank < levelCount ? values[rank] : Number.NaN;
    }
    return cells;
  });
}
