import { resized } from '../../core/arrays.js';
import type { Message } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { SIGN, withoutUnit } from '../cells.js';
import type { Column, DecimalMark, Label, Spelling } from '../column.js';
import { formatDate } from '../format-date.js';
import type { ColumnPlan, SourceFacts } from '../infer/column-plan.js';
import { columnNotice, type Fault, NESTED, Unreadable } from '../infer/faults.js';
import {
  type Ambiguity,
  chooseNotation,
  type Notation,
  provenDecimal,
  readValue,
} from '../infer/notation.js';
import { categoryNotices, Strays } from '../infer/strays.js';
import { likelyType, type Survey } from '../infer/survey.js';
import { isNamedMissing } from '../match/match-cell.js';
import { CodedCells } from './coded-cells.js';
import { missingSpelling, missingWords } from './missing-words.js';
import { NumberCells } from './number-cells.js';
import { textColumn, unlistedFault } from './text-column.js';
import { type SettledValues, scaleFault, valueColumn } from './value-column.js';

/** The number of distinct cells at which a coded column is first asked whether it holds numbers. */
const FIRST_REVIEW = 1024;
/** Dates repeat, and are slow to parse, so they stay coded for longer. */
const FEWEST_DATES_SETTLED = 65_536;
/** After this many rows, plain decimals are numbers for good: coding them all would take too much memory. */
const MOST_TENTATIVE_ROWS = 65_536;
/** In longer files, how decimals were written is not kept, and `schema` is needed to take them as labels. */
const MOST_ROWS_WITH_TEXTS = 2000;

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
  readonly #source: SourceFacts;
  readonly #missing: Spelling;
  readonly #strays = new Strays();
  #fault: Fault | undefined;
  #nextReview = FIRST_REVIEW;

  constructor(plan: ColumnPlan, source: SourceFacts) {
    this.plan = plan;
    this.#source = source;
    this.#missing = missingWords(plan, source);
    const mayBePlain = plan.type ? plan.type === 'numeric' : !plan.isText;
    this.state = mayBePlain
      ? new NumberCells(this.#missing, source.kind !== 'memory')
      : new CodedCells(plan, this.#missing);
  }

  /** Makes room for `capacity` rows, keeping the first `rowCount`. */
  reserve(capacity: number, rowCount: number): void {
    const { state } = this;
    if ('notation' in state) state.values = resized(state.values, capacity, rowCount);
    else state.reserve(capacity, rowCount);
  }

  set(row: number, stored: unknown): void {
    const { convert } = this.plan;
    const cell = this.#labelOf(convert && stored !== null ? convert(stored) : stored, row);
    if (this.state instanceof NumberCells) {
      if (this.state.set(row, cell)) return;
      this.#code(this.state, row);
    }
    const state = this.state as CodedCells | SettledValues;
    if (state instanceof CodedCells) state.codes[row] = state.codeOf(cell);
    else state.values[row] = this.#settledValue(state, row, cell);
  }

  #labelOf(given: unknown, row: number): Label {
    const { plan, state } = this;
    if (typeof given === 'string') return given;
    if (plan.type === 'date' || ('notation' in state && state.notation.type === 'date')) {
      if (given instanceof Date) return Number.isNaN(+given) ? '' : +given;
      // In a spreadsheet, a number among dates does not count milliseconds.
      if (typeof given === 'number' && this.#source.isGrid) return String(given);
    }
    const label = labelOf(given);
    if (label !== undefined || plan.lenient) return label ?? '';
    const { says, cure } = given instanceof Unreadable ? given : NESTED;
    this.#fault ??= { code: 'BAD_DATA', column: plan.name, row, says, cures: [cure], ignore: !plan.feature };
    return '';
  }

  #settledValue({ notation, survey }: SettledValues, row: number, given: Label): number {
    if (typeof given === 'number') return given;
    const text = String(given).trim();
    if (isNamedMissing(text, this.#missing)) return NaN;
    const value = readValue(text, notation);
    const sign = notation.type === 'numeric' && !this.plan.type && SIGN.exec(text)?.[1];
    if (value !== undefined && (!sign || survey.signs.has(sign))) return value;
    this.#strays.add(text, () => row);
    return NaN;
  }

  #code(plain: NumberCells, rowCount: number): CodedCells {
    const coded = new CodedCells(this.plan, this.#missing);
    coded.reserve(plain.values.length, 0);
    for (let row = 0; row < rowCount; row++) coded.codes[row] = coded.codeOf(plain.cellAt(row));
    this.state = coded;
    return coded;
  }

  #survey(rowCount: number): Survey {
    return 'notation' in this.state ? this.state.survey : this.state.survey(rowCount);
  }

  /** The decimal mark that this column's numbers prove, if any. */
  decimalMark(rowCount: number): DecimalMark | undefined {
    const survey = this.#survey(rowCount);
    return likelyType(survey, this.plan) === 'numeric' ? provenDecimal(survey) : undefined;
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
      const mayBeLabels = survey.hasLongInteger || survey.units || this.plan.isText;
      const isNumeric = survey.numbers === survey.filled && (this.plan.type || !mayBeLabels);
      const isDate = survey.dates === survey.filled && state.cells.length >= FEWEST_DATES_SETTLED;
      if (!isNumeric && !isDate) return;
      // Later rows may settle what is ambiguous so far.
      const notation = chooseNotation(this.plan, this.#source, survey, tableDecimal);
      if (notation && !('problem' in notation))
        this.#settleCoded(state, notation, rowCount, state.codes.length);
    }
  }

  /** Settles plain numbers as they stand, unless their mark turns out to group thousands. */
  #settlePlain(plain: NumberCells, rowCount: number, tableDecimal: DecimalMark | undefined): void {
    const survey = plain.survey(rowCount);
    const notation = chooseNotation(this.plan, this.#source, survey, tableDecimal);
    if (!notation || 'problem' in notation || (plain.mark && plain.mark !== (notation.decimal ?? '.'))) {
      this.#code(plain, rowCount);
      return;
    }
    const texts = plain.texts(rowCount, this.#source.kind === 'memory' ? Infinity : MOST_ROWS_WITH_TEXTS);
    this.state = { values: plain.values, notation, survey, texts, hasNumbers: plain.hasNumbers(rowCount) };
  }

  /** Leaves the column coded where it is text after all. */
  #settleCoded(coded: CodedCells, notation: Notation, rowCount: number, capacity: number): void {
    const { plan } = this;
    const { cells, codes } = coded;
    const valueOfCode = new Float64Array(cells.length);
    for (let code = 0; code < cells.length; code++) {
      const value = readValue(cells[code], notation);
      if (value === undefined && plan.lenient) return;
      if (value === undefined) this.#strays.add(String(cells[code]), () => codes.indexOf(code));
      valueOfCode[code] = value ?? NaN;
    }
    const survey = coded.survey(rowCount);
    const texts = capacity === rowCount ? coded.texts(valueOfCode) : null;
    // Stored strings and long whole numbers that would merge as doubles are codes.
    const mustStayApart = !plan.type && notation.type === 'numeric' && (plan.isText || survey.hasLongInteger);
    if (!texts && mustStayApart) return;
    const hasNumbers = cells.some((cell) => typeof cell === 'number');
    this.state = {
      values: coded.lookUp(valueOfCode, rowCount, capacity),
      notation,
      survey,
      texts,
      hasNumbers,
    };
  }

  #ambiguityFault(coded: CodedCells, rowCount: number, { cell, problem, ...cures }: Ambiguity): Fault {
    const { units } = coded.survey(rowCount);
    const code = coded.cells.findIndex((text) => withoutUnit(String(text), units) === cell);
    const says = `${quote(cell)} ${problem}`;
    return { code: 'AMBIGUOUS_DATA', column: this.plan.name, row: coded.codes.indexOf(code), says, ...cures };
  }

  /** Call after the last row, and `finish` next unless the column has a fault. */
  settle(rowCount: number, tableDecimal: DecimalMark | undefined): Fault | undefined {
    const { plan } = this;
    if (this.state instanceof NumberCells) this.#settlePlain(this.state, rowCount, tableDecimal);
    if (this.state instanceof CodedCells) {
      const coded = this.state;
      coded.close();
      const notation = chooseNotation(plan, this.#source, coded.survey(rowCount), tableDecimal);
      if (notation && !('problem' in notation)) this.#settleCoded(coded, notation, rowCount, rowCount);
      else if (notation && !plan.lenient) this.#fault ??= this.#ambiguityFault(coded, rowCount, notation);
    }
    const state = this.state as CodedCells | SettledValues;
    if (state instanceof CodedCells) {
      state.codes = firstRows(state.codes, rowCount);
      return this.#fault ?? unlistedFault(state, plan);
    }
    state.values = firstRows(state.values, rowCount);
    return this.#fault ?? this.#strays.fault(plan, this.#source, state.notation) ?? scaleFault(state, plan);
  }

  finish(notices: Message[]): Column {
    const { plan } = this;
    const state = this.state as CodedCells | SettledValues;
    if (state instanceof CodedCells) {
      notices.push(...categoryNotices(plan, this.#source, state.survey(state.codes.length)));
      return this.#describe(textColumn(state, plan, this.#source, notices));
    }
    const { notice, units } = state.notation;
    if (notice) notices.push(notice);
    if (units && !plan.type)
      notices.push(columnNotice(plan.name, `read as numbers, without their unit ${quote(units[0])}`));
    return this.#describe(valueColumn(state, plan.name, this.#source, this.#missing));
  }

  /** Adds what a later file needs in order to be read in the same way. */
  #describe({ spelling: found, ...column }: Column): Column {
    const { declared } = this.plan;
    const spelling = { ...this.plan.spelling, ...found, ...missingSpelling(this.#source) };
    return {
      ...column,
      ...(Object.keys(spelling).length > 0 && { spelling }),
      ...(declared && { declared }),
    };
  }
}
