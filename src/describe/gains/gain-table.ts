import { Random } from '../../core/random.js';
import { encodeTable } from '../../encode/encode.js';
import type { Sourced } from '../../features/parts.js';
import { GAIN_TOLERANCE } from '../../grow/information.js';
import type { FeatureScore } from '../../grow/multiway/gain-scorer.js';
import { Node } from '../../grow/node.js';
import { Keys } from '../../grow/rows/keys.js';
import { drawFeatures, Sampler } from '../../grow/rows/sample.js';
import { loadWorkspace } from '../../grow/rows/workspace.js';
import { featureTable } from '../../learn/feature-table.js';
import type { Problem } from '../../learn/problem/problem.js';
import { type ResolvedOptions, recipeFor } from '../../learn/resolve.js';
import { trainingSetOf } from '../../learn/training-set.js';
import { withoutValidationRows } from '../../learn/validation/rows.js';
import { runSync } from '../../parallel/plan.js';

/** In bits. */
export interface FeatureGain {
  readonly feature: string;
  readonly gain: number;
  /** The entropy of the branches' sizes, missing values being one more branch. */
  readonly splitInfo: number;
  /** Gain ÷ split information; 0 where the feature has one value. */
  readonly gainRatio: number;
  /** A numeric feature's best cut. */
  readonly threshold?: number;
}

/** `unit` is the size of a large gain. */
export function highestGainFirst<Gain extends FeatureGain>(gains: Gain[], unit = 1): Gain[] {
  return gains.sort((a, b) => (Math.abs(b.gain - a.gain) < GAIN_TOLERANCE * unit ? 0 : b.gain - a.gain));
}

export function featureGain(features: readonly { name: string }[], score: FeatureScore): FeatureGain {
  const { feature, gain, splitInfo, threshold } = score;
  const gainRatio = splitInfo > 0 ? gain / splitInfo : 0;
  return {
    feature: features[feature].name,
    gain,
    splitInfo,
    gainRatio,
    ...(Number.isFinite(threshold) && { threshold }),
  };
}

/**
 * The engine's own parts as they stand at the root of a tree, so that gains come from the code that grows. The rows
 * are weighed as the learner `weighing` would.
 */
export function openRoot(
  problem: Problem,
  options: ResolvedOptions,
  tree = 0,
  parts: Sourced = {},
  weighing = options,
) {
  const table = runSync(featureTable(parts, runSync(encodeTable(problem.features, problem.rowCount))));
  const set = withoutValidationRows(trainingSetOf(problem, table, weighing, parts), options);
  const recipe = recipeFor(options, set.rows.length, problem.features.length, table.features.length);
  const sampler = new Sampler(set, recipe);
  const random = new Random(recipe.seed, tree);
  loadWorkspace(set, sampler.capacity);
  const root = sampler.draw(random);
  const features = [...drawFeatures(table.features.length, recipe, random)];
  const node = new Node(set);
  const keys = new Keys(table, recipe.equalWidthBins);
  keys.startTree(root);
  node.open(root);
  return { recipe, root, features, node, keys };
}
