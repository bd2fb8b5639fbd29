import { finePercentText, grouped } from '../../core/words.js';
import { DAY } from '../../table/format-date.js';

/** Three digits, or up to a million all those before the point; a dash where it is undefined. */
export function figure(value: number | null): string {
  if (value === null) return '–';
  const size = Math.abs(value);
  if (size >= 1e12 || (size > 0 && size < 1e-4)) return value.toExponential(2);
  if (size >= 1e6) return size >= 1e9 ? `${figure(value / 1e9)}G` : `${figure(value / 1e6)}M`;
  return size >= 100 ? grouped(Math.round(value)) : size === 0 ? '0' : value.toPrecision(3);
}

export const percent = (share: number | null): string => (share === null ? '–' : finePercentText(share));

/** A count, or a weight that may have a fraction. */
export const weight = (value: number): string => grouped(Number(value.toFixed(1)));

/** A difference between two dates. */
export const days = (time: number | null): string =>
  time === null ? figure(null) : `${figure(time / DAY)} days`;
