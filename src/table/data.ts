import { CopseError } from '../core/errors.js';
import { quote } from './cells.js';
import type { Column } from './column.js';

/**
 * A table in any form: an array of records, an object of equal-length columns, a `Table`, an Arrow table
 * or, for prediction, an array of rows. It is `object` because an interface has no index signature, so any
 * narrower type would make callers cast. The shape is checked when the data is read.
 */
export type Data = readonly object[] | object;

/** A column as it was given: already typed, or raw cells. */
export type GivenColumn = Column | ArrayLike<unknown>;

/** Any columnar form of `Data`. Columns are fetched on demand, so unused ones cost nothing. */
export interface ColumnSource {
  readonly names: readonly string[];
  readonly rowCount: number;
  column(index: number): GivenColumn;
}

/** What flechette and apache-arrow have in common. */
interface ArrowTable {
  numRows: number;
  schema: { fields: { name: string; type: { typeId: number; scale: number } }[] };
  getChildAt(index: number): Iterable<unknown>;
}

const ARROW_DECIMAL = 7;
const ARROW_DATE = 8;
const ARROW_TIMESTAMP = 10;

export const isColumn = (given: GivenColumn): given is Column => 'type' in given;

export const isFloats = (cells: unknown): cells is Float64Array | Float32Array =>
  cells instanceof Float64Array || cells instanceof Float32Array;

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);

function arrowCells(table: ArrowTable, index: number): unknown[] {
  const { typeId, scale } = table.schema.fields[index].type;
  return Array.from(table.getChildAt(index), (cell) => {
    if (cell === null) return cell;
    if (typeId === ARROW_DATE || typeId === ARROW_TIMESTAMP) return new Date(Number(cell));
    return typeId === ARROW_DECIMAL && typeof cell !== 'number' ? +`${cell}e${-scale}` : cell;
  });
}

export function columnSource(data: Data): ColumnSource {
  const table = Object(data) as { rowCount: number; contents: Column[] };
  if (typeof table.rowCount === 'number' && Array.isArray(table.contents)) {
    const names = table.contents.map(({ name }) => name);
    return { names, rowCount: table.rowCount, column: (index) => table.contents[index] };
  }
  const arrow = Object(data) as ArrowTable;
  if (typeof arrow.getChildAt === 'function') {
    const names = arrow.schema.fields.map(({ name }) => name);
    return { names, rowCount: arrow.numRows, column: (index) => arrowCells(arrow, index) };
  }
  const names = Object.keys(table);
  const columns: unknown[] = Object.values(table);
  if (!names.length || !columns.every(isList)) {
    throw new CopseError('BAD_DATA', 'Data must be an array of records, an object of columns or a table.');
  }
  const rowCount = columns[0].length;
  const odd = columns.findIndex(({ length }) => length !== rowCount);
  if (odd >= 0) {
    throw new CopseError('BAD_DATA', `Columns ${quote(names[0])} and ${quote(names[odd])} differ in length.`);
  }
  return { names, rowCount, column: (index) => columns[index] };
}
