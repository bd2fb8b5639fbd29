/** Invented tables whose target follows the calendar. */
import { Random } from '../../src/core/random.js';

export const DAY = 86_400_000;
export const isWeekend = (date) => date.getUTCDay() % 6 === 0;
export const season = (date) => Math.cos((2 * Math.PI * date) / (365.25 * DAY));

/** `signal` gets a row's date, and how far through the table it is. The noise is from −1 to 1. */
export function datedRows(count, signal, { step = DAY, start = '2019-01-01' } = {}) {
  const random = new Random(count);
  return Array.from({ length: count }, (_, row) => {
    const day = new Date(Date.parse(start) + row * step);
    return { day, y: signal(day, row / count) + random.below(2001) / 1000 - 1 };
  });
}

/** Three years in which the season, the weekend, the hour and a shop all count. Some dates are missing. */
export function shopRows(count = 900) {
  const signal = (day) => 6 * season(day) + 5 * isWeekend(day) + 4 * (day.getUTCHours() >= 12);
  return datedRows(count, signal, { step: Math.round((1090 * DAY) / count) }).map(({ day, y }, row) => ({
    size: row % 5,
    day: row % 29 === 0 ? null : day,
    shop: 'abc'[row % 3],
    y: y + (row % 3),
  }));
}

export const asCsv = (rows) =>
  [
    Object.keys(rows[0]),
    ...rows.map((row) => Object.values(row).map((cell) => cell?.toJSON?.() ?? cell)),
  ].join('\n');
