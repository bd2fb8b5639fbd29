/** The defaults: from what the user set, to the options that a model records and the engine's recipe. */
import { CopseError } from '../core/errors.js';
import type { Recipe } from '../grow/recipe.js';
import type { ModelHeader } from '../model/header.js';
import { isForest, treeKindOf } from '../options/applicability.js';
import type { FeatureAmount, LearnerOptions, Task } from '../options/types.js';

export type ResolvedOptions = ModelHeader['options'];

export const DEFAULT_SEED = 1;
const DEFAULT_TREES = 100;
const REGRESSION_FEATURE_SHARE = 0.5;
const RARE_CATEGORY_ROWS = 20;
const MAX_SAMPLE_ROWS = 2 ** 30;

function countOf(amount: FeatureAmount, total: number): number {
  if (typeof amount === 'number') return amount;
  if (amount === 'all') return total;
  return Math.max(1, amount === 'sqrt' ? Math.floor(Math.sqrt(total)) : Math.round(amount.fraction * total));
}

function forestDefaults(options: LearnerOptions, task: Task): Partial<LearnerOptions> {
  const isExtra = options.algorithm === 'extra-trees';
  // Extra trees leave no row out, unless the user asks for a sample.
  const samplesRows = options.withReplacement ?? !isExtra;
  return {
    base: 'cart',
    trees: DEFAULT_TREES,
    sampleRows: { fraction: 1 },
    withReplacement: samplesRows,
    // A subset for each tree is randomness enough: such trees may use all of theirs.
    featuresPerSplit:
      options.featuresPerTree !== undefined && options.featuresPerTree !== 'all'
        ? 'all'
        : task === 'regression'
          ? { fraction: REGRESSION_FEATURE_SHARE }
          : 'sqrt',
    featuresPerTree: 'all',
    voting: 'soft',
    outOfBag: true,
  };
}

function treeDefaults(options: LearnerOptions, task: Task): Partial<LearnerOptions> {
  const kind = treeKindOf(options);
  if (kind === 'id3') return { criterion: 'gain', equalWidthBins: 5, minRowsPerLeaf: 1 };
  if (kind === 'cart') {
    return { ...(task === 'classification' && { criterion: 'gini' }), minRowsPerLeaf: 1, costComplexity: 0 };
  }
  const prune = options.prune ?? (!isForest(options) || options.pruneConfidence !== undefined);
  return { criterion: 'gain-ratio', minRowsPerLeaf: 2, prune, ...(prune && { pruneConfidence: 0.25 }) };
}

/** Every default but `positive` and `shrinkage`, which come from the rows. */
export function withDefaults(options: LearnerOptions, task: Task): ResolvedOptions {
  return {
    ...{ target: options.target, task, algorithm: 'forest' },
    ...(isForest(options) && forestDefaults(options, task)),
    ...treeDefaults(options, task),
    ...{ minRowsPerSplit: 2, minGain: 0, seed: DEFAULT_SEED },
    ...options,
    task,
  };
}

function refuseAbove(option: string, count: number, most: number, cure: string): number {
  if (count <= most) return count;
  throw new CopseError('BAD_OPTION', `\`${option}\` is ${count}, but ${cure}.`);
}

export function recipeFor(options: ResolvedOptions, rowCount: number, featureCount: number): Recipe {
  const { algorithm, withReplacement = false, prune, pruneConfidence = 0 } = options;
  const sampleRows = refuseAbove(
    'sampleRows',
    countOf(options.sampleRows ?? 'all', rowCount),
    withReplacement ? MAX_SAMPLE_ROWS : rowCount,
    withReplacement
      ? `the limit is ${MAX_SAMPLE_ROWS}`
      : `only ${rowCount} rows can be drawn without replacement`,
  );
  const featuresPerTree = refuseAbove(
    'featuresPerTree',
    countOf(options.featuresPerTree ?? 'all', featureCount),
    featureCount,
    `there are only ${featureCount} features`,
  );
  const featuresPerSplit = refuseAbove(
    'featuresPerSplit',
    countOf(options.featuresPerSplit ?? 'all', featuresPerTree),
    featuresPerTree,
    `a tree has only ${featuresPerTree} features`,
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
    poolsBelow: isForest(options) ? RARE_CATEGORY_ROWS : 0,
    pruneConfidence: prune ? pruneConfidence : 0,
    costComplexity: options.costComplexity ?? 0,
    keepsTargets: options.quantiles ?? false,
    seed: options.seed ?? DEFAULT_SEED,
  };
}
