import type { ColumnBuilder } from '../table/column-builder.js';
import { QUOTE, type ScannedRows, SPACE, textAt } from './csv-scan.js';
import { readPlainNumber } from './plain-number.js';
import type { Batch } from './sheet.js';
import { NOT_CACHED, SpanCache } from './span-cache.js';

/** A coded column caches its cells' codes, and a settled one the spellings of its gaps. */
const codeCaches = new WeakMap<ColumnBuilder, SpanCache>();
const gapCaches = new WeakMap<ColumnBuilder, SpanCache>();

function cacheOf(caches: WeakMap<ColumnBuilder, SpanCache>, builder: ColumnBuilder): SpanCache {
  if (!caches.has(builder)) caches.set(builder, new SpanCache());
  return caches.get(builder) as SpanCache;
}

/** Takes scanned cells to their column's builder, as strings only where there is no shorter way. */
export class CsvBatch implements Batch {
  readonly rowCount: number;
  readonly lines: readonly number[];
  readonly expectedRows: number;
  readonly #rows: ScannedRows;
  readonly #view: DataView;

  constructor(rows: ScannedRows, expectedRows: number) {
    this.rowCount = rows.starts.length;
    this.lines = rows.lines;
    this.expectedRows = expectedRows;
    this.#rows = rows;
    this.#view = new DataView(rows.bytes.buffer, rows.bytes.byteOffset, rows.bytes.length);
  }

  written(column: number): string[] {
    return this.lines.map((_, row) => textAt(this.#rows, row, column));
  }

  fill(column: number, builder: ColumnBuilder, firstRow: number): void {
    if (builder.values) codeCaches.delete(builder);
    const done = builder.values
      ? this.#fillValues(column, builder, firstRow, cacheOf(gapCaches, builder))
      : 0;
    if (done < this.rowCount) this.#fillCodes(column, builder, firstRow, done, cacheOf(codeCaches, builder));
  }

  #fillCodes(column: number, builder: ColumnBuilder, firstRow: number, from: number, cache: SpanCache): void {
    const { fences, starts, widths } = this.#rows;
    const { codes } = builder;
    const view = this.#view;
    for (let row = from; row < starts.length; row++) {
      const fence = starts[row] + column;
      const start = fences[fence] + 1;
      const length = column < widths[row] ? fences[fence + 1] - start : 0;
      let code = cache.get(view, start, length);
      if (code === NOT_CACHED) {
        code = builder.codeOf(textAt(this.#rows, row, column));
        cache.setMissed(length, code);
      }
      codes[firstRow + row] = code;
    }
  }

  /** Returns the number of rows filled, which falls short if the column went back to being coded. */
  #fillValues(column: number, builder: ColumnBuilder, firstRow: number, gaps: SpanCache): number {
    const { bytes, fences, starts, widths } = this.#rows;
    const values = builder.values as Float64Array;
    const isNumeric = builder.reading?.type === 'numeric';
    const mark = builder.reversible ? -1 : (builder.reading?.decimal ?? '.').charCodeAt(0);
    for (let row = 0; row < starts.length; row++) {
      let start = fences[starts[row] + column] + 1;
      let end = column < widths[row] ? fences[starts[row] + column + 1] : start;
      while (start < end && bytes[start] === SPACE) start++;
      if (end - start > 1 && bytes[start] === QUOTE && bytes[end - 1] === QUOTE) {
        start++;
        end--;
      }
      const value = isNumeric && start < end ? readPlainNumber(bytes, start, end, mark) : NaN;
      values[firstRow + row] = value;
      if (!Number.isNaN(value) || gaps.get(this.#view, start, end - start) !== NOT_CACHED) continue;
      builder.set(firstRow + row, textAt(this.#rows, row, column));
      if (!builder.values) return row + 1;
      if (Number.isNaN(values[firstRow + row])) gaps.setMissed(end - start, 0);
    }
    return starts.length;
  }
}
