/**
 * ISO 8601 text as epoch milliseconds. The engines differ in the zones that they take, and guess at other
 * spellings by the session's settings, so they are given only a checked day and time without a zone.
 */

import { type Operate, partByArithmetic } from '../../../features/arithmetic.js';
import { CALENDAR_END } from '../../../features/choose.js';
import type { CalendarPart } from '../../../features/parts.js';
import { type Engine, firstOf, type Reading } from './engine.js';

const JULIAN_DAY_OF_1970 = 2440587.5;

/** PostgreSQL prints the offsets of old dates with seconds. */
const ISO_DATE =
  '^[0-9]{4}-[0-9]{2}(-[0-9]{2}([T ][0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)? ?(Z|UTC|GMT)?([-+][0-9]{2}(:?[0-9]{2}){0,2})?)?)?$';

/** What follows the day and the time in `iso`. The first 16 characters reach to the minutes. */
const ZONE = "ltrim(substr(iso, 17), ':.0123456789')";
/** A month alone is its first day. */
const MOMENT = `CASE length(iso) WHEN 7 THEN iso || '-01' ELSE substr(iso, 1, length(iso) - length(${ZONE})) END`;
/** The offset from UTC: a sign and two, four or six digits, or nothing. */
const SHIFT = `replace(ltrim(${ZONE}, ' ZUTCGM'), ':', '')`;

const shiftField = (from: number): string => `CAST(substr(shift || '0000000', ${from}, 2) AS INTEGER)`;
const SHIFT_SIGN = "CASE substr(shift, 1, 1) WHEN '-' THEN -1 ELSE 1 END";
const SHIFT_MILLISECONDS = `${SHIFT_SIGN} * 1000 * (3600 * ${shiftField(2)} + 60 * ${shiftField(4)} + ${shiftField(6)})`;

/** SQLite has no regular expressions, and takes 30 February for a day in March. */
const IS_SQLITE_DATE = [
  "moment GLOB '[0-9]*[0-9]' AND julianday(moment) IS NOT NULL",
  "date(substr(moment, 1, 10), '+0 days') = substr(moment, 1, 10)",
  "(shift = '' OR length(shift) IN (3, 5, 7) AND rtrim(shift, '0123456789') IN ('+', '-'))",
].join(' AND ');

/** DuckDB prints an old date's offset without its seconds, so there a column of instants is not read as text. */
export function storedDateReadings({ name }: Engine, column: string): Reading[] {
  if (name !== 'duckdb') return [];
  const reading = (types: string, common: string): Reading => [
    `typeof(${column}) IN (${types}) AND isfinite(TRY_CAST(${column} AS ${common}))`,
    `round(epoch_us(CAST(${column} AS ${common})) / 1000)`,
  ];
  return [reading("'TIMESTAMP WITH TIME ZONE'", 'TIMESTAMPTZ'), reading("'DATE', 'TIMESTAMP'", 'TIMESTAMP')];
}

/** Reads the text `cell`. `refusal` fails the query. */
export function isoDate(engine: Engine, refusal: string): string {
  const [isDate, milliseconds] =
    engine.name === 'sqlite'
      ? [IS_SQLITE_DATE, `(julianday(moment) - ${JULIAN_DAY_OF_1970}) * 86400000`]
      : [`iso ~ '${ISO_DATE}'`, 'EXTRACT(EPOCH FROM CAST(moment AS TIMESTAMP)) * 1000'];
  const instant = firstOf([[isDate, `round(${milliseconds}) - ${SHIFT_MILLISECONDS}`]], refusal);
  return engine.where(
    { iso: "replace(upper(cell), '/', '-')" },
    engine.where({ moment: MOMENT, shift: SHIFT }, instant),
  );
}

/** A part of the epoch milliseconds in `date`. The engines' own calendars differ in their ranges and their zones. */
export function datePart({ name, double }: Engine, date: string, part: CalendarPart): string {
  const operate: Operate<string> = (left, operator, right) =>
    `(${left} ${operator === '/' && name === 'duckdb' ? '//' : operator} ${right})`;
  // SQLite's cast cuts the fraction off, and the others round it.
  const epoch = `CAST(${name === 'sqlite' ? date : `trunc(${date})`} AS BIGINT)`;
  return `CASE WHEN abs(${date}) <= ${CALENDAR_END} THEN CAST(${partByArithmetic(operate, epoch, part)} AS ${double}) END`;
}
