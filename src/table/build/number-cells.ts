import { resized } from '../../core/arrays.js';
import { NUMERIC_GAP } from '../cells.js';
import type { DecimalMark, Label, Spelling } from '../column.js';
import { emptySurvey, type Survey } from '../infer/survey.js';
import { isNamedMissing } from '../match/match-cell.js';

/** A form up to this one is a number of decimals, from which `toFixed` gives the text back. */
export const MOST_DECIMALS = 15;
/** `String` gives the text back. */
const SHORTEST = 16;
/** Too many digits, or an exponent: only the value is known. No code or label looks like that. */
export const SCIENTIFIC = 17;
/** The cell was a number, not text. */
const NUMBER = 18;
/** Later forms are positions in the list of gap words. */
const FIRST_GAP = 19;
const LAST_FORM = 255;

const PLAIN = /^-?(?:0|[1-9]\d*)(?:([.,])(\d+))?$/;
const LONG_OR_SCIENTIFIC = /^-?(0|[1-9]\d*)(\.\d+(e[-+]?\d+)?|e[-+]\d+)$/i;
/** With more distinct values than this, a column is no list of labels. */
const MOST_TEXTS = 256;

/**
 * A column in which every cell so far is a plainly written number or a gap. One byte a row keeps the form
 * of the text, so that the cells can be had back if a later one shows the column to be something else.
 */
export class NumberCells {
  values = new Float64Array(0);
  forms = new Uint8Array(0);
  /** Set by the first number with decimals. */
  mark: DecimalMark | undefined;
  readonly #gapWords: string[] = [];
  readonly #missing: Spelling;

  readonly #takesScientific: boolean;

  /** Strings in memory may be labels, which must come back exactly, so they are never SCIENTIFIC. */
  constructor(missing: Spelling, isFile: boolean) {
    this.#takesScientific = isFile;
    this.#missing = missing;
  }

  reserve(capacity: number, rowCount: number): void {
    this.values = resized(this.values, capacity, rowCount);
    this.forms = resized(this.forms, capacity, rowCount);
  }

  /** False if the cell is not plain. */
  set(row: number, cell: Label): boolean {
    if (typeof cell === 'boolean') return false;
    if (typeof cell === 'number') return this.#store(row, cell, NUMBER);
    const text = cell.trim();
    const plain = text.length <= MOST_DECIMALS && PLAIN.exec(text);
    if (plain && !plain[1]) return this.#store(row, +text, 0);
    const mark = plain
      ? (plain[1] as DecimalMark)
      : String(+text) === text && text.includes('.')
        ? '.'
        : undefined;
    if (mark) {
      this.mark ??= mark;
      return (
        this.mark === mark && this.#store(row, +text.replace(',', '.'), plain ? plain[2].length : SHORTEST)
      );
    }
    if (this.#takesScientific && this.mark !== ',' && LONG_OR_SCIENTIFIC.test(text)) {
      this.mark = '.';
      return this.#store(row, +text, SCIENTIFIC);
    }
    if (!this.#gapWords.includes(text)) {
      const isGap = NUMERIC_GAP.test(text) || isNamedMissing(text, this.#missing);
      if (!isGap || FIRST_GAP + this.#gapWords.length > LAST_FORM) return false;
      this.#gapWords.push(text);
    }
    return this.#store(row, NaN, FIRST_GAP + this.#gapWords.indexOf(text));
  }

  #store(row: number, value: number, form: number): true {
    this.values[row] = value;
    this.forms[row] = form;
    return true;
  }

  cellAt(row: number): Label {
    const value = this.values[row];
    const form = this.forms[row];
    if (form >= NUMBER) return form === NUMBER ? value : this.#gapWords[form - FIRST_GAP];
    const text =
      form > MOST_DECIMALS ? String(value) : (Object.is(value, -0) ? '-' : '') + value.toFixed(form);
    return this.mark === ',' ? text.replace('.', ',') : text;
  }

  /** Looks only until a cell has proved the decimal mark, so its counts say no more than "some". */
  survey(rowCount: number): Survey {
    const { values, forms, mark } = this;
    const survey = { ...emptySurvey(), hasComma: mark === ',' };
    for (let row = 0; row < rowCount; row++) {
      const form = forms[row];
      if (form >= FIRST_GAP) continue;
      survey.filled = survey.numbers = 1;
      if (!mark) break;
      if (form === 0 || form === NUMBER) continue;
      const size = Math.abs(values[row]);
      if (form !== 3 || size < 1 || size >= 1000)
        return { ...survey, onlyWith: { ...survey.onlyWith, [mark]: 1 } };
      survey.twoWayNumber ??= this.cellAt(row) as string;
    }
    return survey;
  }

  /** Whether any cell was given as a number. */
  hasNumbers(rowCount: number): boolean {
    return this.forms.subarray(0, rowCount).includes(NUMBER);
  }

  /** See `TextOrigin.texts`. */
  texts(rowCount: number, mostRows: number): Map<number, string> | null {
    const texts = new Map<number, string>();
    if (!this.mark) return texts;
    if (rowCount > mostRows) return null;
    const { values, forms } = this;
    const rowOfValue = new Map<number, number>();
    for (let row = 0; row < rowCount; row++) {
      if (forms[row] >= NUMBER) continue;
      const first = rowOfValue.get(values[row]);
      if (first !== undefined && forms[first] === forms[row]) continue;
      if (first !== undefined || forms[row] === SCIENTIFIC || rowOfValue.size === MOST_TEXTS) return null;
      rowOfValue.set(values[row], row);
    }
    // Writing numbers out is slow, and most columns of decimals never get this far.
    for (const row of rowOfValue.values()) {
      const text = this.cellAt(row) as string;
      if (text !== String(values[row])) texts.set(values[row], text);
    }
    return texts;
  }
}
