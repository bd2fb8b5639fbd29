const [PLUS, MINUS, ZERO, LOWER_E] = [0x2b, 0x2d, 0x30, 0x65];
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

/**
 * What `Number` gives for a plain decimal such as `-12.5` or `1.25e-3`, without making a string.
 * NaN leaves the cell to the general parser. A `mark` of -1 accepts only integers as `String` writes them.
 */
export function readPlainNumber(bytes: Uint8Array, start: number, end: number, mark: number): number {
  const first = bytes[start] === MINUS ? start + 1 : start;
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
  if (at - first === (markAt < 0 ? 0 : 1) || tailDigits > 6) return NaN;
  if (mark < 0 && (at < end || tailDigits > 0 || (bytes[first] === ZERO && end - start > 1))) return NaN;
  let decimals = markAt < 0 ? 0 : at - markAt - 1;
  if (at < end) decimals -= (bytes[at] | 0x20) === LOWER_E ? readExponent(bytes, at + 1, end) : NaN;
  if (!(decimals >= 0 && decimals < POWERS_OF_TEN.length)) return NaN;
  const divisor = POWERS_OF_TEN[decimals];
  const size =
    tailDigits === 0 ? head / divisor : longQuotient(head, POWERS_OF_TEN[tailDigits], tail, divisor);
  return first > start ? -size : size;
}
