import type { CopseError } from '../../../core/errors.js';
import { checkLimit, LIMITS } from '../../../table/limits.js';
import { decodeUtf8, encodingError, LINE_FEED, RETURN } from '../../input/text.js';
import { lineError } from '../../sheet.js';

/*
 * CSV is scanned as bytes, and a cell becomes a string only the first time that its column sees it.
 * A parser that makes a string of every cell takes longer for that alone than pandas takes in all.
 */

export const QUOTE = 0x22;
export const SPACE = 0x20;
const APOSTROPHE = 0x27;
const TAB = 0x09;
const BACKSLASH = 0x5c;

/** As a delimiter, any run of spaces and tabs. */
export const WHITESPACE = 'whitespace';

export interface Dialect {
  readonly delimiter: string;
  /** Cells may be in single quotes as well as in double ones. */
  readonly singleQuotes?: boolean;
}

/** Bytes that must follow the text, so that it can be read a word at a time and end in a sentinel. */
export const PADDING = 4;

/**
 * Where the cells of some rows lie. Cell `c` of row `r` is between, and excludes, the bytes
 * `fences[starts[r] + c]` and `fences[starts[r] + c + 1]`. Quotes are part of the cell.
 */
export interface ScannedRows {
  readonly bytes: Uint8Array;
  readonly fences: Int32Array;
  readonly starts: number[];
  readonly widths: number[];
  readonly lines: number[];
  /** APOSTROPHE where that is a quote too, and otherwise QUOTE. */
  readonly lastQuote: number;
  /** The first byte and line that belong to no complete row. */
  readonly end: number;
  readonly nextLine: number;
}

const isLineEnd = (byte: number): boolean => byte === LINE_FEED || byte === RETURN;

const isSpacing = (byte: number): boolean => byte === SPACE || byte === TAB;

function unclosedQuote(line: number): CopseError {
  const cure = 'close it, and write a quote inside a quoted cell as two ("")';
  return lineError(line, 'opens a quote that is not closed at the end of a cell', cure);
}

export class CsvScanner {
  readonly #delimiter: number;
  readonly #isSpaced: boolean;
  readonly #lastQuote: number;
  #fences = new Int32Array(0);
  #line = 0;

  constructor({ delimiter, singleQuotes }: Dialect) {
    this.#isSpaced = delimiter === WHITESPACE;
    this.#delimiter = this.#isSpaced ? SPACE : delimiter.charCodeAt(0);
    this.#lastQuote = singleQuotes ? APOSTROPHE : QUOTE;
  }

  /** Scans the complete rows of `bytes`, which end in PADDING. The result is valid until the next scan. */
  scan(bytes: Uint8Array, firstLine: number, isLast: boolean, mostRows = Infinity): ScannedRows {
    const length = bytes.length - PADDING;
    if (this.#fences.length < 2 * length + 2) this.#fences = new Int32Array(3 * length + 2);
    const fences = this.#fences;
    const starts: number[] = [];
    const widths: number[] = [];
    const lines: number[] = [];
    let [end, start, nextLine] = [0, 0, firstLine];
    bytes[length] = LINE_FEED;
    while (end < length && starts.length < mostRows) {
      this.#line = nextLine;
      const width = this.#isSpaced
        ? this.#scanSpacedRow(bytes, end, start, isLast)
        : this.#scanRow(bytes, end, start, isLast);
      const lineEnd = fences[start + width];
      // A return at the very end may be half of a pair.
      if (!isLast && lineEnd >= length - (bytes[lineEnd] === RETURN ? 1 : 0)) break;
      starts.push(start);
      widths.push(width);
      lines.push(nextLine);
      start += width + 1;
      end = lineEnd + (bytes[lineEnd] === RETURN && bytes[lineEnd + 1] === LINE_FEED ? 2 : 1);
      nextLine = this.#line + 1;
    }
    return {
      bytes,
      fences,
      starts,
      widths,
      lines,
      lastQuote: this.#lastQuote,
      end: Math.min(end, length),
      nextLine,
    };
  }

  /** Writes one row's fences from `start` on, and returns its number of cells. */
  #scanRow(bytes: Uint8Array, from: number, start: number, isLast: boolean): number {
    const delimiter = this.#delimiter;
    const lastQuote = this.#lastQuote;
    const fences = this.#fences;
    let fence = start;
    fences[fence] = from - 1;
    for (let at = from; ; at++) {
      const byte = bytes[at];
      if (byte <= lastQuote) {
        if (isLineEnd(byte)) {
          fences[++fence] = at;
          return fence - start;
        }
        if (byte === QUOTE || byte === lastQuote) at = this.#skipQuoted(bytes, fences[fence] + 1, at, isLast);
      }
      // Every byte is written and only a delimiter is kept: a branch here is mispredicted once a cell.
      fences[fence + 1] = at;
      fence += ((byte ^ delimiter) - 1) >>> 31;
    }
  }

  /** As `#scanRow`. A cell keeps the spacing before it, and the last cell that after it too. */
  #scanSpacedRow(bytes: Uint8Array, from: number, start: number, isLast: boolean): number {
    const fences = this.#fences;
    let fence = start;
    fences[fence] = from - 1;
    for (let at = from; ; fences[++fence] = at) {
      while (isSpacing(bytes[at])) at++;
      if (isLineEnd(bytes[at])) {
        const width = Math.max(1, fence - start);
        fences[start + width] = at;
        return width;
      }
      if (bytes[at] === QUOTE || bytes[at] === this.#lastQuote)
        at = this.#skipQuoted(bytes, at, at, isLast) + 1;
      while (bytes[at] > SPACE || !(isSpacing(bytes[at]) || isLineEnd(bytes[at]))) at++;
    }
  }

  /** Where the cell ends, if nothing but spaces are left of it from `from` on; otherwise -1. */
  #cellEnd(bytes: Uint8Array, from: number): number {
    let at = from;
    while (bytes[at] === SPACE && this.#delimiter !== SPACE) at++;
    const isEnd =
      bytes[at] === this.#delimiter || isLineEnd(bytes[at]) || (this.#isSpaced && bytes[at] === TAB);
    return isEnd ? at : -1;
  }

  /** Single quotes are also apostrophes, so they count only if they close at a cell's end on the same line. */
  #skipSingleQuoted(bytes: Uint8Array, opening: number): number {
    for (let at = opening + 1; !isLineEnd(bytes[at]); at++) {
      const isEscape =
        bytes[at] === BACKSLASH
          ? !isLineEnd(bytes[at + 1])
          : bytes[at] === APOSTROPHE && bytes[at + 1] === APOSTROPHE;
      if (isEscape) at++;
      else if (bytes[at] === APOSTROPHE) return Math.max(opening, this.#cellEnd(bytes, at + 1) - 1);
    }
    return opening;
  }

  /** The last byte of the quoted cell that `opening` starts, or `opening` if that quote is only text. */
  #skipQuoted(bytes: Uint8Array, cellStart: number, opening: number, isLast: boolean): number {
    for (let at = opening - 1; at >= cellStart; at--) if (bytes[at] !== SPACE) return opening;
    if (bytes[opening] === APOSTROPHE) return this.#skipSingleQuoted(bytes, opening);
    const delimiter = this.#delimiter;
    const length = bytes.length - PADDING;
    let [at, lineEnds, hasDelimiter] = [opening + 1, 0, false];
    for (; at < length; at++) {
      const byte = bytes[at];
      if (byte === QUOTE && bytes[++at] !== QUOTE) break;
      if (byte === delimiter) hasDelimiter = true;
      else if (byte === LINE_FEED || (byte === RETURN && bytes[at + 1] !== LINE_FEED)) lineEnds++;
    }
    if (at >= length && !isLast && at - opening <= LIMITS.cellBytes) return length - 1;
    if (at >= length && !endsInClosingQuote(bytes, opening, length)) throw unclosedQuote(this.#line);
    const end = this.#cellEnd(bytes, at);
    if (end >= 0) {
      this.#line += lineEnds;
      return end - 1;
    }
    // As in `"Weird Al" Yankovic`, from a program that never quotes.
    if (lineEnds === 0 && !hasDelimiter) return opening;
    throw unclosedQuote(this.#line);
  }
}

/** Quotes inside a cell come in pairs, so an odd run of them closes it. */
function endsInClosingQuote(bytes: Uint8Array, opening: number, length: number): boolean {
  let at = length;
  while (at - 1 > opening && bytes[at - 1] === QUOTE) at--;
  return (length - at) % 2 === 1;
}

/** A cell's text without its quotes; blank beyond the end of the row. */
export function textAt(
  { bytes, fences, starts, widths, lines, lastQuote }: ScannedRows,
  row: number,
  column: number,
): string {
  if (column >= widths[row]) return '';
  const [start, end] = [fences[starts[row] + column] + 1, fences[starts[row] + column + 1]];
  if (end - start > LIMITS.cellBytes)
    checkLimit(end - start, LIMITS.cellBytes, `bytes in a cell, which line ${lines[row]} passes`, {
      line: lines[row],
    });
  const text = decodeUtf8(bytes.subarray(start, end));
  if (text === undefined) throw encodingError(lines[row]);
  const singleQuoted = lastQuote === APOSTROPHE && /^'(.*)'$/.exec(text.trim());
  if (singleQuoted) return singleQuoted[1].replace(/\\([\\'"%])|'(')/g, '$1$2');
  if (!text.includes('"')) return text;
  const quoted = text.trim();
  const inner = quoted.slice(1, -1);
  const isQuoted =
    quoted.length > 1 &&
    quoted[0] === '"' &&
    quoted.endsWith('"') &&
    !inner.replaceAll('""', '').includes('"');
  return isQuoted ? inner.replaceAll('""', '"') : text;
}

/** Whether a row's cells from `column` on hold nothing but spaces and quotes. */
export function isBlankFrom(
  { bytes, fences, starts, widths }: ScannedRows,
  row: number,
  column: number,
): boolean {
  for (let fence = starts[row] + column; fence < starts[row] + widths[row]; fence++) {
    let quotes = 0;
    for (let at = fences[fence] + 1; at < fences[fence + 1]; at++) {
      if (bytes[at] === QUOTE ? ++quotes > 2 : bytes[at] > SPACE) return false;
    }
  }
  return true;
}
