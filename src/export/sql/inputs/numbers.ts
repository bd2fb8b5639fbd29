/** A numeric or a date feature's column as a double. Text that SQL cannot read as the library does fails the query. */

import { parseNumber } from '../../../table/cells.js';
import type { Feature } from '../../../table/column.js';
import { namedMissing } from '../../../table/match/match-cell.js';
import { sqlNumber, sqlText } from '../dialect.js';
import { isoDate, storedDateReadings } from './dates.js';
import { type Engine, firstOf, postgresType, type Reading } from './engine.js';
import { isMissing, missingWords } from './missing.js';

/** Fewer digits are more likely a year, or a day written as 20240105, than milliseconds. */
const FEWEST_EPOCH_DIGITS = 9;

/** A 32-bit 0.1 is stored as 0.100000001. It is read as it prints, unless the trees were grown on such floats. */
function storedNumber(engine: Engine, column: string, hasFloatThresholds: boolean): string {
  const stored = `CAST(${column} AS ${engine.double})`;
  if (engine.name === 'sqlite') return stored;
  // DuckDB's own cast of a wide DECIMAL may round twice.
  if (engine.name === 'duckdb') {
    const exact = hasFloatThresholds ? "'DOUBLE', 'FLOAT'" : "'DOUBLE'";
    return firstOf(
      [[`typeof(${column}) IN (${exact}, 'INTEGER', 'BIGINT')`, stored]],
      engine.printedNumber(column),
    );
  }
  if (hasFloatThresholds) return stored;
  // Under extra_float_digits = 0, some floats print too few digits to stand for them.
  const printsWhole = `${postgresType(column)} = CAST('float4' AS regtype) AND CAST(CAST(${column} AS TEXT) AS REAL) = ${stored}`;
  return firstOf([[printsWhole, engine.printedNumber(column)]], stored);
}

/** The readings of the text `cell` as a number. `refusal` fails the query. */
function numberReadings(engine: Engine, { spelling }: Feature, refusal: string): Reading[] {
  const hasCommas = spelling?.decimal === ',';
  const plain = hasCommas ? "replace(cell, ',', '.')" : 'cell';
  return [
    // Beside decimal commas, 1.200 may be 1200.
    [hasCommas && "cell LIKE '%.___'", refusal],
    [engine.isPlainNumber(plain), `CAST(${plain} AS ${engine.double})`],
    ["lower(cell) IN ('inf', '+inf', 'infinity', '+infinity')", sqlNumber(engine, Infinity)],
    ["lower(cell) IN ('-inf', '-infinity')", sqlNumber(engine, -Infinity)],
  ];
}

function dateReadings(engine: Engine): Reading[] {
  return [
    [
      `${engine.isPlainNumber('cell')} AND length(cell) >= ${FEWEST_EPOCH_DIGITS}`,
      `CAST(cell AS ${engine.double})`,
    ],
    ["cell = 'infinity'", sqlNumber(engine, Infinity)],
    ["cell = '-infinity'", sqlNumber(engine, -Infinity)],
  ];
}

function withoutUnit(engine: Engine, text: string, { spelling }: Feature): string {
  const readings = (spelling?.units ?? []).map((unit): Reading => {
    const numberLength = `length(${text}) - ${[...unit].length}`;
    return [
      `substr(${text}, ${numberLength} + 1) = ${sqlText(engine, unit)}`,
      `rtrim(substr(${text}, 1, ${numberLength}))`,
    ];
  });
  return readings.length > 0 ? firstOf(readings, text) : text;
}

function fromText(engine: Engine, feature: Feature, column: string): string {
  const isDate = feature.type === 'date';
  const problem = `Column ${feature.name} has text that is not ${isDate ? 'an ISO date' : 'a plain number'}: `;
  const refusal = engine.fail(`${sqlText(engine, problem)} || cell`);
  // Only DuckDB's `lower` goes beyond ASCII.
  const lower = (word: string) =>
    word.replace(engine.name === 'duckdb' ? /.+/g : /[A-Z]+/g, (part) => part.toLowerCase());
  const words = [...new Set(missingWords(feature).map(lower))].map((word) => sqlText(engine, word));
  const readings = isDate ? dateReadings(engine) : numberReadings(engine, feature, refusal);
  const body = firstOf(
    [[`lower(cell) IN (${words.join(', ')})`, 'NULL'], ...readings],
    isDate ? isoDate(engine, refusal) : refusal,
  );
  return engine.where({ cell: withoutUnit(engine, engine.trimmedText(column), feature) }, body);
}

export function numberInput(
  engine: Engine,
  feature: Feature,
  column: string,
  hasFloatThresholds: boolean,
): string {
  const stored: Reading[] =
    feature.type === 'date'
      ? [[engine.holdsNumbers(column), engine.printedNumber(column)], ...storedDateReadings(engine, column)]
      : [
          [engine.holdsNumbers(column), storedNumber(engine, column, hasFloatThresholds)],
          [engine.name === 'duckdb' && engine.holdsBooleans(column), `CAST(${column} AS ${engine.double})`],
        ];
  const value = firstOf([[`${column} IS NULL`, 'NULL'], ...stored], fromText(engine, feature, column));
  const declared = namedMissing(feature.spelling).map((word) => parseNumber(word));
  const missing = declared.filter((number) => !Number.isNaN(number) && isMissing(feature, number));
  // SQLite stores NaN as NULL.
  if (engine.name !== 'sqlite') missing.push(Number.NaN);
  return missing.reduce((inner, number) => `NULLIF(${inner}, ${sqlNumber(engine, number)})`, value);
}
