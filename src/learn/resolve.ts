/** From the options that a model records to the engine's recipe. */

import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import type { Recipe } from '../grow/recipe.js';
import type { ModelHeader } from '../model/header.js';
import { isForest, treeKindOf } from '../options/applicability.js';
import { DEFAULT_SEED } from '../options/learner-options.js';
import type { LearnerOptions } from '../options/types.js';

export type ResolvedOptions = ModelHeader['options'];

const RARE_CATEGORY_ROWS = 20;
const MAX_SAMPLE_ROWS = 2 ** 30;

function countOf(amount: NonNullable<LearnerOptions['featuresPerSplit']>, total: number): number {
  if (typeof amount === 'number') return amount;
  if (amount === 'all') return total;
  return Math.max(1, amount === 'sqrt' ? Math.floor(Math.sqrt(total)) : Math.round(amount.fraction * total));
}

function refuseAbove(option: string, count: number, most: number, cure: string): number {
  if (count <= most) return count;
  throw new CopseError('BAD_OPTION', phrase`${setting(option)} is ${count}, but ${cure}.`);
}

/** The options count a date as one column. A draw takes the same share of the features as it would of the columns. */
export function recipeFor(
  options: ResolvedOptions,
  rowCount: number,
  columnCount: number,
  featureCount = columnCount,
): Recipe {
  const { algorithm, withReplacement = false, prune, pruneConfidence = 0 } = options;
  const sampleRows = refuseAbove(
    'sampleRows',
    countOf(options.sampleRows ?? 'all', rowCount),
    withReplacement ? MAX_SAMPLE_ROWS : rowCount,
    withReplacement
      ? `the limit is ${MAX_SAMPLE_ROWS}`
      : `only ${rowCount} rows can be drawn without replacement`,
  );
  const columnsPerTree = refuseAbove(
    'featuresPerTree',
    countOf(options.featuresPerTree ?? 'all', columnCount),
    columnCount,
    `there are only ${columnCount} features`,
  );
  const columnsPerSplit = refuseAbove(
    'featuresPerSplit',
    countOf(options.featuresPerSplit ?? 'all', columnsPerTree),
    columnsPerTree,
    `a tree has only ${columnsPerTree} features`,
  );
  const [featuresPerTree, featuresPerSplit] = [columnsPerTree, columnsPerSplit].map((columns) =>
    Math.round((columns * featureCount) / columnCount),
  );
  const kind = treeKindOf(options);
  return {
    kind,
    criterion: options.criterion ?? 'squared-error',
    cuts: algorithm === 'extra-trees' ? 'random' : algorithm === 'forest' ? 'bucketed' : 'exact',
    sampleRows,
    withReplacement,
    featuresPerTree,
    featuresPerSplit,
    shufflesFeatures: featuresPerSplit < featuresPerTree || (isForest(options) && kind === 'cart'),
    maxDepth: Math.min(options.maxDepth ?? MAX_SAMPLE_ROWS, MAX_SAMPLE_ROWS),
    minRowsPerLeaf: options.minRowsPerLeaf ?? 1,
    minRowsPerSplit: options.minRowsPerSplit ?? 2,
    minGain: options.minGain ?? 0,
    equalWidthBins: options.equalWidthBins ?? 0,
    spreadsMissing: options.spreadMissing ?? false,
    poolsBelow: isForest(options) ? RARE_CATEGORY_ROWS : 0,
    pruneConfidence: prune === true ? pruneConfidence : 0,
    costComplexity: options.costComplexity ?? 0,
    keepsTargets: options.quantiles ?? false,
    seed: options.seed ?? DEFAULT_SEED,
  };
}
