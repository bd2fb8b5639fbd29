import { CopseError } from '../core/errors.js';
import { type Message, phrase, setting } from '../core/message.js';
import { typedColumns } from './build/typed-columns.js';
import { asCategorical } from './categories.js';
import { type ColumnChoice, chooseColumns } from './choose-columns.js';
import type { Column, Label } from './column.js';
import {
  type ArrowTable,
  type ArrowType,
  type ColumnSource,
  columnSource,
  type Data,
  isArrowTime,
} from './data.js';
import { type ColumnPlan, type Declaration, type SourceFacts, storedTimes } from './infer/column-plan.js';
import { checkLimit, LIMITS } from './limits.js';
import { cellAt, Table } from './table.js';

const MEMORY: SourceFacts = { kind: 'memory', locate: (row) => ({ row: row + 1 }) };

/** Records as columns, named by every key that any record has. */
export function recordSource(records: readonly unknown[]): ColumnSource {
  const names = new Set<string>();
  let previous: string[] = [];
  for (let row = 0; row < records.length; row++) {
    const record = records[row];
    if (
      typeof record !== 'object' ||
      record === null ||
      Array.isArray(record) ||
      ArrayBuffer.isView(record)
    ) {
      const cure =
        'Each row must be an object with a key for each column; for a matrix, use tableFromMatrix.';
      throw new CopseError('BAD_DATA', `Row ${row + 1} is not a record. ${cure}`, { row: row + 1 });
    }
    const keys = Object.keys(record);
    for (let index = 0; index < keys.length; index++)
      if (keys[index] !== previous[index]) names.add(keys[index]);
    checkLimit(names.size, LIMITS.columns, 'columns');
    previous = keys;
  }
  const list = [...names];
  const rows = records as readonly Record<string, unknown>[];
  const column = (index: number): unknown[] => {
    const name = list[index];
    if (name in Object.prototype) return rows.map((row) => (Object.hasOwn(row, name) ? row[name] : null));
    return rows.map((row) => row[name]);
  };
  return { names: list, rowCount: records.length, column };
}

export function arrowTimes(type: ArrowType | undefined): Declaration | undefined {
  const values = type?.dictionary ?? type;
  return values && isArrowTime(values.typeId) ? storedTimes(values.unit) : undefined;
}

function retype(column: Column, plan: ColumnPlan, rowCount: number, notices: Message[]): Column {
  if (!plan.type) return column;
  if (plan.type === 'categorical') return { ...asCategorical(column), declared: 'user' };
  if (column.type !== 'categorical') return { ...column, type: plan.type, declared: 'user' };
  const cells = Array.from({ length: rowCount }, (_, row) => cellAt(column, row));
  return typedColumns([plan], () => cells, MEMORY, notices)[0];
}

/** By its shape, since it may come from another copy of the library. */
const isTable = (data: Data): data is Table =>
  typeof Object(data).rowCount === 'number' && Array.isArray(Object(data).contents);

function chooseFromTable(
  { rowCount, contents, messages = [], skipped = [] }: Table,
  choice: ColumnChoice,
): Table {
  const names = [...contents.map(({ name }) => name), ...skipped];
  const plans = chooseColumns(names, choice);
  const notices = [...messages];
  const columns = contents.flatMap((column, index) =>
    plans[index] ? retype(column, plans[index], rowCount, notices) : [],
  );
  return new Table(
    rowCount,
    columns,
    notices,
    names.filter((_, index) => !plans[index] || index >= contents.length),
  );
}

/**
 * Any form of data as a table, without copying or changing float columns. Columns that `features` or
 * `ignore` leave out are not read, and are named in `skipped`. For a target's labels, see `asCategorical`.
 */
export function asTable(data: Data, choice: ColumnChoice = {}): Table {
  if (typeof data === 'string')
    throw new CopseError(
      'BAD_DATA',
      "Data cannot be a file's name or text. Read it with readTable or parseTable.",
    );
  if (data instanceof Promise) throw new CopseError('BAD_DATA', 'The data is a promise. Await it first.');
  if (isTable(data)) return chooseFromTable(data, choice);
  const { names, rowCount, column } = Array.isArray(data) ? recordSource(data) : columnSource(data);
  const plans = chooseColumns(names, choice);
  const chosen = names.flatMap((_, index) => (plans[index] ? [index] : []));
  const arrowFields = (data as Partial<ArrowTable>).schema?.fields;
  const planOf = (index: number): ColumnPlan => ({
    ...arrowTimes(arrowFields?.[index].type),
    ...(plans[index] as ColumnPlan),
  });
  const notices: Message[] = [];
  const columns = typedColumns(chosen.map(planOf), (at) => column(chosen[at]), MEMORY, notices);
  return new Table(
    rowCount,
    columns,
    notices,
    names.filter((_, index) => !plans[index]),
  );
}

/** A table from rows of values and, optionally, their labels. The columns are `x0`, `x1`, … and `y`. */
export function tableFromMatrix(
  x: readonly ArrayLike<Label | Date | null | undefined>[],
  y?: ArrayLike<Label | null | undefined> | null,
  options: { /** The names of x's columns, and optionally of y. */ readonly names?: readonly string[] } = {},
): Table {
  if (!Array.isArray(x)) throw new CopseError('BAD_DATA', 'x must be an array of rows.');
  const width = x[0]?.length ?? options?.names?.length ?? 0;
  const odd = x.findIndex((row) => typeof row !== 'object' || row?.length !== width);
  if (odd >= 0)
    throw new CopseError('BAD_DATA', `Row ${odd + 1} of x must be an array as long as the first.`, {
      row: odd + 1,
    });
  if (y && y.length !== x.length)
    throw new CopseError('BAD_DATA', `x has ${x.length} rows, but y has ${y.length}.`);
  const names = [...(options?.names ?? Array.from({ length: width }, (_, index) => `x${index}`))];
  if (y && names.length === width) names.push('y');
  if (new Set(names).size !== names.length || names.length !== width + (y ? 1 : 0)) {
    throw new CopseError(
      'BAD_OPTION',
      phrase`${setting('names')} must hold ${width} different names${y ? ', and may add one for y' : ''}.`,
    );
  }
  const notices: Message[] = [];
  const cellsOf = (index: number): ArrayLike<unknown> =>
    y && index === width ? y : x.map((row) => row[index]);
  const columns = typedColumns(chooseColumns(names, {}) as ColumnPlan[], cellsOf, MEMORY, notices);
  return new Table(x.length, columns, notices);
}
