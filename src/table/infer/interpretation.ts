import { CopseError } from '../../core/errors.js';
import { type Message, type Phrase, phrase, type Setting, setting } from '../../core/message.js';
import { type DecimalMark, NUMERIC_GAP, parseNumber, quote } from '../cells.js';
import type { ColumnType, Feature, Label, Spelling } from '../column.js';
import { type DateOrder, parseDate } from './parse-date.js';
import { DATE_ORDERS, isoDate, likelyType, MOST_PLACEHOLDERS, type Survey } from './survey.js';

export interface Place {
  readonly row: number;
  readonly line?: number;
}

export const placeText = ({ row, line }: Place): string => `row ${row}${line ? ` (line ${line})` : ''}`;

/** What all columns of one table share while they are read. */
export interface Source {
  /** Text files merge spellings of a category; in memory, only blanks are gaps in text. */
  readonly kind: 'memory' | 'text-file' | 'typed-file';
  readonly delimiter?: string;
  /** A CSV file or a worksheet. */
  readonly isGrid?: boolean;
  readonly missing?: readonly string[];
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
  /** Where a row, counted from 0, lies in the data. */
  locate(row: number): Place;
}

/** What is known of a column before its cells are seen. */
export interface ColumnPlan {
  readonly name: string;
  readonly type?: ColumnType;
  readonly declared?: 'user' | 'file';
  /** The model's feature that this column is read for. */
  readonly feature?: Feature;
  /** The only categories allowed, in their order. */
  readonly listed?: readonly string[];
  /** Added to the column's spelling. */
  readonly spelling?: Spelling;
  /** The model does not use this column, so what does not fit a type makes it text instead of an error. */
  readonly lenient?: boolean;
  /** The decimal mark that earlier chunks of the file were assumed to have. */
  readonly assumedDecimal?: string;
}

/** How a column's text becomes numbers or dates. */
export interface Reading {
  readonly type: 'numeric' | 'date';
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
  /** Nothing in the column itself settled the decimal mark. */
  readonly assumed?: boolean;
  readonly notice?: Message;
}

const asType = (name: string, type: ColumnType): Setting => setting('types', { [name]: type });

const gapCure = ({ kind }: Source): Phrase =>
  kind === 'memory' ? 'make it null' : phrase`add it to ${setting('missing')}`;

export const columnNotice = (column: string, says: Phrase, ...cures: Phrase[]): Message => ({
  says: phrase`Column ${quote(column)}: ${says}`,
  cures,
  details: { column },
});

export function cellError(
  code: 'BAD_DATA' | 'AMBIGUOUS_DATA',
  column: string,
  place: Place,
  says: Phrase,
  ...cures: Phrase[]
): CopseError {
  const where = `Column ${quote(column)}, ${placeText(place)}`;
  return new CopseError(code, phrase`${where}: ${says}`, { column, ...place, cures });
}

/** The decimal mark that a column proves, if any. */
export function provenDecimal({ onlyWith }: Survey): DecimalMark | undefined {
  if (onlyWith['.'] === 0 && onlyWith[','] === 0) return undefined;
  return onlyWith[','] > onlyWith['.'] ? ',' : '.';
}

/** A cell that could be read in two ways, and the rest of the sentence that says so. */
export interface Ambiguity {
  readonly cell: string;
  readonly problem: string;
  readonly cures: readonly Phrase[];
}

const orSchema = ({ feature }: ColumnPlan): Phrase[] =>
  feature ? [] : [phrase`to predict, pass the model as ${setting('schema')}`];

function mixedUnits(plan: ColumnPlan, survey: Survey): Ambiguity | undefined {
  // A bare amount among dollars is dollars, but a bare 0.5 among percentages may be 50%.
  const units = [...survey.units].filter(([unit]) => unit || survey.units.has('%'));
  if (units.length < 2 || plan.declared) return undefined;
  const cures = [
    'write the column in one unit',
    phrase`pass ${asType(plan.name, 'numeric')} to ignore the signs`,
  ];
  return { cell: units[1][1], problem: `is not in the unit of ${quote(units[0][1])}.`, cures };
}

/** The option decides the mark; then the column itself, the other columns, the model, and custom. */
function numberReading(
  plan: ColumnPlan,
  source: Source,
  survey: Survey,
  tableDecimal: DecimalMark | undefined,
): Reading | Ambiguity {
  const type = 'numeric';
  const noticeOf = (says: string, ...cures: Phrase[]): Message | undefined =>
    plan.feature ? undefined : columnNotice(plan.name, says, ...cures);
  const cell = survey.twoWayNumber;
  const proven = provenDecimal(survey);
  if (source.decimal) return { type, decimal: source.decimal };
  if (proven || !cell) {
    const isOdd = proven === ',' && source.delimiter === ',';
    return { type, decimal: proven, notice: isOdd ? noticeOf('read commas as decimal marks.') : undefined };
  }
  const trained = plan.feature?.spelling?.decimal as DecimalMark | undefined;
  if (tableDecimal || trained) return { type, decimal: tableDecimal ?? trained, assumed: !trained };
  // Those who write decimal commas separate cells with semicolons or tabs.
  const hasComma = cell.includes(',');
  const isCustom = hasComma
    ? source.delimiter === ',' || /[$£¥₹]/.test(cell)
    : source.delimiter !== ';' || plan.feature;
  const withPoint = parseNumber(cell, '.');
  if (!isCustom && source.kind !== 'memory') {
    const cures = [phrase`pass ${setting('decimal', '.')} or ${setting('decimal', ',')}`, ...orSchema(plan)];
    return { cell, problem: `could be ${withPoint} or ${parseNumber(cell, ',')}.`, cures };
  }
  const cures =
    source.kind === 'memory' ? [] : [phrase`pass ${setting('decimal', ',')} if that is a decimal comma`];
  const notice = hasComma ? noticeOf(`read ${quote(cell)} as ${withPoint}.`, ...cures) : undefined;
  return { type, decimal: '.', assumed: true, notice };
}

function dateReading(plan: ColumnPlan, source: Source, survey: Survey): Reading | Ambiguity {
  const type = 'date';
  const recorded = (plan.spelling?.dateOrder ?? plan.feature?.spelling?.dateOrder) as DateOrder | undefined;
  const given = source.dateOrder ?? recorded;
  const best = Math.max(...Object.values(survey.fitting));
  if (best === 0 || given) return { type, dateOrder: given };
  const orders = DATE_ORDERS.filter((order) => survey.fitting[order] === best);
  const cell = survey.twoWayDate;
  if (orders.length === 1 || !cell) return { type, dateOrder: orders[0] };
  // Those who put the month first do not write dates with points.
  if (/^\d+\.\d+\./.test(cell) && orders[0] === 'dmy') {
    return {
      type,
      dateOrder: 'dmy',
      notice: columnNotice(plan.name, `read ${quote(cell)} as day.month.year.`),
    };
  }
  const cures =
    source.kind === 'memory'
      ? ['write dates as 2024-04-03', 'pass Date objects']
      : [
          ['pass ', orders.map((order, at) => [at ? ' or ' : '', setting('dateOrder', order)])],
          ...orSchema(plan),
        ];
  return { cell, problem: 'is ambiguous: nothing in the column settles the order of day and month.', cures };
}

/** How to read a column; undefined for text. `tableDecimal` is the mark that the other columns agree on. */
export function chooseReading(
  plan: ColumnPlan,
  source: Source,
  survey: Survey,
  tableDecimal: DecimalMark | undefined,
): Reading | Ambiguity | undefined {
  const type = plan.type ?? likelyType(survey);
  if (type === 'categorical') return undefined;
  if (type === 'date') return dateReading(plan, source, survey);
  return mixedUnits(plan, survey) ?? numberReading(plan, source, survey, tableDecimal);
}

/** Numbers padded with zeros, with a unit, or among a few words, are usually categories, but not always, so the user is told. */
export function categoryNotices(
  { name, type, lenient }: ColumnPlan,
  source: Source,
  survey: Survey,
): Message[] {
  if (type || lenient) return [];
  const { code, word, filled, numbers, dates, distinctWords } = survey;
  const because = (reason: string, cure: Phrase): Message[] => [
    columnNotice(name, `read as categories, since ${reason}.`, cure),
  ];
  if (code && numbers === filled) {
    return because(
      `${quote(code)} has a leading zero`,
      phrase`if they are amounts, pass ${asType(name, 'numeric')}`,
    );
  }
  const [mark, otherMark] = survey.marks;
  // Two values are parted as well by a category as by a threshold.
  if (survey.markedNumbers > 2 && !word && !otherMark && numbers + dates === 0) {
    return because(`its numbers are written with ${quote(mark)}`, 'if they are amounts, remove that');
  }
  if (code || !word || distinctWords > MOST_PLACEHOLDERS || Math.max(numbers, dates) <= filled / 2) return [];
  return because(
    `${quote(word)} is not a ${dates > numbers ? 'date' : 'number'}`,
    phrase`if it stands for a missing value, ${gapCure(source)}`,
  );
}

/** A trimmed cell's value: NaN for a gap, undefined if it does not fit the reading. */
export function readValue(
  cell: Label | null,
  { type, decimal, dateOrder }: Reading,
  source: Source,
): number | undefined {
  if (cell === null) return NaN;
  // In a spreadsheet, a number among dates counts days, not milliseconds.
  if (typeof cell !== 'string')
    return typeof cell === 'number' && !(type === 'date' && source.isGrid) ? cell : undefined;
  const value = type === 'date' ? isoDate(cell) || parseDate(cell, dateOrder) : parseNumber(cell, decimal);
  return Number.isNaN(value) && !NUMERIC_GAP.test(cell) ? undefined : value;
}

export const TOTAL =
  /^(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt|totaal|totale|итого|合计|总计|合計)(?![a-zà-ÿ])/i;

export function strayError(
  plan: ColumnPlan,
  source: Source,
  reading: Reading,
  cell: Label,
  row: number,
): CopseError {
  const refusal = (problem: string, ...cures: Phrase[]): CopseError =>
    cellError('BAD_DATA', plan.name, source.locate(row), `${quote(cell)} ${problem}.`, ...cures);
  const text = String(cell);
  if (TOTAL.test(text)) return refusal('looks like a totals row', 'remove that row');
  if (text === plan.name) return refusal('repeats the header', 'remove that row');
  const fits = (other: Partial<Reading>): boolean =>
    readValue(text, { ...reading, ...other }, source) !== undefined;
  let problem = reading.type === 'date' ? 'is not a date' : 'is not a number';
  if (reading.type === 'date' && DATE_ORDERS.some((dateOrder) => fits({ dateOrder }))) {
    problem = `does not fit the column's date order${reading.dateOrder ? ` (${reading.dateOrder})` : ''}`;
  } else if (reading.type === 'numeric' && (fits({ decimal: ',' }) || fits({ decimal: '.' }))) {
    problem = `does not fit the column's decimal mark (${quote(reading.decimal ?? '.')})`;
  }
  const cures = ['fix the cell', gapCure(source)];
  if (!plan.type) cures.push(phrase`pass ${asType(plan.name, 'categorical')}`);
  if (row === 0 && source.isGrid && !/^\d/.test(text)) cures.push('remove the row if it is a row of units');
  return refusal(problem, ...cures);
}
