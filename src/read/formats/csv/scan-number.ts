import { MOST_DECIMALS, SCIENTIFIC } from '../../../table/build/number-cells.js';

const PLUS = 0x2b;
const MINUS = 0x2d;
const ZERO = 0x30;
const LOWER_E = 0x65;
/** The powers that a double holds exactly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** While the digits so far are below this, one more still fits a double exactly. */
const ROOM_FOR_A_DIGIT = 1e14;
const SPLITTER = 2 ** 27 + 1;

/** What rounding lost from `a * b`, exactly (Dekker). */
function productError(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** `(head * scale + tail) / divisor` in twice a double's precision; NaN if too near a tie to round. */
function longQuotient(head: number, scale: number, tail: number, divisor: number): number {
  const product = head * scale;
  const quotient = product / divisor;
  const remainder = product - quotient * divisor - productError(quotient, divisor);
  const correction = (remainder + (productError(head, scale) + tail)) / divisor;
  const margin = quotient * 1e-25;
  const rounded = quotient + (correction + margin);
  return rounded === quotient + (correction - margin) ? rounded : NaN;
}

/** The digits `head` and then `tail`, with `decimals` of them after the point; NaN where that is not exact. */
function scientificValue(head: number, tail: number, tailDigits: number, decimals: number): number {
  if (!(Math.abs(decimals) < POWERS_OF_TEN.length)) return NaN;
  if (decimals < 0) return tailDigits === 0 ? head * POWERS_OF_TEN[-decimals] : NaN;
  const divisor = POWERS_OF_TEN[decimals];
  return tailDigits === 0 ? head / divisor : longQuotient(head, POWERS_OF_TEN[tailDigits], tail, divisor);
}

/** The digits after an `e`, or NaN. */
function readExponent(bytes: Uint8Array, start: number, end: number): number {
  let at = bytes[start] === MINUS || bytes[start] === PLUS ? start + 1 : start;
  let exponent = at < end ? 0 : NaN;
  for (; at < end; at++) {
    const digit = bytes[at] - ZERO;
    exponent = digit >= 0 && digit <= 9 ? exponent * 10 + digit : NaN;
  }
  return bytes[start] === MINUS ? -exponent : exponent;
}

/** As a `mark`, accepts only integers. */
export const NO_MARK = -1;

/** The form of the number that was last read, as `NumberCells` keeps it. */
export const lastNumber = { form: 0 };

function readLongNumber(bytes: Uint8Array, first: number, end: number, mark: number): number {
  let head = 0;
  let tail = 0;
  let tailDigits = 0;
  let markAt = -1;
  let at = first;
  for (; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0 || digit > 9) {
      if (bytes[at] !== mark || markAt >= 0) break;
      markAt = at;
    } else if (head < ROOM_FOR_A_DIGIT) head = head * 10 + digit;
    else {
      tail = tail * 10 + digit;
      tailDigits++;
    }
  }
  if (!isWellFormed(bytes, first, markAt < 0 ? at : markAt, at)) return NaN;
  let decimals = markAt < 0 ? 0 : at - markAt - 1;
  if (at === end && tailDigits === 0 && decimals <= MOST_DECIMALS) {
    lastNumber.form = decimals;
    return head / POWERS_OF_TEN[decimals];
  }
  if (mark === NO_MARK || tailDigits > 6 || (markAt < 0 && at === end)) return NaN;
  if (at < end) decimals -= (bytes[at] | 0x20) === LOWER_E ? readExponent(bytes, at + 1, end) : NaN;
  lastNumber.form = SCIENTIFIC;
  return scientificValue(head, tail, tailDigits, decimals);
}

/** Digits on both sides of any mark, and no leading zero. `wholeEnd` is the mark's place, or `end`. */
const isWellFormed = (bytes: Uint8Array, first: number, wholeEnd: number, end: number): boolean =>
  wholeEnd > first && wholeEnd !== end - 1 && (bytes[first] !== ZERO || wholeEnd === first + 1);

/**
 * What `Number` gives for a plain decimal such as `-12.5` or `1.25e-3`, without making a string. NaN leaves
 * the cell to the general parser, and so does whatever might be a code, such as `007` or twenty digits.
 */
export function readPlainNumber(bytes: Uint8Array, start: number, end: number, mark: number): number {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let digits = 0;
  let markAt = end;
  let at = first;
  // Most numbers fit a 32-bit integer, which is twice as quick to gather as a double.
  for (const stop = end - first > 9 ? first : end; at < stop; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >>> 0 <= 9) digits = (digits * 10 + digit) | 0;
    else if (bytes[at] === mark && markAt === end) markAt = at;
    else break;
  }
  let size = NaN;
  if (at === end && isWellFormed(bytes, first, markAt, end)) {
    lastNumber.form = markAt === end ? 0 : end - markAt - 1;
    size = digits / POWERS_OF_TEN[lastNumber.form];
  } else if (bytes[first] - ZERO <= 9) size = readLongNumber(bytes, first, end, mark);
  return first > start ? -size : size;
}
