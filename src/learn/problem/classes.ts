import { sum } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { quote } from '../../core/words.js';
import type { LearnerOptions } from '../../options/types.js';
import type { CategoricalColumn, Label } from '../../table/column.js';

/** Flags and JSON keys are text, so a class may be named by its spelling, and in any case. */
function findClass(categories: readonly Label[], label: Label, option: string): number {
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

export function classTotals(
  { codes, categories }: CategoricalColumn,
  rowWeights: Float64Array | null,
): Float64Array {
  const totals = new Float64Array(categories.length);
  for (let row = 0; row < codes.length; row++)
    if (codes[row] >= 0) totals[codes[row]] += rowWeights?.[row] ?? 1;
  return totals;
}

/** The class that the user named, or else the rarer of two; of two equally common, the second. */
export function positiveClass(
  target: CategoricalColumn,
  { positive, threshold }: LearnerOptions,
): Label | undefined {
  if (threshold !== undefined && target.categories.length !== 2) {
    throw new CopseError(
      'BAD_OPTION',
      phrase`${setting('threshold')} needs two classes, and the target ${quote(target.name)} has ${target.categories.length}.`,
      { cures: [phrase`use ${setting('classWeights')}`] },
    );
  }
  if (positive !== undefined) return target.categories[findClass(target.categories, positive, 'positive')];
  if (target.categories.length !== 2) return undefined;
  const [first, second] = classTotals(target, null);
  return target.categories[first < second ? 0 : 1];
}

/** A weight for each class. 'balanced' gives every class the same total, and keeps the sum. */
export function classFactors(
  classes: readonly Label[],
  totals: Float64Array,
  classWeights: NonNullable<LearnerOptions['classWeights']>,
): Float64Array {
  if (classWeights === 'balanced') {
    const share = sum(totals) / totals.filter((total) => total > 0).length;
    return totals.map((total) => (total > 0 ? Math.min(Number.MAX_VALUE, share / total) : 0));
  }
  const factors = new Float64Array(classes.length).fill(1);
  for (const [label, weight] of Object.entries(classWeights))
    factors[findClass(classes, label, 'classWeights')] = weight;
  return factors;
}
