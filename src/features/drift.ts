/** Whether the target moves on with time, as in a trend or a step, or comes round with the seasons. */
import type { Column, FeatureValues } from '../table/column.js';
import { partOf } from './parts.js';

const MOST_ROWS = 1 << 16;
/** Classes beyond this many share their slots. */
const MOST_SLOTS = 16;
const RECENT_LAGS = [1, 2, 3, 4, 5, 6];
/** Where time does not matter the two differences are alike, and the calendar is to be preferred. */
const MARGIN = 1.25;
/** Years that differ by less than this share of what the seasons do are alike. */
const ALIKE = 0.15;
const MOST_YEARS = 30;

/** Counts months from the year 0. */
export const monthNumber = (date: number): number => 12 * partOf(date, 'year') + partOf(date, 'month');

interface Month {
  rows: number;
  /** Of the target, or of each class's rows. */
  readonly totals: Float64Array;
}

function monthsOf(dates: FeatureValues, target: Column): Map<number, Month> {
  const months = new Map<number, Month>();
  const slots = target.type === 'categorical' ? Math.min(MOST_SLOTS, target.categories.length) : 1;
  const stride = Math.max(1, dates.length / MOST_ROWS);
  for (let at = 0; at < dates.length; at += stride) {
    const row = Math.floor(at);
    const number = monthNumber(dates[row]);
    const [slot, amount] =
      target.type === 'categorical' ? [target.codes[row] % slots, 1] : [0, target.values[row]];
    if (Number.isNaN(number + amount) || slot < 0) continue;
    const month = months.get(number) ?? { rows: 0, totals: new Float64Array(slots) };
    months.set(number, month);
    month.rows++;
    month.totals[slot] += amount;
  }
  return months;
}

/** The mean squared difference of the means of months so far apart; NaN if there are none. A pair weighs as it is sure. */
function differenceAt(months: ReadonlyMap<number, Month>, lags: readonly number[]): number {
  let [sum, total] = [0, 0];
  for (const [number, month] of months) {
    for (const earlier of lags.flatMap((lag) => months.get(number - lag) ?? [])) {
      const weight = (month.rows * earlier.rows) / (month.rows + earlier.rows);
      for (const [slot, amount] of month.totals.entries()) {
        const difference = amount / month.rows - earlier.totals[slot] / earlier.rows;
        sum += weight * difference * difference;
      }
      total += weight;
    }
  }
  return sum / total;
}

/** `'seasons'` alone make each year much like the others, where `'seasons and years'` leave them apart. */
type Movement = 'drift' | 'seasons' | 'seasons and years';

/**
 * The target drifts where a month is more like the months just before it than like itself a year earlier. In a table
 * of just twelve months, the last and the first stand for two that are a year apart.
 */
export function movementOf(dates: FeatureValues, target: Column, monthCount: number): Movement {
  const months = monthsOf(dates, target);
  const withinYear = differenceAt(months, RECENT_LAGS);
  const yearLags = Array.from({ length: MOST_YEARS }, (_, years) => 12 * (years + 1));
  yearLags[0] = Math.min(12, monthCount - 1);
  if (!(differenceAt(months, yearLags.slice(0, 1)) <= MARGIN * withinYear)) return 'drift';
  return differenceAt(months, yearLags) < ALIKE * withinYear ? 'seasons' : 'seasons and years';
}
