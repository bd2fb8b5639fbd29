/** SHAP values in words. */
import { finePercentText, numberText } from '../core/words.js';
import type { Model } from '../model/model.js';
import { DAY, formatDate } from '../table/format-date.js';
import type { Cell } from '../table/table.js';
import { factText, valueOfCell } from './facts.js';

export interface Contribution {
  readonly feature: string;
  /** Null for a missing value, and for a category that training never saw. */
  readonly value: Cell;
  /** "age is 31", "age is missing". */
  readonly text: string;
  /** The feature's SHAP value. */
  readonly contribution: number;
}

/** One row's `values`, or the first `count` of them, largest first whatever their sign. */
export function contributionsOf(
  { features }: Model,
  cellOf: (column: number) => number,
  values: readonly number[],
  count = values.length,
): Contribution[] {
  return [...values.keys()]
    .sort((a, b) => Math.abs(values[b]) - Math.abs(values[a]))
    .slice(0, count)
    .map((column) => ({
      feature: features[column].name,
      value: valueOfCell(features[column], cellOf(column)),
      text: factText(features[column], cellOf(column)),
      contribution: values[column],
    }));
}

/** How to write the output, and differences in it, with as many decimals as the largest of these needs. */
export function outputWords({ classes, targetFeature }: Model, largest: number) {
  const signed = (text: string): string => (text.startsWith('-') ? text : `+${text}`);
  if (classes) {
    return { level: finePercentText, change: (share: number) => signed(finePercentText(share)) };
  }
  if (targetFeature.type === 'date') {
    const days = (time: number): string => signed(`${(time / DAY).toFixed(1)} days`);
    return { level: (time: number) => formatDate(Math.round(time)), change: days };
  }
  const decimals = Math.max(0, 3 - Math.floor(Math.log10(largest || 1)));
  return {
    level: (value: number) => numberText(value, largest),
    change: (value: number) =>
      signed(decimals > 12 || largest >= 1e15 ? value.toExponential(3) : value.toFixed(decimals)),
  };
}
