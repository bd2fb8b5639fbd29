/** Thresholds as people read them: short, and never on the wrong side of a value. */
import type { ColumnType } from '../../table/column.js';
import { formatDate } from '../../table/format-date.js';

/** A threshold is written whole up to this many digits, which covers the midpoints of measured values. */
const WHOLE_DIGITS = 12;
const CUT_DIGITS = 6;

interface Bound {
  readonly text: string;
  /** The number written is just above the threshold, so that "at most" has to read "below". */
  readonly isAbove: boolean;
}

export interface BoundOptions {
  /** Values shown beside the threshold, such as a row's: enough digits are kept to tell them from it. */
  readonly near?: readonly number[];
  /** Never cut digits off. */
  readonly exact?: boolean;
}

/** The first digits and an ellipsis. Cutting, unlike rounding, writes no digit that the number lacks. */
function cut(value: number, digits: number): string {
  const [mantissa, exponent] = String(value).split('e');
  const start = mantissa.search(/[1-9]/);
  const point = mantissa.indexOf('.');
  const end = Math.max(point + 2, start + digits + Number(point > start));
  if (point < 0 || end >= mantissa.length) return String(value);
  return `${mantissa.slice(0, end)}…${exponent ? `e${exponent}` : ''}`;
}

export function numberBound(threshold: number, { near = [], exact }: BoundOptions = {}): Bound {
  const others = near.filter((value) => value !== threshold);
  // A midpoint such as (0.1 + 0.2) / 2 misses the short number that it stands for by a rounding error.
  const short = Number(threshold.toPrecision(WHOLE_DIGITS));
  const noise = 2 * Number.EPSILON * Math.abs(threshold);
  const isNoise = (value: number): boolean => Math.abs(value - threshold) <= noise;
  if (isNoise(short) && !others.some((value) => value !== short && isNoise(value))) {
    return { text: String(short), isAbove: short > threshold };
  }
  let digits = exact ? Number.POSITIVE_INFINITY : CUT_DIGITS;
  const isAlike = (value: number): boolean =>
    cut(value, digits).replace('…', '') === cut(threshold, digits).replace('…', '');
  while (digits < 17 && others.some(isAlike)) digits++;
  return { text: cut(threshold, digits), isAbove: false };
}

/** In UTC, to the day or the minute where the rest is zero. */
export function dateBound(threshold: number): Bound {
  const text = formatDate(Math.floor(threshold)).replace('T', ' ');
  return { text: text.replace(/(:00)?Z$/, ''), isAbove: false };
}

/** A feature's value as people write it: a date as a date, and a number without its rounding noise. */
export function valueText(type: ColumnType | undefined, value: number): string {
  return type === 'date' ? dateBound(value).text : String(Number(value.toPrecision(WHOLE_DIGITS)));
}
