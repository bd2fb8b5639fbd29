/** Where the three engines differ, and how names and values are written so that they stay what they are. */
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';

export type SqlDialect = 'postgresql' | 'sqlite' | 'duckdb';

export interface Dialect {
  readonly name: SqlDialect;
  readonly title: string;
  readonly double: string;
  readonly greatest: string;
  /** Ends a subquery, so that the planner does not copy its expressions into each place that uses them. */
  readonly fence: string;
  readonly mostColumns: number;
  /** A finite number, spelled so that the engine reads the very same double. */
  finite(value: number): string;
  /** A list of numbers as a text literal, that text as a list, and the list's item at a position from 0. */
  listText(items: readonly string[]): string;
  list(text: string): string;
  item(list: string, position: number): string;
}

const POSTGRESQL: Dialect = {
  name: 'postgresql',
  title: 'PostgreSQL',
  double: 'DOUBLE PRECISION',
  greatest: 'GREATEST',
  fence: ' OFFSET 0',
  mostColumns: 1664,
  finite: (value) => String(value),
  listText: (items) => `'{${items}}'`,
  list: (text) => `CAST(${text} AS DOUBLE PRECISION[])`,
  item: (list, position) => `${list}[${position + 1}]`,
};

const DUCKDB: Dialect = {
  ...POSTGRESQL,
  name: 'duckdb',
  title: 'DuckDB',
  fence: '',
  mostColumns: Number.POSITIVE_INFINITY,
  // Without an exponent a fraction is a DECIMAL, which may round on its way to a double.
  finite: (value) =>
    Math.abs(value) < 2 ** 31 && value % 1 === 0 ? `${value}` : `${value}`.replace(/^[^e]*$/, '$&e0'),
  listText: (items) => `'[${items}]'`,
};

const SQLITE: Dialect = {
  name: 'sqlite',
  title: 'SQLite',
  double: 'REAL',
  greatest: 'max',
  fence: ' LIMIT -1 OFFSET 0',
  mostColumns: 2000,
  // Older versions read the shortest spelling of a long number one bit off, but get eighteen digits right.
  finite: (value) =>
    Number(value.toPrecision(15)) === value && Math.abs(value) < 1e15 ? `${value}` : value.toExponential(17),
  listText: (items) => `'[${items}]'`,
  list: (text) => text,
  item: (list, position) => `json_extract(${list}, '$[${position}]')`,
};

export const DIALECTS = [POSTGRESQL, SQLITE, DUCKDB];

export function dialectOf(name: unknown): Dialect {
  const wanted = String(name)
    .toLowerCase()
    .replace(/^postgres$/, 'postgresql');
  const dialect = DIALECTS.find((known) => known.name === wanted);
  if (dialect) return dialect;
  throw new CopseError('BAD_OPTION', phrase`${setting('dialect')} is 'postgresql', 'sqlite' or 'duckdb'.`);
}

export function sqlNumber(dialect: Dialect, value: number): string {
  if (Number.isFinite(value)) return dialect.finite(value);
  return dialect.name === 'sqlite' ? `${Math.sign(value) * 9}e999` : `CAST('${value}' AS ${dialect.double})`;
}

function quoted(text: string, mark: string): string {
  if (text.includes('\0')) {
    throw new CopseError('UNSUPPORTED', `SQL cannot hold the NUL character in ${JSON.stringify(text)}.`);
  }
  return mark + text.replaceAll(mark, mark + mark) + mark;
}

export const sqlName = (name: string): string => quoted(name, '"');

export function sqlText(dialect: Dialect, text: string): string {
  // PostgreSQL has a setting that makes backslashes escapes. An E'' string reads the same either way.
  const needsEscapes = dialect.name === 'postgresql' && text.includes('\\');
  return needsEscapes ? `E${quoted(text.replaceAll('\\', '\\\\'), "'")}` : quoted(text, "'");
}
