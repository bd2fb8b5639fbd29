import { CopseError } from '../../core/errors.js';
import type { ReadOptions } from '../options.js';
import { cellBatches, cellText, type Sheet } from '../sheet.js';
import { findLayout, SAMPLE_ROWS } from './header.js';

/** Rows of cells in memory, such as a worksheet's. Their lines are their positions, from 1. */
export function gridSheet(grid: readonly (readonly unknown[])[], options: ReadOptions): Sheet {
  const numbered = grid.map((cells, index) => ({ cells, line: index + 1 }));
  const isFilled = ({ cells }: (typeof numbered)[number]): boolean =>
    cells.some((cell) => cellText(cell).trim());
  const first = Math.max(0, numbered.findIndex(isFilled));
  const sample = numbered
    .slice(first, first + SAMPLE_ROWS)
    .map(({ cells, line }) => ({ line, cells: cells.map((cell) => cellText(cell).trim()) }));
  const layout = findLayout(sample, options);
  const rows = numbered.slice(layout.lastHeaderLine).filter(isFilled);
  const ragged = rows.find(({ cells }) => cells.length !== layout.names.length);
  if (ragged) {
    const problem = `has ${ragged.cells.length} cells, but the table has ${layout.names.length} columns`;
    throw new CopseError('BAD_FILE', `Row ${ragged.line} ${problem}. Write a gap as null.`);
  }
  const lines = rows.map(({ line }) => line);
  const batches = () =>
    cellBatches(rows.length, (column) => rows.map(({ cells }) => cells[column]), { lines });
  return { ...layout, kind: 'text-file', isGrid: true, batches };
}
