/** How a column's text becomes numbers or dates: its decimal mark, its unit and its date order. */
import { type Message, type Phrase, phrase, setting } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { NUMERIC_GAP, parseNumber, withoutUnit } from '../cells.js';
import type { DateOrder, DecimalMark, Label } from '../column.js';
import type { ColumnPlan, SourceFacts } from './column-plan.js';
import { asType, columnNotice, type Fault } from './faults.js';
import { parseDate } from './parse-date.js';
import { DATE_ORDERS, isoDate, likelyType, type Survey } from './survey.js';

export interface Notation {
  readonly type: 'numeric' | 'date';
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
  readonly units?: readonly string[];
  /** Nothing in the column itself settled the decimal mark. */
  readonly assumed?: boolean;
  readonly notice?: Message;
}

/** A cell that could be read in two ways, and the rest of the sentence that says so. */
export interface Ambiguity extends Pick<Fault, 'cures' | 'asCategories'> {
  readonly cell: string;
  readonly problem: string;
}

/** The decimal mark that a column proves, if any. */
export function provenDecimal({ onlyWith }: Survey): DecimalMark | undefined {
  if (onlyWith['.'] === 0 && onlyWith[','] === 0) return undefined;
  return onlyWith[','] > onlyWith['.'] ? ',' : '.';
}

const orSchema = ({ feature }: ColumnPlan): Phrase[] =>
  feature ? [] : [phrase`to predict, pass the model as ${setting('schema')}`];

function mixedUnits(plan: ColumnPlan, { signs, mixedMeasures }: Survey): Ambiguity | undefined {
  const mixing = (first: string, cell: string, ...cures: Phrase[]): Ambiguity => ({
    cell,
    problem: `is not in the unit of ${quote(first)}`,
    cures: ['write the column in one unit', ...cures],
    asCategories: !plan.feature,
  });
  if (mixedMeasures) return mixing(mixedMeasures.uses[0].cell, mixedMeasures.uses[1].cell);
  // A bare amount among dollars is dollars, but a bare 0.5 among percentages may be 50%.
  const cells = [...signs].filter(([sign]) => sign || signs.has('%')).map(([, cell]) => cell);
  if (cells.length < 2 || plan.declared) return undefined;
  return mixing(cells[0], cells[1], phrase`pass ${asType([plan.name], 'numeric')} to ignore the signs`);
}

/** The option decides the mark; then the column itself, the other columns, the model, and custom. */
function numberNotation(
  plan: ColumnPlan,
  source: SourceFacts,
  survey: Survey,
  tableDecimal: DecimalMark | undefined,
): Notation | Ambiguity {
  const notation = { type: 'numeric', units: survey.units } as const;
  const noticeOf = (says: string, ...cures: Phrase[]): Message | undefined =>
    plan.feature ? undefined : columnNotice(plan.name, says, ...cures);
  const cell = survey.twoWayNumber;
  const proven = provenDecimal(survey);
  if (source.decimal) return { ...notation, decimal: source.decimal };
  if (proven || !cell) {
    const isOdd = proven === ',' && source.delimiter === ',';
    return {
      ...notation,
      decimal: proven,
      notice: isOdd ? noticeOf('read commas as decimal marks') : undefined,
    };
  }
  const trained = plan.feature?.spelling?.decimal;
  if (tableDecimal || trained) return { ...notation, decimal: tableDecimal ?? trained, assumed: !trained };
  // Those who write decimal commas separate cells with semicolons or tabs.
  const hasComma = cell.includes(',');
  const isCustom = hasComma
    ? source.delimiter === ',' || /[$£¥₹]/.test(cell)
    : source.delimiter !== ';' || plan.feature;
  const withPoint = parseNumber(cell, '.');
  const [point, comma] = [setting('decimal', '.'), setting('decimal', ',')];
  if (!isCustom && source.kind !== 'memory') {
    const cures = [phrase`pass ${point} or ${comma} to name the decimal mark`, ...orSchema(plan)];
    return { cell, problem: `could be ${withPoint} or ${parseNumber(cell, ',')}`, cures };
  }
  const cures = source.kind === 'memory' ? [] : [phrase`pass ${comma} if that is a decimal comma`];
  const notice = hasComma ? noticeOf(`read ${quote(cell)} as ${withPoint}`, ...cures) : undefined;
  return { ...notation, decimal: '.', assumed: true, notice };
}

/** Whether, in this order, the dates fall on one day of the month and mostly step evenly into a new year. */
function isMonthlySeries(cells: readonly string[], order: DateOrder): boolean {
  const dates = cells.map((cell) => new Date(parseDate(cell, order)));
  if (dates.some((date) => date.getUTCDate() !== dates[0].getUTCDate())) return false;
  const months = [...new Set(dates.map((date) => 12 * date.getUTCFullYear() + date.getUTCMonth()))];
  months.sort((a, b) => a - b);
  const steps = months.slice(1).map((month, at) => month - months[at]);
  const least = Math.min(...steps);
  const isEven = steps.length > 1 && steps.filter((step) => step === least).length > steps.length / 2;
  return isEven && least < 12 && dates.some((date) => date.getUTCFullYear() !== dates[0].getUTCFullYear());
}

const ORDER_NAMES = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };

function dateNotation(
  plan: ColumnPlan,
  source: SourceFacts,
  { fitting, unorderedDates, twoWayDate: cell }: Survey,
): Notation | Ambiguity {
  const type = 'date';
  const given = source.dateOrder ?? plan.spelling?.dateOrder ?? plan.feature?.spelling?.dateOrder;
  const best = Math.max(...Object.values(fitting));
  if (best === 0 || given) return { type, dateOrder: given };
  const orders = DATE_ORDERS.filter((order) => fitting[order] === best);
  if (orders.length === 1 || !cell) return { type, dateOrder: orders[0] };
  const noticeOf = (how: string): Message => columnNotice(plan.name, `read ${quote(cell)} ${how}`);
  const monthly = orders.filter((order) => isMonthlySeries(unorderedDates, order));
  if (monthly.length === 1) {
    const notice = noticeOf(`${ORDER_NAMES[monthly[0]]}, since the dates then go month by month`);
    return { type, dateOrder: monthly[0], notice };
  }
  // Those who put the month first do not write dates with points.
  if (/^\d+\.\d+\./.test(cell) && orders[0] === 'dmy')
    return { type, dateOrder: 'dmy', notice: noticeOf('as day.month.year') };
  const choices = orders.map((order, at) => [at ? ' or ' : '', setting('dateOrder', order)]);
  const cures =
    source.kind === 'memory'
      ? ['write dates as 2024-04-03', 'pass Date objects']
      : [phrase`pass ${choices}`, ...orSchema(plan)];
  return { cell, problem: 'is ambiguous: nothing in the column settles the order of day and month', cures };
}

/** How to read a column; undefined for text. `tableDecimal` is the mark that the other columns agree on. */
export function chooseNotation(
  plan: ColumnPlan,
  source: SourceFacts,
  survey: Survey,
  tableDecimal: DecimalMark | undefined,
): Notation | Ambiguity | undefined {
  const type = likelyType(survey, plan);
  if (type === 'categorical') return undefined;
  if (type === 'date') return dateNotation(plan, source, survey);
  return mixedUnits(plan, survey) ?? numberNotation(plan, source, survey, tableDecimal);
}

/** A trimmed cell's value: NaN if it is missing, undefined if it does not fit the notation. */
export function readValue(
  cell: Label | null,
  { type, decimal, dateOrder, units }: Notation,
): number | undefined {
  if (cell === null) return NaN;
  if (typeof cell !== 'string') return typeof cell === 'number' ? cell : undefined;
  const text = withoutUnit(cell, units);
  const value =
    type === 'date' ? isoDate(text, dateOrder) || parseDate(text, dateOrder) : parseNumber(text, decimal);
  return Number.isNaN(value) && !NUMERIC_GAP.test(text) ? undefined : value;
}
