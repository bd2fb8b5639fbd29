import { indices } from '../core/arrays.js';
import { sortByText } from '../core/sort-texts.js';
import { type CategoricalColumn, type Column, type Label, MISSING } from './column.js';
import { formatDate } from './format-date.js';

/** Numbers by value, text by code unit. */
function compareLabels(a: Label, b: Label): number {
  if (typeof a !== typeof b) return typeof a < typeof b ? -1 : 1;
  return a < b ? -1 : a > b ? 1 : 0;
}

/**
 * Sorts and merges the labels that `codes` point to, where null stands for a gap, and renumbers `codes`
 * in place to match.
 */
export function sortCategories(codes: Int32Array, labels: readonly (Label | null)[]): Label[] {
  const order = indices(labels.length).filter((code) => labels[code] !== null);
  if (labels.every((label) => label === null || typeof label === 'string'))
    sortByText(order, labels as string[]);
  else order.sort((a, b) => compareLabels(labels[a] as Label, labels[b] as Label));
  const newCodes = new Int32Array(labels.length).fill(MISSING);
  const categories: Label[] = [];
  for (const code of order) {
    if (labels[code] !== categories.at(-1)) categories.push(labels[code] as Label);
    newCodes[code] = categories.length - 1;
  }
  renumber(codes, newCodes);
  return categories;
}

export function renumber(codes: Int32Array, newCodes: Int32Array): void {
  for (let row = 0; row < codes.length; row++) if (codes[row] !== MISSING) codes[row] = newCodes[codes[row]];
}

/**
 * A column as class labels, each in the type that it was given: numbers in numeric order, dates as ISO
 * text, and strings where a numeric column was made from strings in memory ('0' and '1').
 *
 * So `asTable` needs no hint about the target. Its column is numeric if it can be: take `values` for
 * regression, and `asCategorical(column)` for classification.
 */
export function asCategorical(column: Column): CategoricalColumn {
  if (column.type === 'categorical') return column;
  const { name, values, origin, spelling, declared } = column;
  const codeOfValue = new Map<number, number>();
  const codes = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    let code = Number.isNaN(value) ? MISSING : codeOfValue.get(value);
    if (code === undefined) {
      code = codeOfValue.size;
      codeOfValue.set(value, code);
    }
    codes[row] = code;
  }
  const labels = Array.from(codeOfValue.keys(), (value): Label => {
    if (column.type === 'date') return origin?.texts?.get(value) ?? formatDate(value);
    return origin?.strings ? (origin.texts?.get(value) ?? String(value)) : value;
  });
  const categories = sortCategories(codes, labels);
  return {
    name,
    type: 'categorical',
    codes,
    categories,
    ...(spelling && { spelling }),
    ...(declared && { declared }),
  };
}

/** How many rows have each code. Gaps and unseen categories are passed over. */
export function countByCode(codes: ArrayLike<number>, categoryCount: number): Int32Array {
  const counts = new Int32Array(categoryCount);
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) counts[codes[row]]++;
  return counts;
}
