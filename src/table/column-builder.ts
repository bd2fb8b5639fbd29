import { CopseError } from '../core/errors.js';
import { type DecimalMark, parseNumber, quote, UNIT } from './cells.js';
import type { Column, Label, NumericColumn } from './column.js';
import { formatDate } from './format-date.js';
import { checkLimit, LIMITS } from './limits.js';
import {
  type ColumnPlan,
  dateReading,
  numberReading,
  provenDecimal,
  type Reading,
  readValue,
  type Source,
  strayError,
} from './reading.js';
import { likelyType, type Survey, surveyCells } from './survey.js';
import { type CodedCells, textColumn } from './text-column.js';

/** The number of distinct cells at which a column is first asked whether it holds numbers. */
const FIRST_REVIEW = 1024;
/** Dates repeat, and are slow to parse, so they stay coded for longer. */
const FEWEST_DATES_SETTLED = 65_536;
const NO_CODES = new Int32Array(0);

/** A cell of any source as a label; '' is a gap, and undefined is no single value. */
export function labelOf(cell: unknown): Label | undefined {
  if (typeof cell === 'string' || typeof cell === 'boolean') return cell;
  if (typeof cell === 'number') return Number.isNaN(cell) ? '' : cell;
  if (typeof cell === 'bigint') return Number.isSafeInteger(Number(cell)) ? Number(cell) : String(cell);
  if (cell instanceof Date) return Number.isNaN(+cell) ? '' : formatDate(+cell);
  return cell === null || cell === undefined ? '' : undefined;
}

/**
 * The one path from cells to a typed column. It starts *coded*: each row holds the position of its cell
 * among the distinct cells, so the type is inferred from those alone and nothing is lost. A column with
 * many distinct numbers or dates is *settled* early, and from then on holds the values themselves.
 */
export class ColumnBuilder {
  readonly plan: ColumnPlan;
  /** While coded. Readers may write `codeOf(cell)` here directly. */
  codes = NO_CODES;
  /** Once settled. Readers may write a plain number here directly. */
  values: Float64Array | undefined;
  reading: Reading | undefined;
  /** Every settled cell was a plain integer, so the column can go back to being coded. */
  reversible = false;
  readonly #source: Source;
  readonly #gapNumbers: readonly number[];
  readonly #missing: readonly string[];
  #codeOfCell = new Map<Label, number>();
  #cells: (Label | null)[] = [];
  #nextReview = FIRST_REVIEW;
  #surveyed: { rowCount: number; survey: Survey; counts: Int32Array } | undefined;
  #settledBy: Survey | undefined;
  #hasText = false;
  #hasNumbers = false;

  constructor(plan: ColumnPlan, source: Source) {
    this.plan = plan;
    this.#source = source;
    this.#missing = [...(source.missing ?? []), ...((plan.feature?.spelling?.missing ?? []) as string[])];
    this.#gapNumbers = this.#missing.map((gap) => parseNumber(gap)).filter((gap) => !Number.isNaN(gap));
  }

  /** Makes room for `capacity` rows, keeping the first `rowCount`. */
  reserve(capacity: number, rowCount: number): void {
    const old = (this.values ?? this.codes).subarray(0, rowCount);
    if (this.values) this.values = new Float64Array(capacity);
    else this.codes = new Int32Array(capacity);
    (this.values ?? this.codes).set(old);
  }

  codeOf(cell: Label): number {
    let code = this.#codeOfCell.get(cell);
    if (code === undefined) {
      code = this.#cells.push(this.#clean(cell)) - 1;
      if (code >= LIMITS.categories)
        checkLimit(
          code + 1,
          LIMITS.categories,
          `distinct values in column ${quote(this.plan.name)}; leave it out with --ignore`,
        );
      this.#codeOfCell.set(cell, code);
    }
    return code;
  }

  /** Rows must be set in order. */
  set(row: number, given: unknown): void {
    if (
      this.values &&
      (typeof given === 'number' || (given instanceof Date && this.reading?.type === 'date'))
    ) {
      this.values[row] = +given;
      return;
    }
    const cell = labelOf(given) ?? (this.plan.lenient ? '' : undefined);
    if (cell === undefined) {
      const cure = this.#source.kind === 'memory' ? 'ignore' : '--ignore';
      const where = `Column ${quote(this.plan.name)}, ${this.#source.locate(row)}`;
      throw new CopseError(
        'BAD_DATA',
        `${where}: a cell must hold one value, not a list or an object. Flatten the column, or leave it out with ${cure}.`,
      );
    }
    if (this.values && this.#setValue(this.values, row, cell)) return;
    this.codes[row] = this.codeOf(cell);
  }

  #clean(cell: Label): Label | null {
    if (typeof cell === 'number') this.#hasNumbers = true;
    const text = typeof cell === 'string' ? cell.trim() : undefined;
    if (text === '' || (this.#missing.length > 0 && this.#missing.includes(text ?? String(cell))))
      return null;
    if (text !== undefined) this.#hasText = true;
    return this.plan.listed?.includes(cell as string) ? cell : (text ?? cell);
  }

  /** False if the cell sent the column back to being coded. */
  #setValue(values: Float64Array, row: number, given: Label): boolean {
    const reading = this.reading as Reading;
    const cell = this.#clean(given);
    const value = readValue(cell, reading);
    const isText = typeof cell === 'string' && !Number.isNaN(value);
    const unit = isText ? UNIT.exec(cell)?.[1] : undefined;
    if (this.reversible && (value === undefined || (isText && String(Math.trunc(value)) !== cell))) {
      this.#unsettle(values, row);
      return false;
    }
    if (
      value === undefined ||
      (unit && reading.type === 'numeric' && !this.#settledBy?.units.has(unit) && !this.plan.type)
    ) {
      throw strayError(this.plan, this.#source, reading, cell as Label, row);
    }
    values[row] = value;
    return true;
  }

  /** Goes back to codes, because a cell that is no plain integer may change what the column is. */
  #unsettle(values: Float64Array, rowCount: number): void {
    this.codes = new Int32Array(values.length);
    this.values = this.reading = undefined;
    this.reversible = false;
    for (let row = 0; row < rowCount; row++) {
      const value = values[row];
      this.codes[row] = this.codeOf(Number.isNaN(value) ? '' : this.#hasNumbers ? value : String(value));
    }
  }

  #survey(rowCount: number): { survey: Survey; counts: Int32Array } {
    if (this.#surveyed?.rowCount !== rowCount) {
      const { codes } = this;
      const counts = new Int32Array(this.#cells.length);
      for (let row = 0; row < rowCount; row++) counts[codes[row]]++;
      const survey = surveyCells(this.plan.type === 'categorical' ? [] : this.#cells, counts);
      this.#surveyed = { rowCount, survey, counts };
    }
    return this.#surveyed;
  }

  /** The decimal mark that this column's numbers prove, if any. */
  decimalMark(rowCount: number): DecimalMark | undefined {
    if (this.values) return provenDecimal(this.#settledBy as Survey);
    const { survey } = this.#survey(rowCount);
    return (this.plan.type ?? likelyType(survey)) === 'numeric' ? provenDecimal(survey) : undefined;
  }

  get needsReview(): boolean {
    return (
      !this.values &&
      this.plan.type !== 'categorical' &&
      !this.plan.lenient &&
      this.#cells.length >= this.#nextReview
    );
  }

  /** Settles the column if the rows so far leave no doubt about how to read it. */
  review(rowCount: number, tableDecimal: DecimalMark | undefined): void {
    this.#nextReview = this.#cells.length * 4;
    const { survey } = this.#survey(rowCount);
    const isNumeric = survey.numbers === survey.filled && (!survey.code || this.plan.type);
    const isDate = survey.dates === survey.filled && this.#cells.length >= FEWEST_DATES_SETTLED;
    if (survey.numbers + survey.dates < survey.filled / 2 && survey.distinctWords > FIRST_REVIEW)
      this.#nextReview = Infinity;
    if (!isNumeric && !isDate) return;
    try {
      this.#settle(rowCount, this.#chooseReading(rowCount, tableDecimal) as Reading, this.codes.length);
    } catch (error) {
      // Later rows may settle what is ambiguous so far; if not, `finish` raises it.
      if ((error as CopseError).code !== 'AMBIGUOUS_DATA') throw error;
    }
  }

  #chooseReading(rowCount: number, tableDecimal: DecimalMark | undefined): Reading | undefined {
    const { plan } = this;
    const source = this.#source;
    const { survey } = this.#survey(rowCount);
    const type = plan.type ?? likelyType(survey);
    if (type === 'categorical') return undefined;
    const ambiguous = (text: string, problem: string): CopseError => {
      const where = source.locate(this.codes.indexOf(this.#cells.indexOf(text)));
      return new CopseError(
        'AMBIGUOUS_DATA',
        `Column ${quote(plan.name)}, ${where}: ${quote(text)} ${problem}`,
      );
    };
    return (type === 'date' ? dateReading : numberReading)({ plan, source, survey, tableDecimal, ambiguous });
  }

  #readingThatFits(rowCount: number, tableDecimal: DecimalMark | undefined): Reading | undefined {
    try {
      const reading = this.#chooseReading(rowCount, tableDecimal);
      return reading && this.#cells.every((cell) => readValue(cell, reading) !== undefined)
        ? reading
        : undefined;
    } catch {
      return undefined;
    }
  }

  /** Replaces codes by values. Returns the value of each distinct cell. */
  #settle(rowCount: number, reading: Reading, capacity: number): Float64Array {
    const { codes } = this;
    const { survey } = this.#survey(rowCount);
    const valueOfCode = Float64Array.from(this.#cells, (cell, code) => {
      const value = readValue(cell, reading);
      if (value !== undefined) return value;
      throw strayError(this.plan, this.#source, reading, cell as Label, codes.indexOf(code));
    });
    this.values = lookUp(valueOfCode, codes, rowCount, capacity);
    this.reading = reading;
    this.reversible = this.#cells.every(
      (cell, code) =>
        Number.isNaN(valueOfCode[code]) || String(Math.trunc(valueOfCode[code])) === String(cell),
    );
    this.#settledBy = survey;
    this.codes = NO_CODES;
    this.#cells = [];
    this.#codeOfCell = new Map();
    this.#surveyed = undefined;
    return valueOfCode;
  }

  finish(rowCount: number, tableDecimal: DecimalMark | undefined, notices: string[]): Column {
    this.#codeOfCell = new Map();
    const cells = this.#cells;
    let texts: Map<number, string> | null = this.reversible ? new Map() : null;
    if (!this.values) {
      const reading = this.plan.lenient
        ? this.#readingThatFits(rowCount, tableDecimal)
        : this.#chooseReading(rowCount, tableDecimal);
      if (!reading) {
        const coded: CodedCells = {
          cells,
          counts: this.#survey(rowCount).counts,
          codes: firstRows(this.codes, rowCount),
        };
        return this.#describe(textColumn(coded, this.plan, this.#source, notices));
      }
      texts = textsOfValues(cells, this.#settle(rowCount, reading, rowCount));
    }
    const { type, decimal, assumed, notice } = this.reading as Reading;
    if (notice) notices.push(notice);
    const values = firstRows(this.values as Float64Array, rowCount);
    for (const gap of this.#gapNumbers)
      for (let row = 0; row < rowCount; row++) if (values[row] === gap) values[row] = NaN;
    const strings = this.#source.kind === 'memory' && !this.#hasNumbers;
    const origin = { strings, texts, ...(assumed && { assumedDecimal: decimal }) };
    const column: NumericColumn = { name: this.plan.name, type, values, ...(this.#hasText && { origin }) };
    return this.#describe(column);
  }

  /** Adds what a later file needs in order to be read in the same way. */
  #describe(column: Column): Column {
    const { decimal, dateOrder } = this.reading ?? {};
    const { missing } = this.#source;
    const spelling = {
      ...this.plan.spelling,
      ...(decimal && (decimal === ',' || this.#settledBy?.hasComma) && { decimal }),
      ...(dateOrder && { dateOrder }),
      ...(missing && { missing }),
    };
    return {
      ...column,
      ...(Object.keys(spelling).length > 0 && { spelling }),
      ...(this.plan.declared && { declared: true }),
    };
  }
}

function lookUp(
  valueOfCode: Float64Array,
  codes: Int32Array,
  rowCount: number,
  capacity: number,
): Float64Array {
  const values = new Float64Array(capacity);
  for (let row = 0; row < rowCount; row++) values[row] = valueOfCode[codes[row]];
  return values;
}

/** The first `length` items, copied only where a view would hold on to much unused room. */
function firstRows<Values extends Float64Array | Int32Array>(values: Values, length: number): Values {
  return (values.length > length * 1.25 ? values.slice(0, length) : values.subarray(0, length)) as Values;
}

/** See `TextOrigin.texts`. */
function textsOfValues(cells: readonly (Label | null)[], values: Float64Array): Map<number, string> | null {
  const texts = new Map<number, string>();
  for (let code = 0; code < cells.length; code++) {
    if (Number.isNaN(values[code])) continue;
    const text = String(cells[code]);
    if ((texts.get(values[code]) ?? text) !== text) return null;
    texts.set(values[code], text);
  }
  for (const [value, text] of texts) if (text === String(value)) texts.delete(value);
  return texts;
}
