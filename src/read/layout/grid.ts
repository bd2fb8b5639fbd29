import { CopseError } from '../../core/errors.js';
import type { ReadOptions } from '../options.js';
import { cellBatches, cellText, type Sheet } from '../sheet.js';
import { findLayout, type Layout, SAMPLE_ROWS } from './header.js';
import { NoteFinder } from './titles.js';

export interface GridRow {
  readonly cells: readonly unknown[];
  /** From 1. A line that has no row is blank. */
  readonly line: number;
}

const isFilled = (cell: unknown): boolean =>
  typeof cell === 'string' ? cell.trim() !== '' : cell !== null && cell !== undefined;

/** Rows of cells in memory. With a `width`, they may leave out their last empty cells, as a worksheet's do. */
export function gridSheet(grid: readonly GridRow[], options: ReadOptions, width?: number): Sheet & Layout {
  const { headerLine = 1 } = options;
  const filled = grid.filter(({ cells, line }) => line >= headerLine && cells.some(isFilled));
  const sample = filled.slice(0, SAMPLE_ROWS).map(({ cells, line }) => ({
    line,
    cells: Array.from({ length: width ?? cells.length }, (_, column) => cellText(cells[column]).trim()),
  }));
  const followsBlank = (at: number): boolean => at > 0 && filled[at].line > filled[at - 1].line + 1;
  const blankLines = sample.filter((_, at) => followsBlank(at)).map(({ line }) => line - 1);
  const layout = findLayout(sample, options, { blankLines });
  const { names, lastHeaderLine, notices } = layout;
  const notes = new NoteFinder(notices);
  const rows = filled.filter(({ cells, line }, at) => {
    if (line <= lastHeaderLine) return false;
    const first = cells.findIndex(isFilled);
    const isLone = names.length > 2 && cells.findLastIndex(isFilled) === first;
    return !(isLone && notes.isNote(cellText(cells[first]), line, true, followsBlank(at)));
  });
  const ragged = width === undefined && rows.find(({ cells }) => cells.length !== names.length);
  if (ragged) {
    const problem = `has ${ragged.cells.length} cells, but the table has ${names.length} columns`;
    const cures = ['write a missing value as null'];
    throw new CopseError('BAD_FILE', `Row ${ragged.line} ${problem}.`, { line: ragged.line, cures });
  }
  const lines = rows.map(({ line }) => line);
  const batches = () =>
    cellBatches(rows.length, (column) => rows.map(({ cells }) => cells[column]), { lines });
  return { ...layout, kind: 'text-file', isGrid: true, batches };
}
