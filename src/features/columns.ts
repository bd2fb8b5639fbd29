/** The parts of many rows at once, more quickly than `copse/predict` has room for. */
import type { FeatureColumns, FeatureValues } from '../table/column.js';
import { DAY } from '../table/format-date.js';
import { type CalendarPart, partOf, type Sourced } from './parts.js';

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
