export type DateOrder = 'dmy' | 'mdy' | 'ymd';

const DATE =
  /^(\d+|[a-z]+)[-/. 年]+(\d\d?|[a-z]+)(?:[-/., 月]+(\d+)日?(?:[T ,]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?)?)?$/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const MONTH_AND_YEAR = /^[a-z]+[- ]\d{4}$/i;
const MONTHS = 'january february march april may june july august september october november december';

const monthNumber = (text: string): number =>
  +text || MONTHS.split(' ').findIndex((name) => text[2] && name.startsWith(text.toLowerCase())) + 1;

/**
 * UTC epoch milliseconds, or NaN. A time with no zone is UTC. `order` is needed only where neither a
 * leading year nor a month's name settles it. `Date.parse` would depend on the engine and the time zone.
 */
export function parseDate(text: string, order?: unknown): number {
  const [, a = '', b = '', c, hour = 0, minute = 0, second = 0, half, sign, zoneHours = 0, zoneMinutes = 0] =
    DATE.exec(text.replace(WEEKDAY, '').replace(MONTH_AND_YEAR, '1 $&')) ?? [];
  const known = /^\d{4}$/.test(a) ? 'ymd' : !+a && a > '9' ? 'mdy' : !+b && order !== 'ymd' ? 'dmy' : order;
  const [year = '', month, day = 1] = known === 'ymd' ? [a, b, c] : known === 'mdy' ? [c, a, b] : [c, b, a];
  if (!known || !/^(\d\d){1,2}$/.test(year) || !(c || /^\d{4}-\d\d$/.test(text))) return NaN;
  const date = new Date(0);
  date.setUTCFullYear(year[2] ? +year : +year + (+year < 69 ? 2000 : 1900), monthNumber(month) - 1, +day);
  if (date.getUTCMonth() !== monthNumber(month) - 1 || +day > 31 || +hour > 24 || +minute > 59) return NaN;
  const hours = half ? (+hour % 12) + (/p/i.test(half) ? 12 : 0) : +hour;
  const zone = (+zoneHours * 60 + +zoneMinutes) * (sign === '-' ? -1 : 1);
  return +date + (hours * 60 + +minute - zone) * 60_000 + Math.round(+second * 1000);
}
