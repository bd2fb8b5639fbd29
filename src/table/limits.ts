import { CopseError, type ErrorFacts } from '../core/errors.js';
import { grouped } from '../core/words.js';

/** Set well above real use, so that a wrong or hostile file is refused before it exhausts memory. */
export const LIMITS = {
  columns: 100_000,
  /** Just under the most that a JavaScript `Map` holds. */
  categories: 16_000_000,
  cellBytes: 2 ** 24,
  rowBytes: 2 ** 26,
  /** For formats that are parsed whole (JSON, xlsx): just under the longest JavaScript string. */
  documentBytes: 500 * 2 ** 20,
  /** Parquet, Arrow and xlsx files are held whole, and so is an Arrow table. */
  binaryBytes: 2 ** 32 - 1,
  /** The ratio of gzip and zip is checked from this size on. */
  freelyDecompressedBytes: 2 ** 26,
  /** Compressed tables rarely pass 50 to 1, and gzip cannot pass 1,032 to 1. */
  compressionRatio: 500,
  cells: 2 ** 31 - 1,
  /** Up to this size, a table may come from a file of any size. */
  freeCells: 2 ** 24,
  /** Past it, the most cells for each byte or value that a sparse or packed file stores. */
  density: 500,
  /** Of a file whose values are all held before they become columns. */
  heldValues: 100_000_000,
} as const;

export function checkLimit(count: number, limit: number, what: string, facts?: ErrorFacts): void {
  if (count > limit) throw new CopseError('LIMIT', `The limit is ${grouped(limit)} ${what}.`, facts);
}

/** Refuses a small file that stands for a huge table. */
export function checkDensity(
  rows: number,
  columns: number,
  stored: number,
  unit: 'byte' | 'value',
  ...cures: string[]
): void {
  checkLimit(rows * columns, LIMITS.cells, 'cells in a table', { cures });
  if (rows * columns <= LIMITS.freeCells) return;
  const what = `cells for each ${unit} in the file, and this table would be ${grouped(rows)} by ${grouped(columns)}`;
  checkLimit((rows * columns) / stored, LIMITS.density, what, { cures });
}
