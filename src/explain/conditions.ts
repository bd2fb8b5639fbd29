/**
 * What a branch asks of a row, as data and in words. The words hold users' text as it is: whoever prints
 * them escapes them for the terminal or the page.
 */
import { counted, grouped } from '../core/words.js';
import { likeliestClass } from '../model/forest.js';
import type { Model } from '../model/model.js';
import type { CategorySplit, Split } from '../model/split.js';
import type { NodeView } from '../model/view.js';
import type { Feature, Label } from '../table/column.js';
import { formatDate } from '../table/format-date.js';
import { type BoundOptions, dateBound, numberBound } from './bounds.js';

/** The values above `above`, up to and including `upTo`. Null leaves that end open. */
export interface Interval {
  readonly above: number | null;
  readonly upTo: number | null;
}

interface OnFeature {
  /** A position in the model's `features`. */
  readonly feature: number;
  /** A gap meets the condition. False under C4.5, where a gap is shared among all branches. */
  readonly gaps: boolean;
}

export interface NumberCondition extends OnFeature {
  readonly kind: 'number';
  /** Ascending and apart. Only a set of bins has several; "is missing" has none. */
  readonly intervals: readonly Interval[];
}

export interface CategoryCondition extends OnFeature {
  readonly kind: 'category';
  /** Ascending positions in the feature's `categories`. */
  readonly codes: readonly number[];
  /** Met by every category but `codes`, those that training never saw included. */
  readonly negated: boolean;
}

export type Condition = NumberCondition | CategoryCondition;

function keep(codes: readonly number[], others: readonly number[], ifAmong: boolean): number[] {
  const among = new Set(others);
  return codes.filter((code) => among.has(code) === ifAmong);
}

/** The codes below `count` that meet a condition. */
export function codesMeeting({ codes, negated }: CategoryCondition, count: number): readonly number[] {
  return negated ? keep([...Array(count).keys()], codes, false) : codes;
}

export function binIntervals(bins: readonly number[], cuts: readonly number[]): Interval[] {
  const intervals: Interval[] = [];
  for (const [at, bin] of bins.entries()) {
    const joined = bins[at - 1] === bin - 1 ? intervals.pop() : undefined;
    intervals.push({ above: joined ? joined.above : (cuts[bin - 1] ?? null), upTo: cuts[bin] ?? null });
  }
  return intervals;
}

function categoryBranch(split: CategorySplit, branch: number): CategoryCondition {
  const { feature } = split;
  if (split.kind === 'multiway') {
    const codes = split.categories.slice(branch, branch + 1);
    return { kind: 'category', feature, codes, negated: false, gaps: codes.length === 0 };
  }
  const [side, opposite] = branch === 0 ? (['left', 'right'] as const) : (['right', 'left'] as const);
  const negated = split.others === side;
  return {
    kind: 'category',
    feature,
    codes: split[negated ? opposite : side],
    negated,
    gaps: split.gaps === side,
  };
}

/** What a row has to meet to take a branch, counted from 0. */
export function branchCondition(split: Split, branch: number): Condition {
  const { feature } = split;
  if (split.kind === 'threshold') {
    const end = split.threshold === Number.POSITIVE_INFINITY ? null : split.threshold;
    const right = end === null ? [] : [{ above: end, upTo: null }];
    const intervals = branch === 0 ? [{ above: null, upTo: end }] : right;
    return { kind: 'number', feature, intervals, gaps: split.gaps === (branch === 0 ? 'left' : 'right') };
  }
  const condition = categoryBranch(split, branch);
  if (!split.cuts) return condition;
  const intervals = binIntervals(codesMeeting(condition, split.cuts.length + 1), split.cuts);
  return { kind: 'number', feature, intervals, gaps: condition.gaps };
}

function overlap(a: Interval, b: Interval): Interval[] {
  const above = a.above === null ? b.above : Math.max(a.above, b.above ?? a.above);
  const upTo = a.upTo === null ? b.upTo : Math.min(a.upTo, b.upTo ?? a.upTo);
  return above !== null && upTo !== null && above >= upTo ? [] : [{ above, upTo }];
}

/** Two conditions on one feature, as one. */
function both(a: Condition, b: Condition): Condition {
  const gaps = a.gaps && b.gaps;
  if (a.kind === 'number') {
    const { intervals } = b as NumberCondition;
    return {
      ...a,
      gaps,
      intervals: a.intervals.flatMap((one) => intervals.flatMap((other) => overlap(one, other))),
    };
  }
  const [plain, other] = a.negated ? [b as CategoryCondition, a] : [a, b as CategoryCondition];
  const codes = plain.negated
    ? [...new Set([...plain.codes, ...other.codes])].sort((x, y) => x - y)
    : keep(plain.codes, other.codes, !other.negated);
  return { ...plain, gaps, codes };
}

/** Adds a condition to a list that has at most one for each feature, and keeps it so. */
export function withCondition(merged: readonly Condition[], added: Condition): Condition[] {
  const at = merged.findIndex(({ feature }) => feature === added.feature);
  return at < 0 ? [...merged, added] : merged.with(at, both(merged[at], added));
}

/** One condition for each feature, in the order in which the features first appear. */
export function mergeConditions(path: readonly Condition[]): Condition[] {
  return path.reduce<Condition[]>(withCondition, []);
}

/** The condition of each branch from the root to a node. */
export function conditionsTo(nodes: readonly NodeView[], id: number): Condition[] {
  const path: Condition[] = [];
  for (let node = nodes[id]; node.parent >= 0; node = nodes[node.parent]) {
    const { split, children } = nodes[node.parent];
    path.push(branchCondition(split as Split, node.id - children[0]));
  }
  return path.reverse();
}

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

/** What a node would answer, and on what evidence. */
export interface NodeSummary {
  readonly prediction: Label;
  /** The position of the predicted class; -1 in regression. */
  readonly classIndex: number;
  /** The share of the node's training weight that has the predicted class; null in regression or if empty. */
  readonly confidence: number | null;
  readonly weight: number;
  /** The prediction in words. */
  readonly answer: string;
  /** "12 rows", or "12 rows, 75%" where they are not all of the predicted class. */
  readonly evidence: string;
}

/** Four digits, or more before the point; with `spread`, enough to resolve differences of that size. */
export function numberText(value: number, spread = Math.abs(value)): string {
  const magnitude = (size: number): number => Math.floor(Math.log10(size));
  if (value === 0 || !Number.isFinite(value)) return String(value);
  const own = magnitude(Math.abs(value));
  const digits = Math.max(4, own < 15 ? own + 1 : 0, spread > 0 ? 3 + own - magnitude(spread) : 0);
  return String(Number(value.toPrecision(Math.min(17, digits))));
}

/** Whole percent, but never 0% or 100% unless it is so. */
export function percentText(share: number): string {
  const percent = Math.round(100 * share);
  if (percent === 100 && share < 1 - 1e-12) return '>99%';
  return percent === 0 && share > 0 ? '<1%' : `${percent}%`;
}

/** "12 rows", "3.4 rows". */
export function rowsText(weight: number): string {
  return counted(Number(weight < 1 ? weight.toPrecision(2) : weight.toFixed(2)), 'row');
}

/** `spread` is the range of a regression tree's answers, which decides how many digits they need. */
export function summarizeNode(model: Model, node: NodeView, spread?: number): NodeSummary {
  const { weight } = node;
  if (!model.classes) {
    const [prediction] = node.answer;
    const isDate = model.targetFeature.type === 'date';
    const answer = isDate ? formatDate(Math.round(prediction)) : numberText(prediction, spread);
    return { prediction, classIndex: -1, confidence: null, weight, answer, evidence: rowsText(weight) };
  }
  const classIndex = likeliestClass(model.forest, node.answer, 0);
  const prediction = model.classes[classIndex];
  const confidence = weight > 0 ? node.classWeights[classIndex] / weight : null;
  const percent = percentText(confidence ?? 1);
  const evidence = percent === '100%' ? rowsText(weight) : `${rowsText(weight)}, ${percent}`;
  return { prediction, classIndex, confidence, weight, answer: labelText(prediction), evidence };
}
