/** From a model's columns to the features that its trees split. `copse/predict` holds all of this file. */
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

/** One row's columns become its features, in place: none comes before its column, so the last is written first. */
export function spreadParts({ sources = [] }: Sourced, cells: Float64Array): void {
  for (let at = sources.length; at--; ) cells[at] = partOf(cells[sources[at].column], sources[at].part);
}
