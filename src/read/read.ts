import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { quote } from '../core/words.js';
import { TableBuilder } from '../table/build/table-builder.js';
import { requireColumn } from '../table/choose-columns.js';
import type { Column } from '../table/column.js';
import type { Place, SourceFacts } from '../table/infer/column-plan.js';
import { Table } from '../table/table.js';
import { chunksOf } from './input/bytes.js';
import { pauser } from './input/pause.js';
import { checkSummaryRows } from './layout/totals.js';
import { type Input, openSheet } from './open.js';
import { checkReadOptions, type ReadOptions } from './options.js';
import { checkUnique, type PlannedColumn, planColumns } from './plan-columns.js';
import { inFile, type RowBatch, type Sheet } from './sheet.js';

/** Turns a sheet's batches into one table, and remembers on which line each row was. */
class TableReader {
  readonly source: SourceFacts;
  readonly builder: TableBuilder;
  readonly #planned: readonly PlannedColumn[];
  /** Only the rows that do not follow straight on from the line before. */
  readonly #jumps: [row: number, line: number][] = [];
  #nextLine = -1;

  constructor(sheet: Sheet, planned: readonly PlannedColumn[], options: ReadOptions, firstRow = 0) {
    const { missing, usualMissing, decimal, dateOrder } = options;
    const locate = (row: number): Place => {
      const jump = this.#jumps.findLast(([start]) => start <= row);
      return { row: firstRow + row + 1, ...(jump && { line: jump[1] + row - jump[0] }) };
    };
    const { kind, delimiter, isGrid } = sheet;
    this.source = {
      kind,
      delimiter,
      isGrid,
      missing,
      usualMissing,
      decimal,
      dateOrder,
      locate,
    };
    this.builder = new TableBuilder(
      planned.map(({ plan }) => plan),
      this.source,
    );
    this.#planned = planned;
  }

  add(batch: RowBatch, expectedRows = 0): void {
    const { builder } = this;
    const { lines = [] } = batch;
    for (let row = 0; row < lines.length; row++) {
      if (lines[row] !== this.#nextLine) this.#jumps.push([builder.rowCount + row, lines[row]]);
      this.#nextLine = lines[row] + 1;
    }
    builder.reserve(batch.rowCount, expectedRows);
    for (const [at, { index }] of this.#planned.entries())
      batch.fill(index, builder.columns[at], builder.rowCount);
    builder.commit(batch.rowCount);
  }
}

const isEmpty = (column: Column): boolean => column.type === 'categorical' && column.categories.length === 0;

function withName(error: unknown, { name }: Input): unknown {
  if (error instanceof RangeError && /allocation failed/.test(error.message)) {
    const cures = [phrase`leave columns out with ${setting('ignore')}`, 'use fewer rows'];
    return new CopseError('OUT_OF_MEMORY', `${name ?? 'The table'} does not fit in memory.`, {
      file: name,
      cures,
      cause: error,
    });
  }
  return inFile(error, name);
}

export async function readInput(input: Input, options: ReadOptions): Promise<Table> {
  checkReadOptions(options);
  try {
    const sheet = await openSheet(input, options, false);
    const planned = planColumns(sheet, options, false);
    const indices = planned.map(({ index }) => index);
    const reader = new TableReader(sheet, planned, options);
    const pause = pauser();
    for await (const batch of sheet.batches(indices)) {
      reader.add(batch, batch.expectedRows);
      await pause();
    }
    const { rowCount } = reader.builder;
    const notices = [...sheet.notices];
    const columns = reader.builder
      .finish(notices)
      .filter(
        (column, at) => !(sheet.unnamed?.has(indices[at]) && isEmpty(column) && !planned[at].plan.feature),
      );
    if (sheet.isGrid) checkSummaryRows(columns, rowCount, reader.source.locate);
    const isRead = new Set(indices);
    return new Table(
      rowCount,
      columns,
      notices,
      sheet.names.filter((_, index) => !isRead.has(index)),
    );
  } catch (error) {
    throw withName(error, input);
  }
}

export interface ChunkOptions extends ReadOptions {
  readonly schema: NonNullable<ReadOptions['schema']>;
  /** Columns to pass through as text. `'all'` takes them by position, so that names may repeat. */
  readonly keep?: readonly string[] | 'all';
}

export interface TableChunk {
  /** The model's features. A notice comes once, with the first chunk that it concerns. */
  readonly table: Table;
  /** For each column in `keep`, the cells as they were written. */
  readonly kept: string[][];
  readonly keptNames: readonly string[];
  /** Where the file is delimited text. */
  readonly delimiter?: string;
  /** The number of rows in earlier chunks. */
  readonly firstRow: number;
}

/** Holds later chunks to the date order and decimal mark that this one showed. */
function carrySpelling({ index, plan }: PlannedColumn, column: Column): PlannedColumn {
  if (column.type === 'categorical' || !plan.feature) return { index, plan };
  const decimal = column.spelling?.decimal;
  const assumed = column.origin?.assumedDecimal ?? plan.assumedDecimal;
  if (decimal && assumed && decimal !== assumed) {
    throw new CopseError(
      'AMBIGUOUS_DATA',
      `Column ${quote(plan.name)} has the decimal mark ${quote(decimal)}, which its first rows did not show.`,
      { column: plan.name, cures: [phrase`pass ${setting('decimal', decimal)}`] },
    );
  }
  const feature = { ...plan.feature, spelling: { ...plan.feature.spelling, ...column.spelling } };
  return { index, plan: { ...plan, feature, assumedDecimal: assumed } };
}

/** Reads the rows to predict a batch at a time. Columns that the model does not use are never looked at. */
export async function* readInputChunks(
  input: Input,
  { keep = [], ...options }: ChunkOptions,
): AsyncGenerator<TableChunk> {
  checkReadOptions(options);
  try {
    const sheet = await openSheet(input, options, true);
    let planned = planColumns(sheet, options, true);
    const { names, delimiter } = sheet;
    const keptIndices =
      keep === 'all' ? [...names.keys()] : keep.map((name) => requireColumn(names, name, 'keep'));
    if (keep !== 'all') checkUnique(names, keptIndices);
    const keptNames = keptIndices.map((index) => (sheet.unnamed?.has(index) ? '' : names[index]));
    const pause = pauser();
    let firstRow = 0;
    for await (const batch of sheet.batches([...planned.map(({ index }) => index), ...keptIndices])) {
      const reader = new TableReader(sheet, planned, options, firstRow);
      reader.add(batch);
      const notices = sheet.notices.splice(0);
      const columns = reader.builder.finish(notices);
      planned = planned.map((column, at) => carrySpelling(column, columns[at]));
      const table = new Table(batch.rowCount, columns, notices);
      const kept = keptIndices.map((index) => batch.written(index));
      yield { table, kept, keptNames, delimiter, firstRow };
      firstRow += batch.rowCount;
      await pause();
    }
  } catch (error) {
    throw withName(error, input);
  }
}

/** Reads a table from a file's text or bytes, in any format that `readTable` takes. */
export async function parseTable(
  content: string | Uint8Array | ArrayBuffer,
  options: ReadOptions = {},
): Promise<Table> {
  if (typeof content === 'string') {
    return parseTable(new TextEncoder().encode(content), { ...options, encoding: undefined });
  }
  if (!ArrayBuffer.isView(content) && !(content instanceof ArrayBuffer)) {
    throw new CopseError(
      'BAD_DATA',
      "parseTable takes a file's text or bytes. For a Blob or a Response, pass await file.arrayBuffer().",
    );
  }
  const bytes = ArrayBuffer.isView(content)
    ? new Uint8Array(content.buffer, content.byteOffset, content.byteLength)
    : new Uint8Array(content);
  return readInput({ chunks: chunksOf(bytes), byteCount: bytes.length }, options);
}
