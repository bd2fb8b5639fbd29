import { CopseError } from '../../core/errors.js';
import { findColumn } from '../../table/cells.js';
import { type ColumnSource, columnSource } from '../../table/data.js';
import { recordSource } from '../../table/from-data.js';
import { LIMITS } from '../../table/limits.js';
import { type Chunks, readAll } from '../input/bytes.js';
import { decodeUtf8, encodingError, type Lines, readLines } from '../input/text.js';
import { type GridRow, gridSheet } from '../layout/grid.js';
import type { ReadOptions } from '../options.js';
import { cellBatches, lineError, parsing, type RowBatch, type Sheet } from '../sheet.js';

const NEEDS_QUOTES = /[:,[]\s*(NaN|-?Infinity|-?\d{16,})\s*[,}\]]/;
const STRING_OR_VALUE = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<=[:,[]\s*)(NaN|-?Infinity|-?\d{16,})(?=\s*[,}\]])/g;

/** Also takes the NaN and Infinity that Python writes, and keeps every digit of a long identifier. */
function parseJson(text: string): unknown {
  if (!NEEDS_QUOTES.test(text)) return JSON.parse(text);
  return JSON.parse(text.replace(STRING_OR_VALUE, (match, value) => (value ? `"${value}"` : match)));
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function sourceSheet(source: ColumnSource): Sheet {
  return {
    names: source.names,
    kind: 'text-file',
    notices: [],
    batches: () => cellBatches(source.rowCount, source.column),
  };
}

/** `{ age: { 0: 31, 1: 45 }, … }`, as pandas writes by default. */
function indexedColumns(document: Record<string, Record<string, unknown>>): ColumnSource {
  const { names: rowNames, column: row } = recordSource(Object.values(document));
  const rows = rowNames.map((_, index) => row(index) as unknown[]);
  return {
    names: Object.keys(document),
    rowCount: rows.length,
    column: (index) => rows.map((cells) => cells[index]),
  };
}

const numbered = (rows: readonly unknown[][]): GridRow[] =>
  rows.map((cells, at) => ({ cells, line: at + 1 }));

function documentSheet(document: unknown, options: ReadOptions): Sheet {
  if (Array.isArray(document)) {
    if (document.length > 0 && document.every(Array.isArray)) return gridSheet(numbered(document), options);
    return sourceSheet(recordSource(document));
  }
  if (!isRecord(document))
    throw new CopseError('BAD_FILE', 'The JSON holds no table. Write an array of records.');
  const { columns, data } = document;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    return gridSheet(numbered([columns, ...data]), { header: true });
  }
  const parts = Object.values(document);
  const lists = parts.filter((part) => Array.isArray(part) && isRecord(part[0]));
  if (lists.length === 1) return documentSheet(lists[0], options);
  if (parts.length > 0 && parts.every(Array.isArray)) return sourceSheet(columnSource(document));
  if (parts.length > 0 && parts.every(isRecord)) {
    return sourceSheet(indexedColumns(document as Record<string, Record<string, unknown>>));
  }
  return documentSheet([document], options);
}

export async function openJson(chunks: Chunks, options: ReadOptions): Promise<Sheet> {
  const text = decodeUtf8(await readAll(chunks, LIMITS.documentBytes, 'JSON'));
  if (text === undefined) throw encodingError();
  return documentSheet(await parsing('JSON', () => parseJson(text)), options);
}

interface RecordRun {
  readonly columns: ReadonlyMap<string, unknown[]>;
  readonly lines: readonly number[];
}

function readRecords({ texts, firstLine }: Lines): RecordRun {
  const lines: number[] = [];
  const records = texts.flatMap((text, index) => {
    if (!text.trim()) return [];
    lines.push(firstLine + index);
    try {
      const record = parseJson(text);
      if (isRecord(record)) return [record];
    } catch {}
    throw lineError(firstLine + index, 'is not one whole JSON object', 'fix or remove it');
  });
  const { names, column } = recordSource(records);
  return { columns: new Map(names.map((name, index) => [name, column(index) as unknown[]])), lines };
}

/** Any line may bring a new key, so the names need the whole file, unless a model's are enough. */
export async function openJsonLines(
  chunks: Chunks,
  { schema }: ReadOptions,
  streaming: boolean,
): Promise<Sheet> {
  const runs = readLines(chunks);
  const held: RecordRun[] = [];
  const keys = new Set<string>();
  for (let run = await runs.next(); !run.done; run = await runs.next()) {
    const records = readRecords(run.value);
    held.push(records);
    for (const name of records.columns.keys()) keys.add(name);
    if (streaming && schema?.features.every(({ name }) => findColumn([...keys], name) >= 0)) break;
  }
  const names = [...keys];
  const toBatches = ({ columns, lines }: RecordRun): Iterable<RowBatch> =>
    cellBatches(lines.length, (column) => columns.get(names[column]) ?? [], { lines });
  async function* batches(): AsyncGenerator<RowBatch> {
    for (let records = held.shift(); records; records = held.shift()) yield* toBatches(records);
    for await (const lines of runs) yield* toBatches(readRecords(lines));
  }
  return { names, kind: 'text-file', notices: [], batches };
}
