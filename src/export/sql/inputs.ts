/** Reads a database column as the model reads a cell: a double or a category's code, or NULL for a gap. */
import { foldCategory, GAP, parseNumber } from '../../table/cells.js';
import type { Feature, Label } from '../../table/column.js';
import { UNSEEN_CODE } from '../steps.js';
import { type Dialect, sqlName, sqlNumber, sqlText } from './dialect.js';

const JULIAN_DAY_OF_1970 = 2440587.5;

/** The words that `GAP` matches: SQLite has no regular expressions. */
function gapWords(): string[] {
  const patterns = GAP.source.slice('^('.length, -')$'.length).split('|');
  return patterns.flatMap((pattern) => {
    const word = (optional: string) => pattern.replace(/^(#)\?/, optional).replace(/\\(.)/g, '$1');
    return [word('$1'), word('')];
  });
}

const declaredGaps = ({ spelling }: Feature) => spelling?.missing as readonly string[] | undefined;

/** SQLite lets any column hold text, and would cast 'NA' to 0 and '1,200' to 1. */
function sqliteNumber(dialect: Dialect, feature: Feature, column: string): string {
  const isDate = feature.type === 'date';
  const cases = [`WHEN CAST(${column} AS NUMERIC) = ${column} THEN CAST(${column} AS REAL)`];
  if (isDate) {
    const milliseconds = `round((julianday(${column}) - ${JULIAN_DAY_OF_1970}) * 86400000)`;
    cases.push(`WHEN julianday(${column}) IS NOT NULL THEN ${milliseconds}`);
  } else cases.push(`WHEN ${column} LIKE 'inf%' THEN 9e999 WHEN ${column} LIKE '-inf%' THEN -9e999`);
  // A query has no way to raise an error but to cause one, and a bad JSON path is quoted in the message.
  const problem = sqlText(
    dialect,
    `Column ${feature.name} has text that is not ${isDate ? 'an ISO date' : 'a number'}: `,
  );
  cases.push(`WHEN ${column} GLOB '*[0-9]*' THEN json_extract('0', ${problem} || ${column})`);
  return `CASE ${cases.join(' ')} END`;
}

/** Through text, so that dates, timestamps, ISO text and milliseconds all work, in any session time zone. */
function epochMilliseconds({ double }: Dialect, column: string): string {
  const text = `NULLIF(CAST(${column} AS TEXT), '')`;
  const through = (type: string) => `round(EXTRACT(EPOCH FROM CAST(${text} AS ${type})) * 1000)`;
  return [
    `CASE WHEN ${text} ~ '^-?[0-9.]+(e[+-]?[0-9]+)?$' THEN CAST(${text} AS ${double})`,
    `WHEN ${text} ~ '^.*:.*[Z+-].*$' THEN ${through('TIMESTAMPTZ')}`,
    `ELSE ${through('TIMESTAMP')} END`,
  ].join(' ');
}

function numberInput(dialect: Dialect, feature: Feature, column: string): string {
  const gaps = (declaredGaps(feature) ?? []).map((gap) => parseNumber(gap)).filter(Number.isFinite);
  const source = feature.type === 'date' ? epochMilliseconds(dialect, column) : column;
  const value =
    dialect.name === 'sqlite'
      ? sqliteNumber(dialect, feature, column)
      : `NULLIF(CAST(${source} AS ${dialect.double}), ${sqlNumber(dialect, Number.NaN)})`;
  return gaps.reduce((inner, gap) => `NULLIF(${inner}, ${sqlNumber(dialect, gap)})`, value);
}

/** The texts that a category's cell is cast to: a whole number may come from a column of doubles. */
function spellings(label: Label): string[] {
  return Number.isInteger(label) ? [`${label}`, `${label}.0`] : [`${label}`];
}

/** SQLite stores true as 1, and DuckDB's CSV reader turns a column of yes and no into booleans. */
function booleanCases({ name }: Dialect, column: string, folded: readonly string[]): string[] {
  if (name === 'postgresql') return [];
  const type = name === 'sqlite' ? 'integer' : 'BOOLEAN';
  const words =
    name === 'sqlite'
      ? [['false'], ['true']]
      : [
          ['false', 'no', 'f', 'F'],
          ['true', 'yes', 't', 'T'],
        ];
  return words.flatMap((meaning, truth) => {
    const code = folded.indexOf(meaning.find((word) => folded.includes(word)) as string);
    const stored = name === 'sqlite' ? truth : truth === 1;
    return code < 0
      ? []
      : `WHEN typeof(${column}) = '${type}' AND CAST(${column} AS TEXT) = '${stored}' THEN ${code}`;
  });
}

/** As `foldCategory`, but for Unicode's forms: in lower case, and without a final period. */
function foldedText(text: string): string {
  const lower = `lower(trim(${text}))`;
  return `substr(${lower}, 1, length(${lower}) - CAST(${lower} LIKE '%__.' AS INTEGER))`;
}

/** Tries what `cellMatcher` tries, in its order: the exact text, the words for a gap, then any case. */
function categoryInput(dialect: Dialect, feature: Feature, column: string): string {
  const { categories = [] } = feature;
  const text = `CAST(${column} AS TEXT)`;
  const lookUp = (subject: string, codes: Map<string, number | string>, otherwise: string): string => {
    const cases = Array.from(codes, ([key, code]) => ` WHEN ${sqlText(dialect, key)} THEN ${code}`);
    return codes.size > 0 ? `CASE ${subject}${cases.join('')} ELSE ${otherwise} END` : otherwise;
  };
  const exact = categories.flatMap((label, code) => spellings(label).map((key) => [key, code] as const));
  const gaps = ['', ...(declaredGaps(feature) ?? gapWords())].map((word) => [word, 'NULL'] as const);
  const folded = categories.map((label) => foldCategory(`${label}`));
  const loose = folded.map((key, code) => [key, code] as const).filter(([key]) => key.length > 1);
  const padded = exact.filter(([key]) => key !== key.trim());

  let code = lookUp(foldedText(text), new Map(loose), `${UNSEEN_CODE}`);
  code = lookUp(`trim(${text})`, new Map<string, number | string>([...gaps, ...exact]), code);
  code = lookUp(text, new Map(padded), code);
  const cases = [`WHEN ${column} IS NULL THEN NULL`, ...booleanCases(dialect, column, folded)];
  return `CASE ${cases.join(' ')} ELSE ${code} END`;
}

/** `table` is an alias. SQLite would read a quoted name without one as text, if no column had that name. */
export function sqlInput(dialect: Dialect, feature: Feature, table: string): string {
  const column = `${table}.${sqlName(feature.name)}`;
  return (feature.type === 'categorical' ? categoryInput : numberInput)(dialect, feature, column);
}
