import { finePercentText, grouped } from '../../core/words.js';
import { DAY } from '../../table/format-date.js';

/** Three digits, or up to a million all those before the point; a dash where it is undefined. */
export function figure(value: number | null): string {
  if (value === null) return '–';
  const size = Math.abs(value);
  if (size >= 1e12 || (size > 0 && size < 1e-4)) return value.toExponential(2);
  if (size >= 1e6) return size >= 1e9 ? `${figure(value / 1e9)}B` : `${figure(value / 1e6)}M`;
  return size >= 100 ? grouped(Math.round(value)) : size === 0 ? '0' : value.toPrecision(3);
}

export const percent = (share: number | null): string => (share === null ? '–' : finePercentText(share));

/** A count, or a weight that may have a fraction. */
export const weight = (value: number): string => grouped(Number(value.toFixed(1)));

const TIME_UNITS = [
  [DAY, 'days'],
  [3_600_000, 'hours'],
  [60_000, 'minutes'],
  [1000, 'seconds'],
] as const;

/** The largest unit of time that goes into `time`, and its name. */
export const timeUnitOf = (time: number) =>
  TIME_UNITS.find(([unit]) => Math.abs(time) >= unit) ?? TIME_UNITS[3];

/** A difference between two dates. */
export function duration(time: number | null): string {
  if (!time) return figure(time);
  const [unit, name] = timeUnitOf(time);
  return `${figure(time / unit)} ${name}`;
}

/** Short ticks for numbers of any size: 0.25, 1500, 250k. */
export function tick(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e12) return Number(value.toPrecision(8)).toExponential();
  const [unit, suffix] =
    size >= 1e9 ? [1e9, 'B'] : size >= 1e6 ? [1e6, 'M'] : size >= 1e4 ? [1e3, 'k'] : [1, ''];
  return `${Number((value / unit).toPrecision(8))}${suffix}`;
}

export const percentTick = (share: number): string => `${tick(100 * share)}%`;
