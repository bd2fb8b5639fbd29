import { CopseError } from '../../core/errors.js';
import { memoized } from '../../core/memoized.js';
import { quote } from '../../core/words.js';
import { findColumn } from '../cells.js';
import { type Feature, type FeatureColumns, type FeatureValues, UNSEEN } from '../column.js';
import { columnSource, type Data, isFloats } from '../data.js';
import type { Table } from '../table.js';
import { cellMatcher, namedMissing } from './match-cell.js';

export interface MatchOptions {
  /** Refuse a category that training never saw, instead of coding it as UNSEEN. */
  readonly rejectUnseen?: boolean;
  /** For messages about a chunk: the number of rows before it. */
  readonly firstRow?: number;
}

/** Matches one cell of one feature, or throws. `row` is -1 for a lone record. */
type CellReader = (cell: unknown, row: number, options?: MatchOptions) => number;

/** Whether every number stands for itself. */
const takesNumbers = ({ type, spelling }: Feature): boolean =>
  type !== 'categorical' && !namedMissing(spelling).length;

export function cellReader(feature: Feature): CellReader {
  const { name: column, type } = feature;
  const match = cellMatcher(feature);
  const isCategorical = type === 'categorical';
  const passesNumbers = takesNumbers(feature);
  return (cell, row, options) => {
    if (passesNumbers && typeof cell === 'number') return cell;
    const value = match(cell);
    if (value !== undefined && !(isCategorical && value === UNSEEN && options?.rejectUnseen)) return value;
    const place = row < 0 ? undefined : { row: (options?.firstRow ?? 0) + row + 1 };
    const fault = isCategorical ? 'known category' : type === 'date' ? type : 'number';
    throw new CopseError(
      isCategorical ? 'UNSEEN_CATEGORY' : 'BAD_DATA',
      `Column ${quote(column)}${place ? `, row ${place.row}` : ''}: ${quote(cell)} is not a ${fault}.`,
      { column, ...place },
    );
  };
}

const readersOf = memoized((features: readonly Feature[]) => features.map(cellReader));
const namesOf = memoized((features: readonly Feature[]) => new Set(features.map(({ name }) => name)));

function requireFeatures(absent: readonly Feature[], where: string, cure = ''): void {
  if (!absent.length) return;
  const names = absent.map(({ name }) => name);
  throw new CopseError('MISSING_COLUMN', `${where} has no ${names.map(quote).join(', ')}.${cure}`, {
    column: names[0],
  });
}

const rowName = (row: number): string => (row < 0 ? 'The record' : `Row ${row + 1}`);

/** The slow path, where a key is spelled differently or left out: a record's cells in the features' order. */
function findCells(record: Record<string, unknown>, features: readonly Feature[], row: number): unknown[] {
  // A key that is one feature's exact name cannot stand for another.
  const spareKeys = Object.keys(record).filter((key) => !namesOf(features).has(key));
  const keys = features.map(({ name }) =>
    Object.hasOwn(record, name) || isCell(record[name]) ? name : spareKeys[findColumn(spareKeys, name)],
  );
  const absent = features.filter(({ hasGaps }, index) => keys[index] === undefined && !hasGaps);
  requireFeatures(absent, rowName(row), ' Pass null if it is missing.');
  return keys.map((key) => (key === undefined ? null : record[key]));
}

/** `toString` and `__proto__` are found on every object. */
const isCell = (value: unknown): boolean =>
  value !== undefined && typeof value !== 'function' && value !== Object.prototype;

/**
 * Writes one record, or one row in the order of `features`, into `into`: numbers with NaN for gaps, and
 * category codes with MISSING and UNSEEN.
 */
export function matchRecord(
  record: object,
  features: readonly Feature[],
  into: Float64Array,
  options?: MatchOptions,
  row = -1,
): void {
  const readers = readersOf(features);
  const isRow = Array.isArray(record) || ArrayBuffer.isView(record);
  const cells = record as Record<string | number, unknown>;
  if (isRow ? cells.length !== features.length : !record || typeof record !== 'object') {
    throw new CopseError('BAD_DATA', `${rowName(row)} must be an object or ${features.length} values.`);
  }
  let found: unknown[] | undefined;
  for (let index = 0; index < features.length; index++) {
    let cell = isRow ? cells[index] : cells[features[index].name];
    if (!isRow && !isCell(cell)) {
      found ??= findCells(cells, features, row);
      cell = found[index];
    }
    into[index] = readers[index](cell, row, options);
  }
}

export const allocate = ({ type }: Feature, rowCount: number): FeatureValues =>
  new (type === 'categorical' ? Int32Array : Float64Array)(rowCount);

export function matchCells(
  cells: ArrayLike<unknown>,
  feature: Feature,
  options?: MatchOptions,
): FeatureValues {
  if (isFloats(cells) && takesNumbers(feature)) return cells;
  const read = cellReader(feature);
  const values = allocate(feature, cells.length);
  for (let row = 0; row < cells.length; row++) values[row] = read(cells[row], row, options);
  return values;
}

/** Each feature's position among a table's columns. */
export function featurePositions(names: readonly string[], features: readonly Feature[]): number[] {
  const positions = features.map(({ name }) => findColumn(names, name));
  requireFeatures(
    features.filter((_, index) => positions[index] < 0),
    'The data',
  );
  return positions;
}

/**
 * Lines data up with a model's features, by name. Float columns, and codes that already are the model's,
 * are passed through without a copy. A target or weight column is matched by passing it as a feature too.
 */
export function matchFeatures(
  data: Data,
  features: readonly Feature[],
  options?: MatchOptions,
): FeatureColumns {
  if (Array.isArray(data)) {
    const columns = features.map((feature) => allocate(feature, data.length));
    const values = new Float64Array(features.length);
    for (let row = 0; row < data.length; row++) {
      matchRecord(data[row], features, values, options, row);
      for (let index = 0; index < columns.length; index++) columns[index][row] = values[index];
    }
    return { rowCount: data.length, columns };
  }
  if (typeof Object(data).matchFeatures === 'function')
    return (data as Table).matchFeatures(features, options);
  const { names, rowCount, column } = columnSource(data);
  const columns = featurePositions(names, features).map((position, index) =>
    matchCells(column(position, !!features[index].spelling?.units), features[index], options),
  );
  return { rowCount, columns };
}
