/** The parts of a date by whole-number arithmetic, for the exports that have no calendar, or none to rely on. */
import { DAY } from '../table/format-date.js';
import type { CalendarPart } from './parts.js';

/** `/` rounds down. Nothing that is divided is negative, and everything fits 64 bits. */
type Operator = '+' | '-' | '*' | '/' | '%';
export type Operate<Value> = (left: Value, operator: Operator, right: Value | number) => Value;

/** The calendar repeats every 400 years, weekdays included. */
const DAYS_IN_400_YEARS = 146_097;
const DAYS_IN_4_YEARS = 1461;
const DAYS_FROM_MARCH_TO_DECEMBER = 306;
/** Time is counted from a 1 March, so that a leap day ends its year. This one was a Wednesday, before any date. */
const FIRST_YEAR = -280_000;
const DAYS_FROM_YEAR_0_TO_1970 = 719_468;
const DAYS_TO_1970 = DAYS_FROM_YEAR_0_TO_1970 - (FIRST_YEAR / 400) * DAYS_IN_400_YEARS;

/** `epoch` is whole milliseconds from 1970, within `CALENDAR_END`. Tests hold this to `partOf`. */
export function partByArithmetic<Value>(operate: Operate<Value>, epoch: Value, part: CalendarPart): Value {
  /** From left to right. */
  const work = (start: Value, ...steps: [Operator, Value | number][]): Value =>
    steps.reduce((left, [operator, right]) => operate(left, operator, right), start);

  const time = work(epoch, ['+', DAYS_TO_1970 * DAY]);
  if (part === 'hour') return work(time, ['/', DAY / 24], ['%', 24]);
  const days = work(time, ['/', DAY]);
  if (part === 'weekday') return work(days, ['+', 2], ['%', 7], ['+', 1]);

  // Counted in quarters of a day, all centuries are equally long, and so are all the years of one.
  const quarters = work(days, ['*', 4], ['+', 3]);
  const inCentury = work(quarters, ['%', DAYS_IN_400_YEARS], ['/', 4], ['*', 4], ['+', 3]);
  // From March, each five months have 153 days.
  const fifths = work(inCentury, ['%', DAYS_IN_4_YEARS], ['/', 4], ['*', 5], ['+', 2]);
  if (part === 'day') return work(fifths, ['%', 153], ['/', 5], ['+', 1]);
  const months = work(fifths, ['/', 153], ['+', 2]);
  if (part === 'month') return work(months, ['%', 12], ['+', 1]);

  const years = work(
    quarters,
    ['/', DAYS_IN_400_YEARS],
    ['*', 100],
    ['+', work(inCentury, ['/', DAYS_IN_4_YEARS])],
    ['+', work(months, ['/', 12])],
  );
  if (part === 'year') return work(years, ['-', -FIRST_YEAR]);
  const before = work(years, ['-', 1]);
  const centuries = work(before, ['/', 100]);
  const lastMarch = work(
    before,
    ['*', DAYS_IN_4_YEARS],
    ['/', 4],
    ['-', centuries],
    ['+', work(centuries, ['/', 4])],
  );
  return work(days, ['-', lastMarch], ['-', DAYS_FROM_MARCH_TO_DECEMBER - 1]);
}
