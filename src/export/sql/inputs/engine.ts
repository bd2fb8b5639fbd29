/**
 * How each engine looks at a cell whose type the query does not know. Nothing here may depend on the column's
 * collation or on a setting of the session, and all of it must compile for a column of any type.
 */
import { PLAIN_NUMBER } from '../../../table/cells.js';
import type { Dialect, SqlDialect } from '../dialect.js';

/** Every argument is SQL. */
interface Primitives {
  /** Follows a text that is to be compared byte by byte. */
  readonly bytewise: string;
  /** `body`, in which each name stands for its value. */
  where(values: Readonly<Record<string, string>>, body: string): string;
  holdsNumbers(column: string): string;
  holdsBooleans(column: string): string;
  /** The value in a column that `holdsNumbers`, by the digits that it prints as. */
  printedNumber(column: string): string;
  /** Any cell as text without outer spaces, with a date or a time in ISO 8601. */
  trimmedText(column: string): string;
  /** With each no-break space made a plain one. */
  withPlainSpaces(text: string): string;
  isPlainNumber(text: string): string;
  /** `text` with each character of `from` replaced by the one at its position in `to`. */
  translate(text: string, from: string, to: string): string;
  /** Ends the query with an error that quotes the text. SQL has no way to raise one but to cause one. */
  fail(message: string): string;
}

export interface Engine extends Dialect, Primitives {}

/** What `String.prototype.trim` removes. */
const SPACE_CLASS = String.raw`[\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]`;
const SPACE_CODES =
  '9,10,11,12,13,32,160,5760,8192,8193,8194,8195,8196,8197,8198,8199,8200,8201,8202,8232,8233,8239,8287,12288,65279';
const OUTER_SPACES = `^${SPACE_CLASS}+|${SPACE_CLASS}+$`;

const postgresString = (pattern: string): string => `E'${pattern.replaceAll('\\', '\\\\')}'`;
/** Beside NULL, a domain has the type that it is based on. */
export const postgresType = (column: string): string => `pg_typeof(COALESCE(${column}, NULL))`;

const rowOf = (values: Readonly<Record<string, string>>): string =>
  `SELECT ${Object.entries(values)
    .map(([name, value]) => `${value} AS ${name}`)
    .join(', ')}`;

const POSTGRESQL: Primitives = {
  bytewise: 'COLLATE "C"',
  where: (values, body) => `(SELECT ${body} FROM (${rowOf(values)} OFFSET 0) AS given)`,
  holdsNumbers: (column) =>
    `${postgresType(column)} = ANY (CAST('{float8,int4,int8,numeric,int2,float4}' AS regtype[]))`,
  holdsBooleans: (column) => `${postgresType(column)} = CAST('bool' AS regtype)`,
  printedNumber: (column) => `CAST(CAST(${column} AS TEXT) AS DOUBLE PRECISION)`,
  // A cast to text would follow the session's DateStyle. Escapes, unlike the spaces themselves, suit every encoding.
  trimmedText: (column) =>
    `regexp_replace(to_json(${column}) #>> '{}', ${postgresString(OUTER_SPACES)}, '', 'g') COLLATE "C"`,
  withPlainSpaces: (text) => `regexp_replace(${text}, ${postgresString('\\u00a0')}, ' ', 'g')`,
  isPlainNumber: (text) => `${text} ~* ${postgresString(PLAIN_NUMBER.source)}`,
  translate: (text, from, to) => `translate(${text}, ${from}, ${to})`,
  fail: (message) => `CAST(${message} AS DOUBLE PRECISION)`,
};

const DUCKDB: Primitives = {
  ...POSTGRESQL,
  where: (values, body) =>
    Object.entries(values).reduce((inner, [name, value]) => `[${inner} FOR ${name} IN [${value}]][1]`, body),
  holdsNumbers: (column) => `typeof(${column}) ~ 'DOUBLE|FLOAT|DECIMAL.*[)]|[A-Z]*INT(EGER)?'`,
  holdsBooleans: (column) => `typeof(${column}) = 'BOOLEAN'`,
  trimmedText: (column) =>
    `regexp_replace(CAST(${column} AS TEXT) COLLATE "C", '${OUTER_SPACES.replace(/\\u(\w{4})/g, '\\x{$1}')}', '', 'g')`,
  withPlainSpaces: (text) => `replace(${text}, chr(160), ' ')`,
  isPlainNumber: (text) => `${text} ~ '(?i)${PLAIN_NUMBER.source}'`,
};

const SQLITE: Primitives = {
  bytewise: 'COLLATE BINARY',
  where: (values, body) => `(SELECT ${body} FROM (${rowOf(values)}))`,
  holdsNumbers: (column) => `typeof(${column}) IN ('integer', 'real')`,
  // It stores them as 0 and 1.
  holdsBooleans: () => '',
  printedNumber: (column) => `CAST(${column} AS REAL)`,
  trimmedText: (column) => `trim(${column}, char(${SPACE_CODES}))`,
  withPlainSpaces: (text) => `replace(${text}, char(160), ' ')`,
  // A cast reads as much as it can, while a comparison converts only text that is a number throughout.
  isPlainNumber: (text) => `CAST(${text} AS NUMERIC) = ${text}`,
  // A loop, since older versions cannot parse one `replace` for each letter of an alphabet.
  translate: (text, from, to) =>
    `(WITH RECURSIVE turns(done, result) AS (SELECT 0, ${text} UNION ALL ` +
    `SELECT done + 1, replace(result, substr(${from}, done + 1, 1), substr(${to}, done + 1, 1)) ` +
    `FROM turns WHERE done < length(${from})) SELECT result FROM turns WHERE done = length(${from}))`,
  fail: (message) => `json_extract('0', ${message})`,
};

const PRIMITIVES: Readonly<Record<SqlDialect, Primitives>> = {
  postgresql: POSTGRESQL,
  duckdb: DUCKDB,
  sqlite: SQLITE,
};

export const engineOf = (dialect: Dialect): Engine => ({ ...dialect, ...PRIMITIVES[dialect.name] });

/** A condition, which is empty or false where the reading does not apply, and the value if it holds. */
export type Reading = readonly [condition: string | false, value: string];

export function firstOf(readings: readonly Reading[], otherwise: string): string {
  const cases = readings.flatMap(([condition, result]) =>
    condition ? `WHEN ${condition} THEN ${result}` : [],
  );
  return `CASE ${cases.join(' ')} ELSE ${otherwise} END`;
}
