/** Conditions in words. They hold users' text as it is: whoever prints them escapes them. */
import { counted, grouped } from '../../core/words.js';
import { type TreeFeature, valueNamesOf } from '../../features/sources.js';
import type { Feature, Label } from '../../table/column.js';
import { type BoundOptions, dateBound, numberBound } from './bounds.js';
import { type CategoryCondition, type Condition, codesMeeting, type Interval } from './conditions.js';

interface WordOptions extends BoundOptions {
  /** Longer lists of categories end in "and 12 more". The default is 8, or all with `exact`. */
  readonly mostCategories?: number;
}

/** Stands for a category that a condition may count, but not name. */
export const UNNAMED = '\0';

/** A category or a class, in quotes only where it could be misread. */
export function labelText(label: Label): string {
  return /^$|^\s|\s$|^"|[,{}]/.test(String(label)) ? JSON.stringify(label) : String(label);
}

function intervalTest({ above, upTo }: Interval, { type }: Feature, options: WordOptions): string {
  const near = [...(options.near ?? []), above, upTo].filter((value) => value !== null);
  const [low, high] = [above, upTo].map((end) =>
    end === null ? null : type === 'date' ? dateBound(end) : numberBound(end, { ...options, near }),
  );
  if (low && high) return `in ${low.isAbove ? '[' : '('}${low.text}, ${high.text}${high.isAbove ? ')' : ']'}`;
  if (low) return `${low.isAbove ? '>=' : '>'} ${low.text}`;
  return high ? `${high.isAbove ? '<' : '<='} ${high.text}` : 'is present';
}

/** A part of a date is a whole number, so its ends are written as the values that they let in. */
function wholeTest({ above, upTo }: Interval): string {
  const [low, high] = [
    above === null ? null : Math.floor(above) + 1,
    upTo === null ? null : Math.floor(upTo),
  ];
  if (low !== null && high !== null) return low === high ? `= ${low}` : `in [${low}, ${high}]`;
  if (low !== null) return `>= ${low}`;
  return high === null ? 'is present' : `<= ${high}`;
}

/** "is Sat or Sun", "is Mar to Jun". */
function namedTest(intervals: readonly Interval[], names: readonly string[]): string {
  const runs = intervals.map(({ above, upTo }) =>
    names.slice(Math.floor(above ?? 0), Math.floor(upTo ?? names.length)),
  );
  if (runs[0]?.length === names.length) return 'is present';
  const words = runs.flatMap((run) => (run.length > 2 ? `${run[0]} to ${run.at(-1)}` : run));
  return words.length > 0 ? `is ${words.join(' or ')}` : '';
}

function numberTest(intervals: readonly Interval[], feature: TreeFeature, options: WordOptions): string {
  const names = valueNamesOf(feature);
  if (names) return namedTest(intervals, names);
  return intervals
    .map((interval) => (feature.part ? wholeTest(interval) : intervalTest(interval, feature, options)))
    .join(' or ');
}

function categoryTest(
  condition: CategoryCondition,
  { categories = [] }: Feature,
  options: WordOptions,
): string {
  const { mostCategories = options.exact ? Number.POSITIVE_INFINITY : 8 } = options;
  const excluded = condition.negated ? condition.codes.length : -1;
  if (excluded === 0) return 'is present';
  // "= female" reads better than "!= male", though it passes over the categories that training never saw.
  const remaining = categories.length - excluded;
  const negated = condition.negated && (remaining === 0 || remaining > Math.max(excluded, 3));
  const codes = negated ? condition.codes : codesMeeting(condition, categories.length);
  if (codes.length === 0) return '';
  const named = codes.filter((code) => categories[code] !== UNNAMED);
  const names = named.slice(0, mostCategories).map((code) => labelText(categories[code]));
  if (names.length === 0)
    return `${negated ? 'not in' : 'in'} {${counted(codes.length, 'rare category', 'rare categories')}}`;
  if (codes.length === 1) return `${negated ? '!=' : '='} ${names[0]}`;
  const more = codes.length > names.length ? ` and ${grouped(codes.length - names.length)} more` : '';
  return `${negated ? 'not in' : 'in'} {${names.join(', ')}${more}}`;
}

/**
 * A condition without its feature's name: "<= 2.45", "in (2, 4]", "= Senior", "in {a, b} or missing",
 * "is missing". Gaps are mentioned for the features that had gaps in training.
 */
export function testText(
  condition: Condition,
  features: readonly TreeFeature[],
  options: WordOptions = {},
): string {
  const feature = features[condition.feature];
  const test =
    condition.kind === 'number'
      ? numberTest(condition.intervals, feature, options)
      : categoryTest(condition, feature, options);
  if (test === '') return condition.gaps ? 'is missing' : 'in {}';
  return condition.gaps && feature.hasGaps ? `${test} or missing` : test;
}

/** "age <= 30.5 or missing" */
export function conditionText(
  condition: Condition,
  features: readonly TreeFeature[],
  options?: WordOptions,
): string {
  return `${features[condition.feature].name} ${testText(condition, features, options)}`;
}
