import { CopseError } from '../../core/errors.js';
import { findColumn, quote } from '../cells.js';
import { type Column, type Feature, type FeatureColumns, type FeatureValues, UNSEEN } from '../column.js';
import { columnSource, type Data, type GivenColumn, isColumn, isFloats } from '../data.js';
import { cellMatcher } from './match-cell.js';

export interface MatchOptions {
  /** Refuse a category that training never saw, instead of coding it as UNSEEN. */
  readonly rejectUnseen?: boolean;
  /** For messages about a chunk: the number of rows before it. */
  readonly firstRow?: number;
}

/** Matches one cell of one feature, or throws. `row` is -1 for a lone record. */
type CellReader = (cell: unknown, row: number, options?: MatchOptions) => number;

interface Matcher {
  readonly readers: readonly CellReader[];
  readonly names: ReadonlySet<string>;
}

const matchers = new WeakMap<readonly Feature[], Matcher>();

function cellReader(feature: Feature): CellReader {
  const match = cellMatcher(feature);
  const isCategorical = feature.type === 'categorical';
  const takesNumbers = !isCategorical && !feature.spelling?.missing;
  return (cell, row, options) => {
    if (takesNumbers && typeof cell === 'number') return cell;
    const value = match(cell);
    if (value !== undefined && !(isCategorical && value === UNSEEN && options?.rejectUnseen)) return value;
    const place = (options?.firstRow ?? 0) + row + 1;
    const fault = isCategorical ? 'known category' : feature.type === 'date' ? 'date' : 'number';
    throw new CopseError(
      isCategorical ? 'UNSEEN_CATEGORY' : 'BAD_DATA',
      `Column ${quote(feature.name)}${row < 0 ? '' : `, row ${place}`}: ${quote(cell)} is not a ${fault}.`,
      { column: feature.name, ...(row >= 0 && { row: place }) },
    );
  };
}

function matcherOf(features: readonly Feature[]): Matcher {
  let matcher = matchers.get(features);
  if (!matcher) {
    matcher = { readers: features.map(cellReader), names: new Set(features.map(({ name }) => name)) };
    matchers.set(features, matcher);
  }
  return matcher;
}

const absentError = (absent: readonly Feature[], where: string, cure = ''): CopseError =>
  new CopseError(
    'MISSING_COLUMN',
    `${where} has no ${absent.map(({ name }) => quote(name)).join(', ')}.${cure}`,
    { column: absent[0].name },
  );

const rowName = (row: number): string => (row < 0 ? 'The record' : `Row ${row + 1}`);

/** The slow path, for a key that is spelled differently or left out. */
function findCell(record: object, feature: Feature, features: readonly Feature[], row: number): unknown {
  const { name } = feature;
  const { names } = matcherOf(features);
  // A key that is another feature's exact name belongs to that feature.
  const keys = Object.keys(record).filter((key) => key === name || !names.has(key));
  const key = keys[keys.length ? findColumn(keys, name) : -1];
  if (key !== undefined || feature.hasGaps) return key === undefined ? null : record[key as keyof object];
  const isAbsent = (other: Feature): boolean =>
    !other.hasGaps && findColumn(Object.keys(record), other.name) < 0;
  throw absentError(
    features.filter((other) => other === feature || isAbsent(other)),
    rowName(row),
    ' Pass null if it is missing.',
  );
}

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
  const { readers } = matcherOf(features);
  const isRow = Array.isArray(record) || ArrayBuffer.isView(record);
  const cells = record as Record<string | number, unknown>;
  if (isRow ? cells.length !== features.length : !record || typeof record !== 'object') {
    throw new CopseError('BAD_DATA', `${rowName(row)} must be an object or ${features.length} values.`);
  }
  for (let index = 0; index < features.length; index++) {
    let cell = isRow ? cells[index] : cells[features[index].name];
    // `toString` and `__proto__` are found on every object.
    if (!isRow && (cell === undefined || typeof cell === 'function' || cell === Object.prototype)) {
      cell = findCell(record, features[index], features, row);
    }
    into[index] = readers[index](cell, row, options);
  }
}

const allocate = ({ type }: Feature, rowCount: number): FeatureValues =>
  new (type === 'categorical' ? Int32Array : Float64Array)(rowCount);

/** Whether a column that was read without the model's schema lost something that the feature needs. */
function isMisread(column: Column, { type, categories, spelling }: Feature): boolean {
  if (column.type === 'categorical') return !!column.gapWords?.some((word) => categories?.includes(word));
  const { texts, assumedDecimal } = column.origin ?? {};
  if (type === 'categorical') return texts === null && typeof categories?.[0] === 'string';
  if (assumedDecimal && assumedDecimal !== (spelling?.decimal ?? assumedDecimal)) return true;
  return column.type !== type && (type !== 'date' || !!column.origin) && column.values.some((value) => value);
}

function matchColumn(
  given: GivenColumn,
  feature: Feature,
  read: CellReader,
  options?: MatchOptions,
): FeatureValues {
  if (isColumn(given) && isMisread(given, feature)) {
    throw new CopseError(
      'AMBIGUOUS_DATA',
      `Column ${quote(feature.name)} was not read as in training. Read the file with { schema: model }.`,
      { column: feature.name },
    );
  }
  const cells = !isColumn(given) ? given : given.type === 'categorical' ? given.codes : given.values;
  if (isFloats(cells) && feature.type !== 'categorical' && !feature.spelling?.missing) return cells;
  const values = allocate(feature, cells.length);
  const column = isColumn(given) ? given : undefined;
  const valueOfCode: number[] = [];
  for (let row = 0; row < cells.length; row++) {
    let cell = cells[row];
    if (column?.type === 'categorical') {
      const code = cell as number;
      values[row] = valueOfCode[code + 1] ??= read(column.categories[code], row, options);
      continue;
    }
    if (column && feature.type === 'categorical' && !Number.isNaN(cell)) {
      const text = typeof feature.categories?.[0] === 'string' && column.origin?.texts?.get(cell as number);
      cell = text || (column.type === 'date' ? new Date(cell as number) : cell);
    }
    values[row] = read(cell, row, options);
  }
  return values;
}

/**
 * Lines data up with a model's features, by name. Float columns are passed through without a copy.
 * A target or weight column is matched by passing it as a feature too.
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
  const { names, rowCount, column } = columnSource(data);
  const absent = features.filter(({ name }) => findColumn(names, name) < 0);
  if (absent.length) throw absentError(absent, 'The data');
  const { readers } = matcherOf(features);
  const columns = features.map((feature, index) =>
    matchColumn(column(findColumn(names, feature.name)), feature, readers[index], options),
  );
  return { rowCount, columns };
}
