import type { FeatureValues } from '../table/column.js';

/**
 * Rows side by side, as trees read them. Feature f of row r is `cells[r * stride + f + 1]`. The cell
 * before a row's first is NaN: leaves test it, and as it exceeds nothing they stay where they are.
 */
export interface RowBlock {
  readonly cells: Float64Array;
  readonly stride: number;
  /** False promises that no feature is NaN. */
  readonly hasGaps: boolean;
}

const BLOCK_CELLS = 1 << 19;
const TILE_ROWS = 128;

/** As many rows as stay in the cache while all the trees pass over them. */
export function rowsPerBlock(featureCount: number): number {
  return Math.min(16384, Math.max(64, Math.floor(BLOCK_CELLS / (featureCount + 1))));
}

function copyCells(
  column: FeatureValues,
  start: number,
  end: number,
  cells: Float64Array,
  first: number,
  stride: number,
): number {
  let gaps = 0;
  for (let row = start, at = first; row < end; row++, at += stride) {
    const value = column[row];
    cells[at] = value;
    gaps |= +Number.isNaN(value);
  }
  return gaps;
}

export function rowBlock(columns: readonly FeatureValues[], start: number, end: number): RowBlock {
  const stride = columns.length + 1;
  const cells = new Float64Array((end - start) * stride);
  for (let at = 0; at < cells.length; at += stride) cells[at] = Number.NaN;
  let gaps = 0;
  for (let tile = start; tile < end; tile += TILE_ROWS) {
    const tileEnd = Math.min(end, tile + TILE_ROWS);
    for (let feature = 0; feature < columns.length; feature++) {
      gaps |= copyCells(
        columns[feature],
        tile,
        tileEnd,
        cells,
        (tile - start) * stride + feature + 1,
        stride,
      );
    }
  }
  return { cells, stride, hasGaps: gaps !== 0 };
}
