import { resized } from '../../core/arrays.js';
import { phrase, setting } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { countByCode } from '../categories.js';
import type { Label, Spelling } from '../column.js';
import type { ColumnPlan } from '../infer/column-plan.js';
import { emptySurvey, type Survey, surveyCells } from '../infer/survey.js';
import { checkLimit, LIMITS } from '../limits.js';
import { isNamedMissing } from '../match/match-cell.js';

const ALWAYS_INDEXED = 2 ** 20;

/** A column as its distinct cells and each row's position among them. Types are inferred from these alone. */
export class CodedCells {
  codes: Int32Array = new Int32Array(0);
  /** Trimmed, with null for a gap, so two of them may be equal. */
  readonly cells: (Label | null)[] = [];
  readonly #codeOfCell = new Map<Label, number>();
  readonly #plan: ColumnPlan;
  readonly #missing: Spelling;
  #repeats = 0;
  #surveyed: { rowCount: number; survey: Survey } | undefined;

  constructor(plan: ColumnPlan, missing: Spelling) {
    this.#plan = plan;
    this.#missing = missing;
  }

  reserve(capacity: number, rowCount: number): void {
    this.codes = resized(this.codes, capacity, rowCount);
  }

  codeOf(cell: Label): number {
    const known = this.#codeOfCell.get(cell);
    if (known !== undefined) {
      this.#repeats++;
      return known;
    }
    const code = this.cells.length;
    if (code === LIMITS.categories) {
      const column = this.#plan.name;
      const cures = [phrase`leave ${quote(column)} out with ${setting('ignore', [column])}`];
      checkLimit(code + 1, LIMITS.categories, 'distinct texts in a column', { column, cures });
    }
    // ARFF may declare a value with outer spaces.
    const trimmed = typeof cell === 'string' && !this.#plan.listed ? cell.trim() : cell;
    const isGap = trimmed === '' || isNamedMissing(String(trimmed), this.#missing);
    this.cells.push(isGap ? null : trimmed);
    // Identifiers hardly repeat, so an index of them is wasted. Sorting merges what it would have found.
    if (code < ALWAYS_INDEXED || this.#repeats > code / 8) this.#codeOfCell.set(cell, code);
    return code;
  }

  /** Frees the index before the column is finished. */
  close(): void {
    this.#codeOfCell.clear();
  }

  /** The number of rows with each cell. */
  counts(rowCount: number): Int32Array {
    return countByCode(this.codes.subarray(0, rowCount), this.cells.length);
  }

  survey(rowCount: number): Survey {
    if (this.#plan.type === 'categorical') return emptySurvey();
    if (this.#surveyed?.rowCount !== rowCount) {
      this.#surveyed = { rowCount, survey: surveyCells(this.cells, this.counts(rowCount), this.#plan) };
    }
    return this.#surveyed.survey;
  }

  /** Each row's value, given that of each distinct cell. */
  lookUp(valueOfCode: Float64Array, rowCount: number, capacity: number): Float64Array {
    const { codes } = this;
    const values = new Float64Array(capacity);
    for (let row = 0; row < rowCount; row++) values[row] = valueOfCode[codes[row]];
    return values;
  }

  /** See `TextOrigin.texts`. */
  texts(valueOfCode: Float64Array): Map<number, string> | null {
    const texts = new Map<number, string>();
    for (let code = 0; code < valueOfCode.length; code++) {
      if (Number.isNaN(valueOfCode[code])) continue;
      const text = String(this.cells[code]);
      if ((texts.get(valueOfCode[code]) ?? text) !== text) return null;
      texts.set(valueOfCode[code], text);
    }
    for (const [value, text] of texts) if (text === String(value)) texts.delete(value);
    return texts;
  }
}
