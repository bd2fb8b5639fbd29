/** What a column's distinct cells could be, and the type that a person would see in them. */
import { quote } from '../../core/words.js';
import { NUMERIC_GAP, parseNumber, SIGN, withoutUnit } from '../cells.js';
import type { ColumnType, DateOrder, DecimalMark, Label } from '../column.js';
import type { ColumnPlan } from './column-plan.js';
import { parseDate } from './parse-date.js';
import { findMeasures, type Measures, spellingsOf } from './units.js';

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;

/** Counts are of rows, unless they are called distinct. Missing values are not counted. */
export interface Survey {
  filled: number;
  numbers: number;
  dates: number;
  distinctNumbers: number;
  /** Distinct cells that are neither numbers nor dates. Bounds, such as `<5` and `>90`, count as one. */
  distinctWords: number;
  word?: string;
  /** Why the numbers name things instead of measuring them, if they do. */
  codeReason?: string;
  /** Rows that are numbers only with that decimal mark. */
  onlyWith: Record<DecimalMark, number>;
  /** A cell, such as `1,234`, whose value depends on the decimal mark. */
  twoWayNumber?: string;
  /** Some number has a comma in it. */
  hasComma?: boolean;
  /** Some whole number is too long for a double to hold exactly. */
  hasLongInteger?: boolean;
  /** For each currency or percent sign, and for '' (none), a cell that has it. */
  signs: Map<string, string>;
  /** The spellings of the column's one unit, without which its cells were surveyed. */
  units?: readonly string[];
  mixedMeasures?: Measures;
  /** Among the dates that need an order, the rows that fit each. */
  fitting: Record<(typeof DATE_ORDERS)[number], number>;
  /** Those dates. */
  unorderedDates: string[];
  /** One, such as `03/04/2024`, that is two different dates. */
  twoWayDate?: string;
}

/** Nothing longer is a number or a date, so long text is spared the patterns. */
const LONGEST_VALUE = 400;
/** Up to this many distinct words among values may be ways to write a missing value. */
export const MOST_PLACEHOLDERS = 3;
/** Up to this many distinct values may be a scale, such as 1, 2, 3+. */
const LONGEST_SCALE = 12;
/** Up to this many distinct numbers serve a tree as well when they are categories. */
const MOST_LABELS = 24;
/** This many more distinct words than values make a column text, whatever follows. */
const ENOUGH_WORDS = 1000;
const HAS_VALUE = /\d|inf/i;
/** Days that every month has, since engines differ on those that it lacks. */
const SURE_ISO_DATE = /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])([T ]([01]\d|2[0-3]):[0-5]\d:[0-5]\dZ?)?$/;
const INTEGER = /^-?(0|[1-9]\d*)$/;
const VERSION_OR_MONTH = /^(\d\.\d+|\d\d\.\d)\.\d\d$|^\d{4}-\d\d$/;
const BOUND = /^[<>≤≥~≈]=? ?[-+]?\.?\d/;
const LETTERED_CODE = /^[A-Z]{1,3}-?\d[\dA-Z.]*$/;
const TRIPLES = /^\d{3}(,\d{3})*$/;

/** A short cut for the commonest dates, on which engines agree. NaN leaves the cell to `parseDate`. */
export function isoDate(text: string, order?: DateOrder): number {
  if (order === 'ydm' || !SURE_ISO_DATE.test(text)) return NaN;
  return Date.parse(text.length === 10 ? text : `${text.slice(0, 10)}T${text.slice(11, 19)}Z`);
}

function surveyNumber(survey: Survey, text: string, rows: number): boolean {
  if (INTEGER.test(text)) {
    if (text !== '0') survey.signs.set('', text);
    survey.hasLongInteger ||= !Number.isSafeInteger(+text);
    return true;
  }
  const withPoint = parseNumber(text, '.');
  const withComma = parseNumber(text, ',');
  if (Number.isNaN(withPoint) && Number.isNaN(withComma)) return false;
  if (Number.isNaN(withComma)) survey.onlyWith['.'] += rows;
  else if (Number.isNaN(withPoint)) survey.onlyWith[','] += rows;
  else if (withPoint !== withComma) survey.twoWayNumber ??= text;
  survey.hasComma ||= text.includes(',');
  if (/^0\d/.test(text)) survey.codeReason ??= `${quote(text)} has a leading zero`;
  survey.signs.set(SIGN.exec(text)?.[1] ?? '', text);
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
  if (readings.size > 0) survey.unorderedDates.push(text);
  return readings.size > 0;
}

export const emptySurvey = (): Survey => ({
  filled: 0,
  numbers: 0,
  dates: 0,
  distinctNumbers: 0,
  distinctWords: 0,
  onlyWith: { '.': 0, ',': 0 },
  signs: new Map(),
  fitting: { dmy: 0, mdy: 0, ymd: 0 },
  unorderedDates: [],
});

/** `412,724` could be an amount, but amounts of many sizes would not all start with three digits. */
function listReason(texts: readonly string[]): string | undefined {
  if (!texts.every((text) => TRIPLES.test(text))) return undefined;
  const longest = texts.reduce((a, b) => (b.length > a.length ? b : a));
  const lengths = new Set(texts.map(({ length }) => length));
  const isList = longest.split(',').length > 5 || (lengths.size > 2 && texts.length > LONGEST_SCALE);
  return isList ? `${quote(longest)} is a list` : undefined;
}

/** With `mayBeText`, it stops once the column is plainly text. */
function tally(cells: readonly (Label | null)[], counts: Int32Array, mayBeText: boolean): Survey {
  const survey = emptySurvey();
  const numberTexts: string[] = [];
  const codes: string[] = [];
  let [codeRows, bounds] = [0, 0];
  for (let code = 0; code < cells.length; code++) {
    const [cell, rows] = [cells[code], counts[code]];
    const text = typeof cell === 'string' && cell.length <= LONGEST_VALUE ? cell : undefined;
    if (cell === null || (text !== undefined && NUMERIC_GAP.test(text))) continue;
    survey.filled += rows;
    const hasValue = text !== undefined && HAS_VALUE.test(text);
    if (hasValue && isoDate(text)) survey.dates += rows;
    else if (typeof cell === 'number' || (hasValue && surveyNumber(survey, text, rows))) {
      survey.numbers += rows;
      survey.distinctNumbers = numberTexts.push(text ?? '');
    } else if (hasValue && surveyDate(survey, text, rows)) survey.dates += rows;
    else {
      survey.word ??= text;
      if (!(hasValue && BOUND.test(text) && bounds++)) survey.distinctWords++;
      if (hasValue && LETTERED_CODE.test(text) && codes.push(text)) codeRows += rows;
    }
    if (mayBeText && survey.distinctWords > ENOUGH_WORDS + survey.numbers + survey.dates) break;
  }
  // One rare code among many numbers is more likely a slip.
  if (codes.length > MOST_PLACEHOLDERS || codeRows > survey.filled / 100)
    survey.codeReason ??= `${quote(codes[0])} is a code`;
  if (survey.hasComma) survey.codeReason ??= listReason(numberTexts);
  return survey;
}

/** `cells` are trimmed, with null for a missing value, and `counts` has the number of rows of each. */
export function surveyCells(cells: readonly (Label | null)[], counts: Int32Array, plan: ColumnPlan): Survey {
  const { type, feature } = plan;
  const measures = feature || type === 'date' ? undefined : findMeasures(cells);
  const isMixed = measures && measures.uses.length > 1;
  const units = measures && !isMixed ? spellingsOf(measures.uses[0]) : feature?.spelling?.units;
  if (units) {
    const bare = cells.map((cell) => (typeof cell === 'string' ? withoutUnit(cell, units) : cell));
    const survey = { ...tally(bare, counts, !type), units };
    // "1 day", "2 days" and "never" are a scale.
    if (type || survey.distinctWords === 0 || survey.distinctNumbers > MOST_LABELS) return survey;
    return { ...tally(cells, counts, true), word: survey.word, units };
  }
  return { ...tally(cells, counts, !type), ...(isMixed && { mixedMeasures: measures }) };
}

/** Measures in a few units, as opposed to labels such as "1.6 TDI" and "2.0 TSI", which repeat. */
const areAmounts = ({ uses, count, hasDecimals }: Measures, rowCount: number): boolean =>
  uses.length <= 3 && count > (hasDecimals ? Math.min(MOST_LABELS, rowCount / 2) : 4 * MOST_LABELS);

/**
 * The type that a person would see in the column. A few words among numbers or dates leave it numeric or
 * date, so that they are reported as mistakes; many, or a scale such as 1, 2, 3+, make it text.
 */
export function likelyType(survey: Survey, { type: given, isText }: ColumnPlan): ColumnType {
  if (given) return given;
  const { filled, numbers, dates, distinctNumbers, distinctWords, mixedMeasures } = survey;
  const type = dates > numbers ? 'date' : 'numeric';
  const values = Math.max(numbers, dates);
  const words = filled - values;
  if (isText && (words > 0 || (type === 'numeric' && distinctNumbers <= MOST_LABELS && !survey.units)))
    return 'categorical';
  if (type === 'numeric' && survey.codeReason) return 'categorical';
  if (mixedMeasures && dates === 0) return areAmounts(mixedMeasures, filled) ? 'numeric' : 'categorical';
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
