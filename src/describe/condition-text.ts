/** Conditions in words. They hold users' text as it is: whoever prints them escapes them. */

import { grouped } from '../core/words.js';
import type { Feature, Label } from '../table/column.js';
import { type BoundOptions, dateBound, numberBound } from './bounds.js';
import { type CategoryCondition, type Condition, codesMeeting, type Interval } from './conditions.js';

export interface WordOptions extends BoundOptions {
  /** Longer lists of categories end in "and 12 more". The default is 8, or all with `exact`. */
  readonly mostCategories?: number;
}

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
  const names = codes.slice(0, mostCategories).map((code) => labelText(categories[code]));
  if (codes.length <= 1) return codes.length === 0 ? '' : `${negated ? '!=' : '='} ${names[0]}`;
  const more = codes.length > names.length ? ` and ${grouped(codes.length - names.length)} more` : '';
  return `${negated ? 'not in' : 'in'} {${names.join(', ')}${more}}`;
}

/**
 * A condition without its feature's name: "<= 2.45", "in (2, 4]", "= Senior", "in {a, b} or missing",
 * "is missing". Gaps are mentioned for the features that had gaps in training.
 */
export function testText(
  condition: Condition,
  features: readonly Feature[],
  options: WordOptions = {},
): string {
  const feature = features[condition.feature];
  const test =
    condition.kind === 'number'
      ? condition.intervals.map((interval) => intervalTest(interval, feature, options)).join(' or ')
      : categoryTest(condition, feature, options);
  if (test === '') return condition.gaps ? 'is missing' : 'in {}';
  return condition.gaps && feature.hasGaps ? `${test} or missing` : test;
}

/** "age <= 30.5 or missing" */
export function conditionText(
  condition: Condition,
  features: readonly Feature[],
  options?: WordOptions,
): string {
  return `${features[condition.feature].name} ${testText(condition, features, options)}`;
}
