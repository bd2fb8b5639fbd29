/** Rows go through a forest a block at a time, and a block through one tree at a time, so that both stay in the cache. */
import type { FeatureColumns } from '../table/column.js';
import type { Tree } from '../tree/layout.js';
import type { Forest } from './forest.js';

/** Not a power of two, or columns that lie end to end would evict each other from the cache. */
export const MOST_BLOCK_ROWS = 32_700;
export const MOST_BLOCK_CELLS = 1 << 22;

/** Bounds both a block's cells and its answers. */
export function rowsPerBlock({ categoryCounts, classCount }: Forest): number {
  return Math.min(MOST_BLOCK_ROWS, (MOST_BLOCK_CELLS / Math.max(categoryCounts.length + 1, classCount)) | 0);
}

/** A view of some rows. Taking one of a tiny array is slow, so the whole is returned as it is. */
export function blockOf(rows: FeatureColumns, start: number, end: number): FeatureColumns {
  const rowCount = Math.min(end, rows.rowCount) - start;
  return rowCount < rows.rowCount
    ? { rowCount, columns: rows.columns.map((column) => column.subarray(start, end)) }
    : rows;
}

/**
 * The leaf that each of `rows` reaches in a two-way tree, by row of the block. The array is scratch, and lasts
 * until the next call. Tests hold every finder to `branchOf`.
 */
export type LeafFinder = (tree: Tree, rows: Int32Array) => Int32Array;

/** A finder lasts until the next one is made. */
export type FinderMaker = (block: FeatureColumns, forest: Forest) => LeafFinder;
