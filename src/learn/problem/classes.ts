import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import type { LearnerOptions } from '../../options/types.js';
import type { CategoricalColumn, Label } from '../../table/column.js';

/** Flags and JSON keys are text, so a class may be named by its spelling, and in any case. */
function findClass({ categories }: CategoricalColumn, label: Label, option: string): number {
  const spellings = categories.map(String);
  const exact = spellings.indexOf(String(label));
  const index =
    exact >= 0 ? exact : spellings.findIndex((known) => known.toLowerCase() === String(label).toLowerCase());
  if (index >= 0) return index;
  const known = spellings.slice(0, 20).join(', ');
  throw new CopseError(
    'BAD_OPTION',
    phrase`${setting(option)} names "${String(label)}", which is not a class. The classes are ${known}.`,
  );
}

function classTotals(
  { codes, categories }: CategoricalColumn,
  rowWeights: Float64Array | null,
): Float64Array {
  const totals = new Float64Array(categories.length);
  for (let row = 0; row < codes.length; row++)
    if (codes[row] >= 0) totals[codes[row]] += rowWeights?.[row] ?? 1;
  return totals;
}

/** The class that the user named, or else the rarer of two; of two equally common, the second. */
export function positiveClass(target: CategoricalColumn, { positive }: LearnerOptions): Label | undefined {
  if (positive !== undefined) return target.categories[findClass(target, positive, 'positive')];
  if (target.categories.length !== 2) return undefined;
  const [first, second] = classTotals(target, null);
  return target.categories[first < second ? 0 : 1];
}

/** Row weights times class weights. 'balanced' gives every class the same total, and keeps the sum. */
export function withClassWeights(
  target: CategoricalColumn,
  rowWeights: Float64Array | null,
  { classWeights }: LearnerOptions,
): Float64Array | null {
  if (classWeights === undefined) return rowWeights;
  let factors: Float64Array = new Float64Array(target.categories.length).fill(1);
  if (classWeights === 'balanced') {
    const totals = classTotals(target, rowWeights);
    const share = totals.reduce((sum, total) => sum + total) / totals.filter((total) => total > 0).length;
    factors = totals.map((total) => (total > 0 ? share / total : 0));
  } else {
    for (const [label, weight] of Object.entries(classWeights))
      factors[findClass(target, label, 'classWeights')] = weight;
  }
  return new Float64Array(target.codes).map((code, row) => (factors[code] ?? 0) * (rowWeights?.[row] ?? 1));
}
