import type { DateOrder } from '../column.js';

/** Three fields, of which the first two may be a month's name, and whatever follows them. */
const FIELDS = /^(\d+|[a-z]+)[-/. 年]+(\d\d?|[a-z]+)[-/., 月]+(\d+)日?(.*)/i;
/** Nothing, or hours and minutes, with optional seconds, am or pm, and a zone's sign, hours and minutes. */
const TIME =
  /^(?:[T ,]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?)?$/i;
const MONTHS = 'january february march april may june july august september october november december';

/** Rewrites the other forms of a date as three separated fields and a time with colons. */
const spelledOut = (text: string): string =>
  text
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i, '')
    .replace(/^[a-z]+[-. ]+\d{4}$/i, '1 $&') // March 2024
    .replace(/^\d{4}-\d\d$/, '$&-1') // 2024-03
    .replace(/^(\d{4})(\d\d)(\d\d)(?!\d)/, '$1-$2-$3') // 20240314
    .replace(/T(\d\d)(\d\d)(\d\d)/, 'T$1:$2:$3'); // T103000

/** From 1, given a number or at least three letters of a name; 0 for anything else. */
const monthNumber = (text: string): number =>
  +text || MONTHS.split(' ').findIndex((name) => text[2] && name.startsWith(text.toLowerCase())) + 1;

/** A leading year or a month's name settles the order. Only otherwise does the given one count. */
function orderOf(first: string, second: string, given?: DateOrder): DateOrder | undefined {
  if (/^\d{4}$/.test(first)) return given === 'ydm' ? given : 'ymd';
  if (/[a-z]/i.test(first)) return 'mdy';
  return +second || given === 'ymd' ? given : 'dmy';
}

/** Milliseconds from midnight UTC, or NaN. */
function parseTime(text: string): number {
  const [whole, hour = 0, minute = 0, second = 0, half, sign, zoneHours = 0, zoneMinutes = 0] =
    TIME.exec(text) ?? [];
  if (whole === undefined || +hour > 24 || +minute > 59) return NaN;
  const hours = half ? (+hour % 12) + (/p/i.test(half) ? 12 : 0) : +hour;
  const zone = (+zoneHours * 60 + +zoneMinutes) * (sign === '-' ? -1 : 1);
  return (hours * 60 + +minute - zone) * 60_000 + Math.round(+second * 1000);
}

/** UTC epoch milliseconds, or NaN. `Date.parse` would depend on the engine and the time zone. */
export function parseDate(text: string, givenOrder?: DateOrder): number {
  const [, ...fields] = FIELDS.exec(spelledOut(text)) ?? [];
  const order = fields[0] && orderOf(fields[0], fields[1], givenOrder);
  if (!order) return NaN;
  const [year, month, day] = [...'ymd'].map((field) => fields[order.indexOf(field)]);
  const century = year[2] ? 0 : +year < 69 ? 2000 : 1900;
  const monthIndex = monthNumber(month) - 1;
  const date = new Date(0);
  date.setUTCFullYear(century + +year, monthIndex, +day);
  // A day that its month lacks rolls over into another month.
  const exists = /^(\d\d){1,2}$/.test(year) && +day <= 31 && date.getUTCMonth() === monthIndex;
  return exists ? +date + parseTime(fields[3]) : NaN;
}
