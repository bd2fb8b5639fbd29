import { resized } from '../../core/arrays.js';
import { type Message, phrase, setting } from '../../core/message.js';
import { type DecimalMark, parseNumber, quote, UNIT } from '../cells.js';
import type { Column, Label, TextOrigin } from '../column.js';
import { formatDate } from '../format-date.js';
import {
  type ColumnPlan,
  categoryNotices,
  cellError,
  chooseReading,
  provenDecimal,
  type Reading,
  readValue,
  type Source,
  strayError,
} from '../infer/interpretation.js';
import { likelyType, type Survey } from '../infer/survey.js';
import { CodedCells } from './coded-cells.js';
import { NumberCells } from './number-cells.js';
import { textColumn } from './text-column.js';

/** The number of distinct cells at which a coded column is first asked whether it holds numbers. */
const FIRST_REVIEW = 1024;
/** Dates repeat, and are slow to parse, so they stay coded for longer. */
const FEWEST_DATES_SETTLED = 65_536;
/** After this many rows, plain decimals are numbers for good: coding them all would take too much memory. */
const MOST_TENTATIVE_ROWS = 65_536;
/** In longer files, how decimals were written is not kept, and `schema` is needed to take them as labels. */
const MOST_ROWS_WITH_TEXTS = 2000;

/** A column whose way of reading is fixed: a cell that does not fit it is an error. */
export interface SettledValues {
  values: Float64Array;
  readonly reading: Reading;
  readonly survey: Survey;
  readonly texts: TextOrigin['texts'];
  readonly hasNumbers: boolean;
}

/** A cell of any source as a label; '' is a gap, and undefined is no single value. */
export function labelOf(cell: unknown): Label | undefined {
  if (typeof cell === 'string' || typeof cell === 'boolean') return cell;
  if (typeof cell === 'number') return Number.isNaN(cell) ? '' : cell;
  if (typeof cell === 'bigint') return Number.isSafeInteger(Number(cell)) ? Number(cell) : String(cell);
  if (cell instanceof Date) return Number.isNaN(+cell) ? '' : formatDate(+cell);
  return cell === null || cell === undefined ? '' : undefined;
}

/** The first `length` items, copied only where a view would hold on to much unused room. */
function firstRows<Values extends Float64Array | Int32Array>(values: Values, length: number): Values {
  return (values.length > length * 1.3 ? values.slice(0, length) : values.subarray(0, length)) as Values;
}

/**
 * The one path from cells to a typed column. A column is *plain* while it holds only plain numbers, and
 * *coded* from the first cell that is anything else; neither state loses what was written. It is *settled*
 * at the end, or earlier once so many cells agree that keeping their text would be a waste.
 * Readers may write to the state directly, and must set rows in order.
 */
export class ColumnBuilder {
  readonly plan: ColumnPlan;
  state: NumberCells | CodedCells | SettledValues;
  readonly #source: Source;
  readonly #missing: readonly string[];
  #nextReview = FIRST_REVIEW;

  constructor(plan: ColumnPlan, source: Source) {
    this.plan = plan;
    this.#source = source;
    this.#missing = [...(source.missing ?? []), ...((plan.feature?.spelling?.missing ?? []) as string[])];
    const mayBeNumeric = (plan.type ?? 'numeric') === 'numeric';
    this.state = mayBeNumeric
      ? new NumberCells(this.#missing, source.kind !== 'memory')
      : new CodedCells(plan, this.#missing);
  }

  /** Makes room for `capacity` rows, keeping the first `rowCount`. */
  reserve(capacity: number, rowCount: number): void {
    const { state } = this;
    if ('reading' in state) state.values = resized(state.values, capacity, rowCount);
    else state.reserve(capacity, rowCount);
  }

  set(row: number, given: unknown): void {
    const { state } = this;
    if (given instanceof Date && 'reading' in state && state.reading.type === 'date') {
      state.values[row] = +given;
      return;
    }
    const cell = labelOf(given) ?? (this.plan.lenient ? '' : this.#refuseNested(row));
    if (state instanceof CodedCells) state.codes[row] = state.codeOf(cell);
    else if (!(state instanceof NumberCells)) state.values[row] = this.#settledValue(state, row, cell);
    else if (!state.set(row, cell)) {
      this.#code(state, row);
      this.set(row, cell);
    }
  }

  #refuseNested(row: number): never {
    const { name } = this.plan;
    const cures = ['flatten the column', phrase`leave it out with ${setting('ignore', [name])}`];
    throw cellError(
      'BAD_DATA',
      name,
      this.#source.locate(row),
      'a cell must hold one value, not a list or an object.',
      ...cures,
    );
  }

  #settledValue({ reading, survey }: SettledValues, row: number, given: Label): number {
    const cell = typeof given === 'string' ? given.trim() : given;
    if (this.#missing.includes(cell as string)) return NaN;
    const value = readValue(cell, reading, this.#source);
    const unit =
      typeof cell === 'string' && reading.type === 'numeric' && !this.plan.type && UNIT.exec(cell)?.[1];
    if (value !== undefined && (!unit || survey.units.has(unit))) return value;
    throw strayError(this.plan, this.#source, reading, cell, row);
  }

  #code(plain: NumberCells, rowCount: number): CodedCells {
    const coded = new CodedCells(this.plan, this.#missing);
    coded.reserve(plain.values.length, 0);
    for (let row = 0; row < rowCount; row++) coded.codes[row] = coded.codeOf(plain.cellAt(row));
    this.state = coded;
    return coded;
  }

  #survey(rowCount: number): Survey {
    return 'reading' in this.state ? this.state.survey : this.state.survey(rowCount);
  }

  /** The decimal mark that this column's numbers prove, if any. */
  decimalMark(rowCount: number): DecimalMark | undefined {
    const survey = this.#survey(rowCount);
    return (this.plan.type ?? likelyType(survey)) === 'numeric' ? provenDecimal(survey) : undefined;
  }

  needsReview(rowCount: number): boolean {
    const { state, plan } = this;
    if (plan.type === 'categorical' || plan.lenient) return false;
    if (state instanceof CodedCells) return state.cells.length >= this.#nextReview;
    return (
      state instanceof NumberCells &&
      !!state.mark &&
      rowCount >= Math.max(MOST_TENTATIVE_ROWS, this.#nextReview)
    );
  }

  /** Settles the column if the rows so far leave no doubt about how to read it. */
  review(rowCount: number, tableDecimal: DecimalMark | undefined): void {
    const { state } = this;
    const survey = this.#survey(rowCount);
    if (state instanceof NumberCells) {
      this.#nextReview = 4 * rowCount;
      if (provenDecimal(survey)) this.#settlePlain(state, rowCount, tableDecimal);
    } else if (state instanceof CodedCells) {
      this.#nextReview = 4 * state.cells.length;
      const isNumeric = survey.numbers === survey.filled && (!survey.code || this.plan.type);
      const isDate = survey.dates === survey.filled && state.cells.length >= FEWEST_DATES_SETTLED;
      if (!isNumeric && !isDate) return;
      // Later rows may settle what is ambiguous so far.
      const reading = chooseReading(this.plan, this.#source, survey, tableDecimal);
      if (reading && !('problem' in reading)) this.#settleCoded(state, reading, rowCount, state.codes.length);
    }
  }

  /** Settles plain numbers as they stand, unless their mark turns out to group thousands. */
  #settlePlain(plain: NumberCells, rowCount: number, tableDecimal: DecimalMark | undefined): void {
    const survey = plain.survey(rowCount);
    const reading = chooseReading(this.plan, this.#source, survey, tableDecimal);
    if (!reading || 'problem' in reading || (plain.mark && plain.mark !== (reading.decimal ?? '.'))) {
      this.#code(plain, rowCount);
      return;
    }
    const texts = plain.texts(rowCount, this.#source.kind === 'memory' ? Infinity : MOST_ROWS_WITH_TEXTS);
    this.state = { values: plain.values, reading, survey, texts, hasNumbers: plain.hasNumbers(rowCount) };
  }

  #settleCoded(coded: CodedCells, reading: Reading, rowCount: number, capacity: number): void {
    const { cells, codes } = coded;
    const valueOfCode = new Float64Array(cells.length);
    for (let code = 0; code < cells.length; code++) {
      const value = readValue(cells[code], reading, this.#source);
      if (value !== undefined) valueOfCode[code] = value;
      else if (this.plan.lenient) return;
      else throw strayError(this.plan, this.#source, reading, cells[code] as Label, codes.indexOf(code));
    }
    this.state = {
      values: coded.lookUp(valueOfCode, rowCount, capacity),
      reading,
      survey: coded.survey(rowCount),
      texts: capacity === rowCount ? coded.texts(valueOfCode) : null,
      hasNumbers: cells.some((cell) => typeof cell === 'number'),
    };
  }

  #settleIfNotText(coded: CodedCells, rowCount: number, tableDecimal: DecimalMark | undefined): void {
    coded.close();
    const reading = chooseReading(this.plan, this.#source, coded.survey(rowCount), tableDecimal);
    if (reading && !('problem' in reading)) this.#settleCoded(coded, reading, rowCount, rowCount);
    else if (reading && !this.plan.lenient) {
      const row = coded.codes.indexOf(coded.cells.indexOf(reading.cell));
      throw cellError(
        'AMBIGUOUS_DATA',
        this.plan.name,
        this.#source.locate(row),
        `${quote(reading.cell)} ${reading.problem}`,
        ...reading.cures,
      );
    }
  }

  finish(rowCount: number, tableDecimal: DecimalMark | undefined, notices: Message[]): Column {
    if (this.state instanceof NumberCells) this.#settlePlain(this.state, rowCount, tableDecimal);
    if (this.state instanceof CodedCells) this.#settleIfNotText(this.state, rowCount, tableDecimal);
    const state = this.state as CodedCells | SettledValues;
    if (state instanceof CodedCells) {
      state.codes = firstRows(state.codes, rowCount);
      notices.push(...categoryNotices(this.plan, this.#source, state.survey(rowCount)));
      return this.#describe(textColumn(state, this.plan, this.#source, notices));
    }
    const { type, decimal, dateOrder, assumed, notice } = state.reading;
    if (notice) notices.push(notice);
    const values = firstRows(state.values, rowCount);
    for (const gap of this.#missing.map((text) => parseNumber(text, decimal))) {
      for (let row = values.indexOf(gap); row >= 0; row = values.indexOf(gap, row)) values[row] = NaN;
    }
    const percent = state.survey.units.has('%');
    const exceedsOne = values.some((value) => Math.abs(value) > 1);
    this.#refuseOtherScale(values, percent, exceedsOne);
    const isWorksheet = this.#source.isGrid && !this.#source.delimiter;
    const shares = isWorksheet && !percent && !exceedsOne && values.some((value) => Math.abs(value % 1) > 0);
    const strings = this.#source.kind === 'memory' && !state.hasNumbers;
    const origin = { strings, texts: state.texts, ...(assumed && { assumedDecimal: decimal }) };
    const spelling = {
      ...(decimal && (decimal === ',' || state.survey.hasComma) && { decimal }),
      ...(dateOrder && { dateOrder }),
      ...(percent && exceedsOne && { percent }),
      ...(shares && { shares }),
    };
    return this.#describe({
      name: this.plan.name,
      type,
      values,
      ...(!state.hasNumbers && { origin }),
      spelling,
    });
  }

  /** A spreadsheet stores 45% as 0.45, whereas the text `45%` is read as 45. A model knows only one of the two. */
  #refuseOtherScale(values: Float64Array, percent: boolean, exceedsOne: boolean): void {
    const learned = this.plan.feature?.spelling;
    const refuse = (row: number, problem: string): never => {
      throw cellError('AMBIGUOUS_DATA', this.plan.name, this.#source.locate(row), `${values[row]}${problem}`);
    };
    if (learned?.shares && percent) {
      const row = values.findIndex((value) => !Number.isNaN(value));
      refuse(
        row,
        '% is a percentage. The model learned from shares, so write 45% as 0.45, or use an xlsx file.',
      );
    }
    if (!learned?.percent || percent || exceedsOne) return;
    const row = values.findIndex((value) => Math.abs(value % 1) > 0);
    const cure = 'The model learned from percentages, so write them with a % sign, in a CSV file.';
    if (row >= 0) refuse(row, ` could be a share or a percentage. ${cure}`);
  }

  /** Adds what a later file needs in order to be read in the same way. */
  #describe({ spelling: found, ...column }: Column): Column {
    const { missing } = this.#source;
    const spelling = { ...this.plan.spelling, ...found, ...(missing && { missing }) };
    return {
      ...column,
      ...(Object.keys(spelling).length > 0 && { spelling }),
      ...(this.plan.declared && { declared: this.plan.declared }),
    };
  }
}
