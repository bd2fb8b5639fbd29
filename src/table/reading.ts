import { CopseError } from '../core/errors.js';
import { type DecimalMark, NUMERIC_GAP, parseNumber, quote } from './cells.js';
import type { ColumnType, Feature, Label, Spelling } from './column.js';
import { type DateOrder, parseDate } from './parse-date.js';
import { DATE_ORDERS, type Survey } from './survey.js';

/** What all columns of one table share while they are read. */
export interface Source {
  /** Text files merge spellings of a category; in memory, only blanks are gaps in text. */
  readonly kind: 'memory' | 'text-file' | 'typed-file';
  readonly delimiter?: string;
  readonly missing?: readonly string[];
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
  /** Names a row for a message, such as `row 41 (line 42)`. */
  locate(row: number): string;
}

/** What is known of a column before its cells are seen. */
export interface ColumnPlan {
  readonly name: string;
  readonly type?: ColumnType;
  readonly declared?: boolean;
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
  readonly notice?: string;
}

/** An option as this source's user would write it: a flag for a file, a property for data in memory. */
export function typesOption(source: Source, name: string, type: ColumnType): string {
  return source.kind === 'memory'
    ? `types: { ${quote(name)}: '${type}' }`
    : `--types ${/^[\p{L}\p{N}_.-]+$/u.test(name) ? `${name}=${type}` : quote(`${name}=${type}`)}`;
}

/** The decimal mark that a column proves, if any. */
export function provenDecimal({ onlyWith }: Survey): DecimalMark | undefined {
  if (onlyWith['.'] === 0 && onlyWith[','] === 0) return undefined;
  return onlyWith[','] > onlyWith['.'] ? ',' : '.';
}

export interface Evidence {
  readonly plan: ColumnPlan;
  readonly source: Source;
  readonly survey: Survey;
  /** The decimal mark that the table's other columns agree on. */
  readonly tableDecimal: DecimalMark | undefined;
  /** An error that names the first row with this text. */
  ambiguous(text: string, problem: string): CopseError;
}

function checkUnits({ plan, source, survey, ambiguous }: Evidence): void {
  // A bare amount among dollars is dollars, but a bare 0.5 among percentages may be 50%.
  const units = [...survey.units].filter(([unit]) => unit || survey.units.has('%'));
  if (units.length < 2 || plan.declared) return;
  const cure = `Write the column in one unit, or pass ${typesOption(source, plan.name, 'numeric')} to ignore the signs.`;
  throw ambiguous(units[1][1], `is not in the unit of ${quote(units[0][1])}. ${cure}`);
}

export function numberReading(evidence: Evidence): Reading {
  const { plan, source, survey, tableDecimal } = evidence;
  const type = 'numeric';
  checkUnits(evidence);
  const cell = survey.twoWayNumber;
  const proven = provenDecimal(survey);
  if (source.decimal || !(proven || cell)) return { type, decimal: source.decimal };
  if (proven || !cell) {
    const isOdd = proven === ',' && source.delimiter === ',' && !plan.feature;
    return {
      type,
      decimal: proven,
      notice: isOdd ? `Column ${quote(plan.name)}: read commas as decimal marks.` : undefined,
    };
  }
  const trained = plan.feature?.spelling?.decimal as DecimalMark | undefined;
  if (trained) return { type, decimal: tableDecimal ?? trained };
  if (tableDecimal) return { type, decimal: tableDecimal, assumed: true };
  // Those who write decimal commas separate cells with semicolons or tabs.
  const hasComma = cell.includes(',');
  const isUsual = hasComma
    ? source.delimiter === ',' || /[$£¥₹]/.test(cell)
    : source.delimiter !== ';' || plan.feature;
  const [withPoint, withComma] = [parseNumber(cell, '.'), parseNumber(cell, ',')];
  if (!isUsual && source.kind !== 'memory') {
    throw evidence.ambiguous(
      cell,
      `could be ${withPoint} or ${withComma}. Pass --decimal . or --decimal , to name the decimal mark.`,
    );
  }
  const cure = source.kind === 'memory' ? '' : ' Pass --decimal , if that is a decimal comma.';
  const notice = hasComma
    ? `Column ${quote(plan.name)}: read ${quote(cell)} as ${withPoint}.${cure}`
    : undefined;
  return { type, decimal: '.', assumed: true, notice };
}

export function dateReading({ plan, source, survey, ambiguous }: Evidence): Reading {
  const type = 'date';
  const best = Math.max(...Object.values(survey.fitting));
  const given =
    source.dateOrder ??
    ((plan.spelling?.dateOrder ?? plan.feature?.spelling?.dateOrder) as DateOrder | undefined);
  if (best === 0 || given) return { type, dateOrder: best === 0 && !plan.feature ? source.dateOrder : given };
  const orders = DATE_ORDERS.filter((order) => survey.fitting[order] === best);
  const cell = survey.twoWayDate;
  if (orders.length === 1 || !cell) return { type, dateOrder: orders[0] };
  if (/^\d+\.\d+\./.test(cell) && orders[0] === 'dmy') {
    return {
      type,
      dateOrder: 'dmy',
      notice: `Column ${quote(plan.name)}: read ${quote(cell)} as day.month.year.`,
    };
  }
  const flags = orders.map((order) => `--date-order ${order}`).join(' or ');
  const cure =
    source.kind === 'memory' ? 'Write dates as 2024-04-03, or pass Date objects.' : `Pass ${flags}.`;
  throw ambiguous(cell, `is ambiguous: nothing in the column settles the order of day and month. ${cure}`);
}

/** A trimmed cell's value: NaN for a gap, undefined if it does not fit the reading. */
export function readValue(cell: Label | null, reading: Reading): number | undefined {
  if (typeof cell !== 'string') return cell === null ? NaN : typeof cell === 'number' ? cell : undefined;
  const value =
    reading.type === 'date' ? parseDate(cell, reading.dateOrder) : parseNumber(cell, reading.decimal);
  return Number.isNaN(value) && !NUMERIC_GAP.test(cell) ? undefined : value;
}

export const TOTAL =
  /^(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt|totaal|totale|итого|合计|总计|合計)(?![\p{L}])/iu;

export function strayError(
  plan: ColumnPlan,
  source: Source,
  reading: Reading,
  cell: Label,
  row: number,
): CopseError {
  const where = `Column ${quote(plan.name)}, ${source.locate(row)}: ${quote(cell)}`;
  const text = String(cell);
  if (TOTAL.test(text))
    return new CopseError('BAD_DATA', `${where} looks like a totals row. Remove that row.`);
  if (text === plan.name) return new CopseError('BAD_DATA', `${where} repeats the header. Remove that row.`);
  const fits = (other: Partial<Reading>): boolean => readValue(text, { ...reading, ...other }) !== undefined;
  let problem = reading.type === 'date' ? 'is not a date' : 'is not a number';
  if (reading.type === 'date' && DATE_ORDERS.some((dateOrder) => fits({ dateOrder }))) {
    problem = `does not fit the column's date order${reading.dateOrder ? ` (${reading.dateOrder})` : ''}`;
  } else if (reading.type === 'numeric' && (fits({ decimal: ',' }) || fits({ decimal: '.' }))) {
    problem = `does not fit the column's decimal mark (${quote(reading.decimal ?? '.')})`;
  }
  const cures = ['Fix the cell', source.kind === 'memory' ? 'make it null' : 'add it to --missing'];
  if (!plan.type) cures.push(`pass ${typesOption(source, plan.name, 'categorical')}`);
  const last = cures.pop();
  const units = row === 0 && source.kind === 'text-file' ? ' If this is a row of units, remove it.' : '';
  return new CopseError('BAD_DATA', `${where} ${problem}. ${cures.join(', ')}, or ${last}.${units}`);
}
