import { memoized } from '../../../core/memoized.js';
import { CodedCells } from '../../../table/build/coded-cells.js';
import type { ColumnBuilder } from '../../../table/build/column-builder.js';
import { NumberCells } from '../../../table/build/number-cells.js';
import type { SettledValues } from '../../../table/build/value-column.js';
import type { RowBatch } from '../../sheet.js';
import { QUOTE, type ScannedRows, SPACE, textAt } from './scan.js';
import { lastNumber, NO_MARK, readPlainNumber } from './scan-number.js';
import { NOT_CACHED, SpanCache } from './span-cache.js';

/** For each state of a column: the codes of its cells if it is coded, and otherwise the forms of its gaps. */
const cacheOf = memoized<object, SpanCache>(() => new SpanCache());

/** Takes scanned cells to their column's builder, as strings only where there is no shorter way. */
export class CsvBatch implements RowBatch {
  readonly rowCount: number;
  readonly lines: readonly number[];
  readonly expectedRows: number;
  readonly #rows: ScannedRows;
  readonly #view: DataView;
  /** Where a settled column's forms go, so that one loop serves both states. */
  readonly #unusedForms: Uint8Array;

  constructor(rows: ScannedRows, expectedRows: number) {
    this.rowCount = rows.starts.length;
    this.lines = rows.lines;
    this.expectedRows = expectedRows;
    this.#rows = rows;
    this.#unusedForms = new Uint8Array(this.rowCount);
    this.#view = new DataView(rows.bytes.buffer, rows.bytes.byteOffset, rows.bytes.length);
  }

  written(column: number): string[] {
    return this.lines.map((_, row) => textAt(this.#rows, row, column));
  }

  fill(column: number, builder: ColumnBuilder, firstRow: number): void {
    for (let row = 0; row < this.rowCount; ) {
      const { state } = builder;
      if (state instanceof CodedCells) row = this.#fillCodes(column, state, firstRow, row);
      else row = this.#fillValues(column, builder, firstRow, row);
    }
  }

  #fillCodes(column: number, coded: CodedCells, firstRow: number, from: number): number {
    const { fences, starts, widths } = this.#rows;
    const { codes } = coded;
    const cache = cacheOf(coded);
    const view = this.#view;
    const { rowCount } = this;
    for (let row = from; row < rowCount; row++) {
      const fence = starts[row] + column;
      const start = fences[fence] + 1;
      const length = column < widths[row] ? fences[fence + 1] - start : 0;
      let code = cache.get(view, start, length);
      if (code === NOT_CACHED) {
        code = coded.codeOf(textAt(this.#rows, row, column));
        cache.setMissed(code);
      }
      codes[firstRow + row] = code;
    }
    return rowCount;
  }

  /** Fills up to and including the first cell that needs the builder, and returns the row after it. */
  #fillValues(column: number, builder: ColumnBuilder, firstRow: number, from: number): number {
    const state = builder.state as NumberCells | SettledValues;
    const isPlain = state instanceof NumberCells;
    const mark = isPlain ? state.mark : (state.notation.decimal ?? '.');
    const gaps = cacheOf(state);
    const forms = isPlain ? state.forms.subarray(firstRow) : this.#unusedForms;
    const values = state.values.subarray(firstRow);
    const isDate = !isPlain && state.notation.type === 'date';
    const row = isDate
      ? from
      : this.#readNumbers(column, from, values, forms, mark?.charCodeAt(0) ?? NO_MARK, gaps);
    if (row === this.rowCount) return row;
    builder.set(firstRow + row, textAt(this.#rows, row, column));
    // A stray word is remembered too: the builder needs to see it only once.
    if (!isDate && builder.state === state && Number.isNaN(values[row])) gaps.setMissed(forms[row]);
    return row + 1;
  }

  /** Reads plain numbers and known gaps, and returns the first row that is neither. */
  #readNumbers(
    column: number,
    from: number,
    values: Float64Array,
    forms: Uint8Array,
    mark: number,
    gaps: SpanCache,
  ): number {
    const { bytes, fences, starts, widths, lastQuote } = this.#rows;
    const { rowCount } = this;
    for (let row = from; row < rowCount; row++) {
      const fence = starts[row] + column;
      let start = fences[fence] + 1;
      let end = column < widths[row] ? fences[fence + 1] : start;
      if (start < end && bytes[start] <= lastQuote) {
        while (start < end && bytes[start] <= SPACE) start++;
        while (start < end && bytes[end - 1] === SPACE) end--;
        const isQuote = bytes[start] === QUOTE || bytes[start] === lastQuote;
        const quotes = isQuote && end - start > 1 && bytes[end - 1] === bytes[start] ? 1 : 0;
        start += quotes;
        end -= quotes;
      }
      const value = start < end ? readPlainNumber(bytes, start, end, mark) : NaN;
      const form = Number.isNaN(value) ? gaps.get(this.#view, start, end - start) : lastNumber.form;
      if (form === NOT_CACHED) return row;
      values[row] = value;
      forms[row] = form;
    }
    return rowCount;
  }
}
