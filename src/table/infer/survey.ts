import { type DecimalMark, NUMERIC_GAP, parseNumber, UNIT } from '../cells.js';
import type { Label } from '../column.js';
import { type DateOrder, parseDate } from './parse-date.js';

/** What a column's distinct cells could be. Counts are of rows; gaps are not counted. */
export interface Survey {
  filled: number;
  numbers: number;
  dates: number;
  distinctNumbers: number;
  /** Distinct cells that are neither numbers nor dates. */
  distinctWords: number;
  /** One of them that is not a number with a mark. */
  word?: string;
  /** Rows that are numbers only with that decimal mark. */
  onlyWith: Record<DecimalMark, number>;
  /** A cell, such as `1,234`, whose value depends on the decimal mark. */
  twoWayNumber?: string;
  /** Some number has a comma in it. */
  hasComma?: boolean;
  /** Distinct words that are a number with a mark or a unit, such as `<5` and `12 kg`, and those marks. */
  markedNumbers: number;
  marks: Set<string>;
  /** A cell such as `007`. */
  code?: string;
  /** For each currency or percent sign, and for '' (none), a cell that has it. */
  units: Map<string, string>;
  /** Among the dates that need an order, the rows that fit each. */
  fitting: Record<DateOrder, number>;
  /** A cell, such as `03/04/2024`, that is two different dates. */
  twoWayDate?: string;
}

export const DATE_ORDERS: readonly DateOrder[] = ['dmy', 'mdy', 'ymd'];

/** Nothing longer is a number or a date, so long text is spared the patterns. */
const LONGEST_VALUE = 400;
const MARKED_NUMBER = /^([<>≤≥~≈]?)=? ?[-+]?\d[\d.,]* ?([^\d.,]{0,12})$/;
const MOST_MARKS = 3;
/** Up to this many distinct words among values may be ways to write a gap. */
export const MOST_PLACEHOLDERS = 3;
/** Up to this many distinct values may be a scale, such as 1, 2, 3+. */
const LONGEST_SCALE = 12;
/** This many more distinct words than values make a column text, whatever follows. */
const ENOUGH_WORDS = 1000;
const HAS_VALUE = /\d|inf/i;
/** Days that every month has, since engines differ on those that it lacks. */
const SURE_ISO_DATE = /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])([T ]([01]\d|2[0-3]):[0-5]\d:[0-5]\dZ?)?$/;
const INTEGER = /^-?(0|[1-9]\d*)$/;
const VERSION_OR_MONTH = /^(\d\.\d+|\d\d\.\d)\.\d\d$|^\d{4}-\d\d$/;

/** A short cut for the commonest dates, on which engines agree. NaN leaves the cell to `parseDate`. */
export function isoDate(text: string): number {
  if (!SURE_ISO_DATE.test(text)) return NaN;
  return Date.parse(text.length === 10 ? text : `${text.slice(0, 10)}T${text.slice(11, 19)}Z`);
}

function surveyNumber(survey: Survey, text: string, rows: number): boolean {
  if (INTEGER.test(text)) {
    if (text !== '0') survey.units.set('', text);
    return true;
  }
  const withPoint = parseNumber(text, '.');
  const withComma = parseNumber(text, ',');
  if (Number.isNaN(withPoint) && Number.isNaN(withComma)) return false;
  if (Number.isNaN(withComma)) survey.onlyWith['.'] += rows;
  else if (Number.isNaN(withPoint)) survey.onlyWith[','] += rows;
  else if (withPoint !== withComma) survey.twoWayNumber ??= text;
  survey.hasComma ||= text.includes(',');
  if (/^0\d/.test(text)) survey.code ??= text;
  survey.units.set(UNIT.exec(text)?.[1] ?? '', text);
  return true;
}

function surveyDate(survey: Survey, text: string, rows: number): boolean {
  if (!Number.isNaN(parseDate(text))) return true;
  if (VERSION_OR_MONTH.test(text)) return false;
  const readings = new Set<number>();
  for (const order of DATE_ORDERS) {
    // With slashes or points, a two-digit year comes first too rarely to make every such date ambiguous.
    const date = order === 'ymd' && !/^\d+-/.test(text) ? NaN : parseDate(text, order);
    if (Number.isNaN(date)) continue;
    survey.fitting[order] += rows;
    readings.add(date);
  }
  if (readings.size > 1) survey.twoWayDate ??= text;
  return readings.size > 0;
}

export const emptySurvey = (): Survey => ({
  filled: 0,
  numbers: 0,
  dates: 0,
  distinctNumbers: 0,
  distinctWords: 0,
  markedNumbers: 0,
  marks: new Set(),
  onlyWith: { '.': 0, ',': 0 },
  units: new Map(),
  fitting: { dmy: 0, mdy: 0, ymd: 0 },
});

function surveyWord(survey: Survey, text: string | undefined): void {
  survey.distinctWords++;
  const marked = text && survey.marks.size <= MOST_MARKS && MARKED_NUMBER.exec(text);
  if (!marked) {
    survey.word ??= text;
    return;
  }
  survey.markedNumbers++;
  survey.marks.add(marked[1] + marked[2]);
}

/**
 * `cells` are trimmed, with null for a gap, and `counts` has the number of rows of each. With `mayBeText`,
 * it stops once the column is plainly text.
 */
export function surveyCells(
  cells: readonly (Label | null)[],
  counts: Int32Array,
  mayBeText: boolean,
): Survey {
  const survey = emptySurvey();
  for (let code = 0; code < cells.length; code++) {
    const [cell, rows] = [cells[code], counts[code]];
    const text = typeof cell === 'string' && cell.length <= LONGEST_VALUE ? cell : undefined;
    if (cell === null || (text !== undefined && NUMERIC_GAP.test(text))) continue;
    survey.filled += rows;
    const hasValue = text !== undefined && HAS_VALUE.test(text);
    if (hasValue && isoDate(text)) survey.dates += rows;
    else if (typeof cell === 'number' || (hasValue && surveyNumber(survey, text, rows))) {
      survey.numbers += rows;
      survey.distinctNumbers++;
    } else if (hasValue && surveyDate(survey, text, rows)) survey.dates += rows;
    else surveyWord(survey, text);
    if (mayBeText && survey.distinctWords > ENOUGH_WORDS + survey.numbers + survey.dates) break;
  }
  return survey;
}

/**
 * The type that a person would see in the column. A few words among numbers or dates leave it numeric or
 * date, so that they are reported as mistakes; many, or a scale such as 1, 2, 3+, make it text.
 */
export function likelyType(survey: Survey): 'numeric' | 'date' | 'categorical' {
  const { filled, numbers, dates, distinctNumbers, distinctWords } = survey;
  const type = dates > numbers ? 'date' : 'numeric';
  const values = Math.max(numbers, dates);
  const words = filled - values;
  if (type === 'numeric' && survey.code) return 'categorical';
  const areMeasures = survey.markedNumbers === distinctWords && survey.marks.size <= MOST_MARKS;
  if (areMeasures && dates === 0 && distinctNumbers + distinctWords > 2 * LONGEST_SCALE) return 'numeric';
  if (values === 0) return 'categorical';
  if (words === 0) return type;
  const isScale =
    type === 'numeric' &&
    distinctNumbers <= LONGEST_SCALE &&
    words >= Math.max(3 * distinctWords, filled / 50);
  if (isScale) return 'categorical';
  const fewWords = words <= filled / 10 || (words === 1 && values >= 3) || (words === 2 && values >= 8);
  const placeholders = distinctWords <= MOST_PLACEHOLDERS && (type === 'date' ? dates : distinctNumbers) > 20;
  return fewWords || placeholders ? type : 'categorical';
}
