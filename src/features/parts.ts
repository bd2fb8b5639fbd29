/** From a model's columns to the features that its trees split. `copse/predict` holds all of this file. */
import type { FeatureColumns, FeatureValues } from '../table/column.js';
import { DAY } from '../table/format-date.js';

/** Each is a whole number, in UTC. A reader may change the date that it is given. */
export const PART_READERS = {
  year: (date: Date): number => date.getUTCFullYear(),
  month: (date: Date): number => date.getUTCMonth() + 1,
  dayOfYear: (date: Date): number => (date.getTime() - date.setUTCMonth(0, 1)) / DAY + 1,
  day: (date: Date): number => date.getUTCDate(),
  /** From 1 on Monday, so that one cut sets the weekend apart. */
  weekday: (date: Date): number => ((date.getUTCDay() + 6) % 7) + 1,
  hour: (date: Date): number => date.getUTCHours(),
};

export type CalendarPart = keyof typeof PART_READERS;

/** Where a feature comes from: one of the model's columns, as it is or by a part of its dates. */
export interface Source {
  readonly column: number;
  readonly part?: CalendarPart;
}

export interface Sourced {
  /** For each feature, in the order of the columns, each of which has one at least. Absent where no date has parts. */
  readonly sources?: readonly Source[];
}

/** NaN for a missing date, and for one beyond the calendar. */
export const partOf = (cell: number, part?: CalendarPart): number =>
  part ? PART_READERS[part](new Date(cell)) : cell;

/** The calendar is slow, so it is asked once for each day or hour, in a cache where each has one slot. */
export function partsOf(cells: FeatureValues, part?: CalendarPart): FeatureValues {
  if (!part) return cells;
  const parts = new Float64Array(cells.length);
  const rowOfSlot = new Int32Array(cells.length);
  const period = part === 'hour' ? DAY / 24 : DAY;
  for (let row = 0; row < cells.length; row++) {
    const key = Math.floor(cells[row] / period);
    const slot = (key >>> 0) % cells.length;
    const known = rowOfSlot[slot];
    parts[row] = known && Math.floor(cells[known] / period) === key ? parts[known] : partOf(cells[row], part);
    rowOfSlot[slot] = row;
  }
  return parts;
}

/** Rows of the model's columns, as its trees read them. */
export const withParts = ({ sources }: Sourced, { rowCount, columns }: FeatureColumns): FeatureColumns => ({
  rowCount,
  columns: sources?.map(({ column, part }) => partsOf(columns[column], part)) ?? columns,
});

/** As `withParts` for one row, in place: no feature comes before its column, so the last is written first. */
export function spreadParts({ sources = [] }: Sourced, cells: Float64Array): void {
  for (let at = sources.length; at--; ) cells[at] = partOf(cells[sources[at].column], sources[at].part);
}
