import type { FeatureValues } from '../../table/column.js';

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

export const BLOCK_CELLS = 1 << 21;
const MOST_NARROW_FEATURES = 100;
const TILE_ROWS = 128;
export const MOST_BLOCK_ROWS = 1 << 16;

export const currentBlock = {
  /** Every block's cells. V8 reads a constant array about twice as fast as one that is passed around. */
  blockCells: new Float64Array(BLOCK_CELLS),
} as const;

/** Every tree is staged anew for each block, so blocks are as large as `blockCells` allows. */
export function rowsPerBlock(featureCount: number): number {
  // A tree reads a wide row at scattered places, which is slow unless the block stays in the cache.
  const cells = featureCount > MOST_NARROW_FEATURES ? BLOCK_CELLS / 4 : BLOCK_CELLS;
  return Math.min(MOST_BLOCK_ROWS, Math.floor(cells / (featureCount + 1)));
}

function copyCells(column: FeatureValues, start: number, end: number, first: number, stride: number): number {
  const { blockCells } = currentBlock;
  let gaps = 0;
  for (let row = start, at = first; row < end; row++, at = (at + stride) | 0) {
    const value = column[row];
    blockCells[at] = value;
    gaps |= +Number.isNaN(value);
  }
  return gaps;
}

/** At most `rowsPerBlock` rows. The block lasts until the next one is made, or a single row is predicted. */
export function rowBlock(columns: readonly FeatureValues[], start: number, end: number): RowBlock {
  const { blockCells } = currentBlock;
  const stride = columns.length + 1;
  for (let row = 0; row < end - start; row++) blockCells[row * stride] = Number.NaN;
  let gaps = 0;
  for (let tile = start; tile < end; tile += TILE_ROWS) {
    const tileEnd = Math.min(end, tile + TILE_ROWS);
    for (let feature = 0; feature < columns.length; feature++) {
      gaps |= copyCells(columns[feature], tile, tileEnd, (tile - start) * stride + feature + 1, stride);
    }
  }
  return { cells: blockCells.subarray(0, (end - start) * stride), stride, hasGaps: gaps !== 0 };
}
