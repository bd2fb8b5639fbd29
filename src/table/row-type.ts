/** What the compiler can tell of a table's rows. Where it can tell nothing, the row's type is `unknown`. */
import type { Cell, Table } from './table.js';

/** `Row`, if it has a fixed set of named columns. */
type Named<Row> = Row extends readonly unknown[] | ArrayBufferView
  ? unknown
  : string extends keyof Row
    ? unknown
    : [keyof Row] extends [never]
      ? unknown
      : Row;

type RowOfColumns<Columns> = Columns[keyof Columns] extends readonly unknown[] | ArrayBufferView
  ? Named<{ [Name in keyof Columns]: Columns[Name] extends ArrayLike<infer Value> ? Value : unknown }>
  : unknown;

/** The rows of any form of `Data`. */
export type RowOf<Given> =
  Given extends Table<infer Row>
    ? Row
    : Given extends readonly (infer Row)[]
      ? Named<Row>
      : RowOfColumns<Given>;

/** Any string, where the columns are not known. */
export type ColumnOf<Row> = unknown extends Row ? string : `${Exclude<keyof Row, symbol>}`;

type CellOf<Value> = Value extends Cell
  ? Value
  : Value extends undefined
    ? null
    : Value extends Date | bigint
      ? number
      : Cell;

/** A row as `toRecords` gives it back. */
export type RecordOf<Row> = Record<string, Cell> &
  (unknown extends Row ? unknown : { -readonly [Name in keyof Row]-?: CellOf<Row[Name]> });
