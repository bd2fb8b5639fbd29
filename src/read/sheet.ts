import { CopseError, prefixed } from '../core/errors.js';
import { type Message, type Phrase, phrase, setting } from '../core/message.js';
import { type ColumnBuilder, labelOf } from '../table/build/column-builder.js';
import { BATCH_ROWS } from '../table/build/table-builder.js';
import type { Declaration, SourceFacts } from '../table/infer/column-plan.js';
import { Unreadable } from '../table/infer/faults.js';

/** Some consecutive rows of a file. Valid until the next batch is asked for. */
export interface RowBatch {
  readonly rowCount: number;
  /** The line on which each row starts, in formats that have lines. */
  readonly lines?: ArrayLike<number>;
  /** A guess at the number of rows in the whole file. */
  readonly expectedRows?: number;
  /** Gives a column's cells to its builder, as the rows from `firstRow` on. */
  fill(column: number, builder: ColumnBuilder, firstRow: number): void;
  /** A column's cells as they were written. */
  written(column: number): string[];
}

/** What every format's reader gives: names and untyped cells. */
export interface Sheet {
  readonly names: readonly string[];
  readonly kind: Exclude<SourceFacts['kind'], 'memory'>;
  readonly delimiter?: string;
  /** What the file itself says about each column. */
  readonly declarations?: readonly Declaration[];
  /** Columns from stray separators, which are dropped if they turn out empty. */
  readonly unnamed?: ReadonlySet<number>;
  /** Laid out by a person, so that it may hold totals. */
  readonly isGrid?: boolean;
  /** May grow while the batches are read. */
  readonly notices: Message[];
  /** Only the `wanted` columns will be asked for. */
  batches(wanted: readonly number[]): AsyncIterable<RowBatch> | Iterable<RowBatch>;
}

/** Cuts columns of cells into batches. */
export function* cellBatches(
  rowCount: number,
  cellsOf: (column: number) => ArrayLike<unknown>,
  { lines, expectedRows = rowCount }: { lines?: readonly number[]; expectedRows?: number } = {},
): Generator<RowBatch> {
  const columns: ArrayLike<unknown>[] = [];
  const fetch = (column: number): ArrayLike<unknown> => (columns[column] ??= cellsOf(column));
  for (let start = 0; start < rowCount; start += BATCH_ROWS) {
    const size = Math.min(BATCH_ROWS, rowCount - start);
    yield {
      rowCount: size,
      lines: lines?.slice(start, start + size),
      expectedRows,
      fill(column, builder, firstRow) {
        const cells = fetch(column);
        for (let row = 0; row < size; row++) builder.set(firstRow + row, cells[start + row]);
      },
      written: (column) => Array.from({ length: size }, (_, row) => cellText(fetch(column)[start + row])),
    };
  }
}

/** A stored decimal as the nearest double or, if it is whole, as it is, since it may be a long code. */
export const decimalCell = (unscaled: unknown, scale: number): unknown =>
  unscaled === null || scale === 0 ? unscaled : Number(`${unscaled}e${-scale}`);

export function cellText(cell: unknown): string {
  const label = cell instanceof Unreadable ? '' : labelOf(cell);
  return label === undefined ? JSON.stringify(cell, (_, part) => labelOf(part) ?? part) : String(label);
}

export const lineError = (line: number, problem: string, ...cures: Phrase[]): CopseError =>
  new CopseError('BAD_FILE', `Line ${line} ${problem}.`, { line, cures });

/** Says in which file an error of ours is. */
export function inFile(error: unknown, file: string | undefined): unknown {
  if (!(error instanceof CopseError) || !file || error.code === 'IO') return error;
  return prefixed(`${file}: `, error, { file });
}

/** Runs a library's parser, whose own errors mean that the file is broken. */
export async function parsing<Result>(
  format: string,
  parse: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await parse();
  } catch (cause) {
    if (cause instanceof CopseError) throw cause;
    const reason = String((cause as Error)?.message || 'it is damaged or cut short')
      .replace(/\s+/g, ' ')
      .slice(0, 200);
    throw new CopseError('BAD_FILE', `This is not valid ${format} (${reason}).`, {
      cause,
      cures: ['save or download it again', phrase`name its format with ${setting('format')}`],
    });
  }
}

/** For use inside `parsing`. */
export function ensureSound(holds: boolean): void {
  if (!holds) throw new Error('it is damaged');
}
