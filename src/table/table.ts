import { pick } from '../core/arrays.js';
import { type Message, worded } from '../core/message.js';
import { renumber } from './categories.js';
import {
  type Column,
  type ColumnType,
  type Feature,
  type FeatureColumns,
  type Label,
  MISSING,
} from './column.js';
import { featurePositions, type MatchOptions } from './match/match.js';
import { matchColumn } from './match/match-table.js';
import type { RecordOf } from './row-type.js';

export type { Data } from './data.js';

/** A cell of `toRecords()`: null is a missing value, and a date is UTC epoch milliseconds. */
export type Cell = Label | null;

export function cellAt(column: Column, row: number): Cell {
  if (column.type === 'categorical') return column.categories[column.codes[row]] ?? null;
  return Number.isNaN(column.values[row]) ? null : column.values[row];
}

/** Typed columns of equal length. `Row` is the type of the records that it was made from. */
export class Table<Row = unknown> {
  /** Only for the compiler: it is never set. */
  declare readonly rowType?: Row;
  readonly rowCount: number;
  readonly columns: readonly { readonly name: string; readonly type: ColumnType }[];
  /** The columns with their cells. Their layout is not part of the public interface. */
  readonly contents: readonly Column[];
  /** What reading decided that the user should know of. */
  readonly notices: readonly string[];
  /** The notices as data, for copse's own interfaces. */
  readonly messages: readonly Message[];
  /** Columns that the data has, but that `features`, `ignore` or `schema` left unread. */
  readonly skipped: readonly string[];

  constructor(
    rowCount: number,
    contents: readonly Column[],
    messages: readonly Message[] = [],
    skipped: readonly string[] = [],
  ) {
    this.rowCount = rowCount;
    this.columns = contents.map(({ name, type }) => ({ name, type }));
    this.contents = contents;
    this.notices = messages.map((message) => worded(message));
    this.messages = messages;
    this.skipped = skipped;
  }

  /** The columns as a model reads them. Not part of the public interface. */
  matchFeatures(features: readonly Feature[], options?: MatchOptions): FeatureColumns {
    const names = this.contents.map(({ name }) => name);
    const columns = featurePositions(names, features).map((position, index) =>
      matchColumn(this.contents[position], features[index], options),
    );
    return { rowCount: this.rowCount, columns };
  }

  toRecords<Own = Row>(this: Table<Own>): RecordOf<Own>[] {
    // A copy of the template owns every key, so that assigning `__proto__` sets an ordinary property.
    const template = Object.fromEntries(this.columns.map(({ name }): [string, Cell] => [name, null]));
    return Array.from({ length: this.rowCount }, (_, row) => {
      const record = { ...template };
      for (const column of this.contents) record[column.name] = cellAt(column, row);
      return record as RecordOf<Own>;
    });
  }
}

function takeFromColumn(column: Column, rows: Int32Array): Column {
  if (column.type !== 'categorical') return { ...column, values: pick(column.values, rows) };
  const codes = pick(column.codes, rows);
  if (column.listed) return { ...column, codes };
  const occurs = new Uint8Array(column.categories.length);
  for (const code of codes) if (code !== MISSING) occurs[code] = 1;
  const newCodes = new Int32Array(occurs.length);
  const categories: Label[] = [];
  column.categories.forEach((label, code) => {
    if (occurs[code]) newCodes[code] = categories.push(label) - 1;
  });
  renumber(codes, newCodes);
  return { ...column, codes, categories };
}

/** The given rows, in that order. Categories that no longer occur are dropped, unless a file listed them. */
export function takeRows(table: Table, rows: Int32Array): Table {
  const columns = table.contents.map((column) => takeFromColumn(column, rows));
  return new Table(rows.length, columns, table.messages, table.skipped);
}
