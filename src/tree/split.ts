/**
 * Where a missing value goes. 'spread' is C4.5's rule: down every branch, in proportion to the training weight
 * there. 'branch' is an extra, last branch, and with 'none' a missing value has no branch at all.
 */
export type GapRule = 'left' | 'right' | 'spread' | 'branch' | 'none';

/** Values up to and including the threshold go left. Infinity parts missing values from the rest. */
export interface ThresholdSplit {
  readonly kind: 'threshold';
  readonly feature: number;
  readonly threshold: number;
  readonly gaps: 'left' | 'right' | 'spread';
}

interface ByCategory {
  readonly feature: number;
  /** Ascending cuts that turn a number into its bin, the count of cuts below it. Bins are the categories. */
  readonly cuts?: readonly number[];
}

/** CART's split of categories. The lists hold ascending category codes. */
export interface SubsetSplit extends ByCategory {
  readonly kind: 'subset';
  readonly left: readonly number[];
  readonly right: readonly number[];
  readonly gaps: 'left' | 'right';
  /** Where a category in neither list goes, one that training never saw included. */
  readonly others: 'left' | 'right';
  /** Rare categories were sent to `others` as a group, so for them it is a branch and not a fallback. */
  readonly pooled: boolean;
}

/** One branch for each of the ascending `categories`. Any other is missing under 'spread', else branchless. */
export interface MultiwaySplit extends ByCategory {
  readonly kind: 'multiway';
  readonly categories: readonly number[];
  readonly gaps: 'branch' | 'spread' | 'none';
}

export type CategorySplit = SubsetSplit | MultiwaySplit;
export type Split = ThresholdSplit | CategorySplit;

export function branchCount(split: Split): number {
  return split.kind === 'multiway' ? split.categories.length + Number(split.gaps === 'branch') : 2;
}

/** A split's categories in ascending order, each doubled, plus 1 if it is on a subset's right. */
export function entriesOf(split: CategorySplit): number[] {
  const isSubset = split.kind === 'subset';
  const left = isSubset ? split.left : split.categories;
  const right = isSubset ? split.right : [];
  const entries = [];
  for (let l = 0, r = 0; l < left.length || r < right.length; ) {
    const isRight = r < right.length && (l === left.length || right[r] < left[l]);
    entries.push(isRight ? (right[r++] << 1) + 1 : left[l++] << 1);
  }
  return entries;
}

/**
 * Receives a tree node by node, each parent before its children and the first child first. Growing,
 * pruning and loading all speak this, so none of them knows how a tree lies in memory.
 */
export interface TreeSink {
  /** Takes a ThresholdSplit's fields one by one, as most nodes are these. */
  threshold(feature: number, threshold: number, gaps: ThresholdSplit['gaps']): void;
  categories(split: CategorySplit): void;
  /**
   * The training weight of each class present; in regression, of the mean target or, for quantiles, of
   * each target. `entries` holds `count` pairs (class or target, weight).
   */
  leaf(entries: Float64Array, count: number): void;
}

export function sendSplit(sink: TreeSink, split: Split): void {
  if (split.kind === 'threshold') sink.threshold(split.feature, split.threshold, split.gaps);
  else sink.categories(split);
}
