/** Which parts of each date the trees may split. docs/dates.md gives the reasons. */
import { treeKindOf } from '../options/applicability.js';
import { DATE_PARTS } from '../options/learner-options.js';
import type { LearnerOptions } from '../options/types.js';
import { findColumn } from '../table/cells.js';
import type { Column, FeatureValues } from '../table/column.js';
import { DAY } from '../table/format-date.js';
import { partsOf } from './columns.js';
import { monthNumber, movementOf } from './drift.js';
import { partOf, type Source } from './parts.js';

export type DatePart = (typeof DATE_PARTS)[number];

const HOUR = DAY / 24;
const JUNE = 6;
/** So many rows nearly always show that a part varies. */
const FIRST_LOOK = 1 << 14;
/** In milliseconds from 1970, as for `Date`. */
export const CALENDAR_END = 8.64e15;

function rangeOf(dates: FeatureValues): [first: number, last: number] {
  let [first, last] = [Infinity, -Infinity];
  for (let row = 0; row < dates.length; row++) {
    if (!(Math.abs(dates[row]) <= CALENDAR_END)) continue;
    first = Math.min(first, dates[row]);
    last = Math.max(last, dates[row]);
  }
  return [first, last];
}

/**
 * A part that repeats is used once the table has gone round its cycle: before that it only stands in for the
 * order, and sends later dates back to the start. Year and month keep the order where seasons repeat, as the
 * instant would let a tree copy a row's neighbours in time, which no later row has. A year that has only
 * begun stands in for its season, and would hold later dates there, so it is used only where years differ.
 */
function usualParts(dates: FeatureValues, target: Column | null): DatePart[] {
  const [first, last] = rangeOf(dates);
  const monthCount = monthNumber(last) - monthNumber(first) + 1;
  const movement = target && monthCount >= 12 ? movementOf(dates, target, monthCount) : 'drift';
  const parts: DatePart[] = [movement === 'drift' ? 'instant' : 'month'];
  if (movement === 'seasons and years' || (movement === 'seasons' && partOf(last, 'month') > JUNE))
    parts.push('year');
  if (last - first >= 6 * DAY) parts.push('weekday');
  if (last - first >= 23 * HOUR) parts.push('hour');
  return parts;
}

function varies(dates: FeatureValues, part: DatePart): boolean {
  if (part === 'instant') return true;
  const differ = (cells: FeatureValues): boolean => {
    const [least, most] = rangeOf(partsOf(cells, part));
    return least < most;
  };
  return differ(dates.subarray(0, FIRST_LOOK)) || differ(dates);
}

/** The parts that are worth splitting, of a column that has these dates in the rows of `target`. */
export function chooseParts(
  name: string,
  dates: FeatureValues,
  target: Column | null,
  options: LearnerOptions,
): DatePart[] {
  const { dateParts = 'auto', monotonic = {} } = options;
  // Parts that repeat would take the answer back again.
  if (findColumn(Object.keys(monotonic), name) >= 0) return [];
  const wanted =
    dateParts !== 'auto' ? dateParts : treeKindOf(options) === 'cart' ? usualParts(dates, target) : [];
  return wanted.filter((part) => varies(dates, part));
}

/** From each column's parts, in any order. One that has none is split as it is. */
export function sourcesOf(partsByColumn: readonly (readonly DatePart[])[]): Source[] | undefined {
  if (partsByColumn.every((parts) => parts.every((part) => part === 'instant'))) return undefined;
  return partsByColumn.flatMap((parts, column) =>
    DATE_PARTS.filter((part) => (parts.length > 0 ? parts.includes(part) : part === 'instant')).map((part) =>
      part === 'instant' ? { column } : { column, part },
    ),
  );
}
