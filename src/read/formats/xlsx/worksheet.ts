import { DAY } from '../../../table/format-date.js';
import { Unreadable } from '../../../table/infer/faults.js';
import { parseDate } from '../../../table/infer/parse-date.js';
import { ensureSound } from '../../sheet.js';
import { RichText, type Workbook } from './workbook.js';
import { type Attributes, parseXml } from './xml.js';

/** Day 0 of Excel's calendar, as it counts from March 1900 on. A time with no date is a `Date` on this day. */
export const DAY_ZERO = Date.UTC(1899, 11, 30);
const DAYS_TO_1904 = 1462;
const MOST_ROWS = 2 ** 20;
const MOST_COLUMNS = 2 ** 14;

const UNSAVED = new Unreadable(
  'the formulas have no saved values',
  'open the workbook in a spreadsheet program, recalculate it and save it',
);

interface Position {
  /** From 1. */
  readonly line: number;
  /** From 0. */
  readonly column: number;
}

export interface Worksheet {
  /** Only those that hold a value, with holes for empty cells. */
  readonly rows: { readonly cells: unknown[]; readonly line: number }[];
  readonly merges: [first: Position, last: Position][];
  /** For each column, how many more times than dates it has. */
  readonly timeSurplus: number[];
  width: number;
  valueCount: number;
}

/** From a reference such as `AB12`. */
function positionOf(reference: string): Position {
  let [at, column] = [0, 0];
  for (; reference.charCodeAt(at) > 64; at++) column = 26 * column + (reference.charCodeAt(at) & 31);
  return { line: Number(reference.slice(at)), column: column - 1 };
}

/** With `isStart`, `xml` is the start of a sheet, and may break off anywhere. */
export async function readWorksheet(
  xml: Uint8Array,
  workbook: Workbook,
  isStart = false,
): Promise<Worksheet> {
  const sheet: Worksheet = { rows: [], merges: [], timeSurplus: [], width: 0, valueCount: 0 };
  const rich = new RichText();
  /** While every formula has given 0, their cells. */
  let zeroFormulas: [cells: unknown[], column: number][] | undefined = workbook.isUncalculated
    ? []
    : undefined;
  let cells: unknown[] = [];
  let attributes: Attributes = {};
  let [line, column, value, isFormula] = [0, -1, '', false];

  function moment(milliseconds: number, isTime: boolean): Date {
    sheet.timeSurplus[column] = (sheet.timeSurplus[column] ?? 0) + (isTime ? 1 : -1);
    return new Date(Math.round(milliseconds));
  }

  function numberCell(number: number): number | Date {
    ensureSound(!Number.isNaN(number));
    const shown = workbook.styles[Number(attributes.s ?? 0)] ?? 'number';
    if (shown === 'number') return number;
    // A format may show only the time of a date.
    if (shown === 'duration' || (shown === 'time' && number < 366))
      return moment(DAY_ZERO + number * DAY, true);
    // Excel counts a 29 February 1900, which there never was.
    const skippedDays = workbook.countsFrom1904 ? DAYS_TO_1904 : number < 60 ? 1 : 0;
    return moment(DAY_ZERO + (number + skippedDays) * DAY, false);
  }

  function isoCell(text: string): Date | string {
    const isTime = /^T?\d\d:/.test(text);
    const instant = parseDate(isTime ? `1899-12-30T${text.replace('T', '')}` : text);
    return Number.isNaN(instant) ? text : moment(instant, isTime);
  }

  function closedCell(): unknown {
    const { t: type = 'n' } = attributes;
    if (type === 'inlineStr') return rich.take() || value;
    if (value === '') return isFormula && type !== 'str' ? UNSAVED : '';
    if (type === 's') {
      ensureSound(Number(value) in workbook.strings);
      return workbook.strings[Number(value)];
    }
    if (type === 'b') return value === '1' || value === 'true';
    return type === 'n' ? numberCell(Number(value)) : type === 'd' ? isoCell(value) : value;
  }

  function store(cell: unknown): void {
    if (isFormula && value === '0') zeroFormulas?.push([cells, column]);
    else if (isFormula) zeroFormulas = undefined;
    if (cell === '') return;
    ensureSound(line <= MOST_ROWS && column >= 0 && column < MOST_COLUMNS);
    if (cells.length === 0) sheet.rows.push({ cells, line });
    cells[column] = cell;
    sheet.width = Math.max(sheet.width, column + 1);
    sheet.valueCount++;
  }

  function open(name: string, attributesOf: () => Attributes): void {
    if (name === 'c') {
      attributes = attributesOf();
      column = attributes.r ? positionOf(attributes.r).column : column + 1;
      value = '';
      isFormula = false;
    } else if (name === 'row') {
      const next = Number(attributesOf().r ?? line + 1);
      ensureSound(next > line);
      [line, column, cells] = [next, -1, []];
    } else if (name === 'f') isFormula = true;
    else if (name === 'mergeCell') {
      const [first, last = first] = (attributesOf().ref ?? '').split(':').map(positionOf);
      sheet.merges.push([first, last]);
    } else rich.open(name);
  }

  function close(name: string, text: string): void {
    if (name === 'v') value = text;
    else if (name === 'c') store(closedCell());
    else rich.close(name, text);
  }

  await parseXml(xml, { open, close }, isStart);
  // XlsxWriter, which cannot calculate, saves 0 for every formula.
  for (const [row, at] of zeroFormulas ?? []) row[at] = UNSAVED;
  return sheet;
}
