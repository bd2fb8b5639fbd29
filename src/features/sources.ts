/** From the features that trees split back to the user's columns. */
import { memoized } from '../core/memoized.js';
import type { Feature } from '../table/column.js';
import type { CalendarPart, Source, Sourced } from './parts.js';

export const sourceOf = ({ sources }: Sourced, feature: number): Source =>
  sources?.[feature] ?? { column: feature };

export const columnOfFeature = (forest: Sourced, feature: number): number => sourceOf(forest, feature).column;

/** Credits each column with the amounts of its features. */
export function sumByColumn({ sources }: Sourced, amounts: ArrayLike<number>): number[] {
  if (!sources) return Array.from(amounts);
  const sums: number[] = [];
  for (const [feature, { column }] of sources.entries())
    sums[column] = (sums[column] ?? 0) + amounts[feature];
  return sums;
}

/** A column, or a number that is a part of its dates and has a name such as "weekday of day". */
export interface TreeFeature extends Feature {
  readonly part?: CalendarPart;
}

export const PART_NAMES: Readonly<Record<CalendarPart, string>> = {
  year: 'year',
  month: 'month',
  dayOfYear: 'day of year',
  day: 'day of month',
  weekday: 'weekday',
  hour: 'hour',
};

interface Schema extends Sourced {
  readonly features: readonly Feature[];
}

const featuresOf = memoized(
  ({ features, sources }: Schema): readonly TreeFeature[] =>
    sources?.map(({ column, part }) => {
      const { name, hasGaps } = features[column];
      return part
        ? { name: `${PART_NAMES[part]} of ${name}`, type: 'numeric', hasGaps, part }
        : features[column];
    }) ?? features,
);

/** What a split's `feature` is a position in. `header` is a model's. */
export const treeFeatures = ({ header }: { readonly header: Schema }): readonly TreeFeature[] =>
  featuresOf(header);

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

/** For the parts whose values have names, those of 1, 2, … */
export const valueNamesOf = ({ part }: TreeFeature): readonly string[] | undefined =>
  part === 'month' ? MONTHS : part === 'weekday' ? WEEKDAYS : undefined;
