import type { CategorySplit, Split } from '../../tree/split.js';

/** The values above `above`, up to and including `upTo`. Null leaves that end open. */
export interface Interval {
  readonly above: number | null;
  readonly upTo: number | null;
}

interface OnFeature {
  /** A position in the model's `treeFeatures`. */
  readonly feature: number;
  /** A missing value meets the condition. False under C4.5, which shares its row among all branches. */
  readonly gaps: boolean;
}

interface NumberCondition extends OnFeature {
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
