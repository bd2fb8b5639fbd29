import { clipped, counted, numberText } from '../../core/words.js';
import type { Column, ColumnType } from '../../index.js';
import { countByCode } from '../../table/categories.js';
import { formatDate } from '../../table/format-date.js';
import { countGaps } from '../../table/gaps.js';

export interface ColumnSummary {
  readonly name: string;
  readonly type: ColumnType;
  readonly gaps: number;
  /** The range, or the commonest categories, in words. */
  readonly values: string;
}

const SHOWN_CATEGORIES = 3;
const SHOWN_CHARACTERS = 20;

function valuesText(column: Column): string {
  if (column.type !== 'categorical') {
    let [lowest, highest] = [Infinity, -Infinity];
    for (const value of column.values) {
      if (value < lowest) lowest = value;
      if (value > highest) highest = value;
    }
    const text = (value: number) => (column.type === 'date' ? formatDate(value) : numberText(value));
    return lowest > highest ? '' : `${text(lowest)} to ${text(highest)}`;
  }
  const { codes, categories } = column;
  const counts = countByCode(codes, categories.length);
  const commonest = [...counts.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, SHOWN_CATEGORIES);
  const names = commonest.map((code) => clipped(String(categories[code]), SHOWN_CHARACTERS));
  const others = categories.length - names.length;
  return names.join(' · ') + (others > 0 ? ` and ${counted(others, 'other')}` : '');
}

export function summarize(column: Column): ColumnSummary {
  return { name: column.name, type: column.type, gaps: countGaps(column), values: valuesText(column) };
}
