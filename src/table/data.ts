import { CopseError } from '../core/errors.js';
import { quote } from '../core/words.js';

/**
 * A table in any form: an array of records, an object of equal-length columns, a `Table`, an Arrow table
 * or, for prediction, an array of rows. It is `object` because an interface has no index signature, so any
 * narrower type would make callers cast. The shape is checked when the data is read.
 */
export type Data = readonly object[] | object;

/** Columns of raw cells. Columns are fetched on demand, so unused ones cost nothing. */
export interface ColumnSource {
  readonly names: readonly string[];
  readonly rowCount: number;
  /** With `inSeconds`, Arrow's times and durations are not in the unit in which they are stored. */
  column(index: number, inSeconds?: boolean): ArrayLike<unknown>;
}

export interface ArrowType {
  typeId: number;
  scale: number;
  /** Of times and durations: 0 for seconds, 1 for milliseconds, and so on. */
  unit: number;
  dictionary?: ArrowType;
}

/** What flechette and apache-arrow have in common. */
export interface ArrowTable {
  numRows: number;
  schema: { fields: { name: string; type: ArrowType }[] };
  getChildAt(index: number): Iterable<unknown>;
}

const ARROW_DECIMAL = 7;
const ARROW_DATE = 8;
const ARROW_TIME = 9;
const ARROW_TIMESTAMP = 10;
const ARROW_DURATION = 18;

export const isArrowDate = (typeId: number): boolean => typeId === ARROW_DATE || typeId === ARROW_TIMESTAMP;
export const isArrowTime = (typeId: number): boolean => typeId === ARROW_TIME || typeId === ARROW_DURATION;

export const isFloats = (cells: unknown): cells is Float64Array | Float32Array =>
  cells instanceof Float64Array || cells instanceof Float32Array;

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);

function arrowCells(table: ArrowTable, index: number, inSeconds?: boolean): unknown[] {
  const { type } = table.schema.fields[index];
  const { typeId, scale, unit } = type.dictionary ?? type;
  return Array.from(table.getChildAt(index), (cell) => {
    if (cell === null) return cell;
    if (isArrowDate(typeId)) return new Date(Number(cell));
    if (inSeconds && isArrowTime(typeId)) return +`${cell}e${-3 * unit}`;
    return typeId === ARROW_DECIMAL && typeof cell !== 'number' ? +`${cell}e${-scale}` : cell;
  });
}

export function columnSource(data: Data): ColumnSource {
  const arrow = Object(data) as ArrowTable;
  if (typeof arrow.getChildAt === 'function') {
    const names = arrow.schema.fields.map(({ name }) => name);
    return {
      names,
      rowCount: arrow.numRows,
      column: (index, inSeconds) => arrowCells(arrow, index, inSeconds),
    };
  }
  const names = Object.keys(arrow);
  const columns: unknown[] = Object.values(arrow);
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
