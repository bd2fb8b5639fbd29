/** The settings that `tune` tries: the user's grid, or a search that suits the algorithm. */

import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { grouped } from '../../core/words.js';
import type { Problem } from '../../learn/problem/problem.js';
import { recipeFor } from '../../learn/resolve.js';
import { isForest, treeKindOf } from '../../options/applicability.js';
import { withDefaults } from '../../options/learner.js';
import { LEARNER_OPTIONS, PROBLEM_OPTIONS } from '../../options/learner-options.js';
import { checkOptionNames, curesForAlias } from '../../options/option.js';
import type { LearnerOptions } from '../../options/types.js';
import { scoreRegression } from '../../tasks/metrics/regression.js';

const MOST_TRIALS = 10_000;

export type Settings = Partial<Omit<LearnerOptions, keyof typeof PROBLEM_OPTIONS>>;
/** The values to try for each option. Null leaves an option unset, as for unlimited depth. */
export type Grid = { readonly [Name in keyof Settings]?: readonly (Settings[Name] | null)[] };

function axesOf(grid: Grid): [name: string, values: readonly unknown[]][] {
  checkOptionNames(grid as unknown, Object.keys(LEARNER_OPTIONS), (name) =>
    curesForAlias(LEARNER_OPTIONS, name),
  );
  const axes = Object.entries(grid).filter(([, values]) => values !== undefined);
  for (const [name, values] of axes) {
    if (name in PROBLEM_OPTIONS) {
      throw new CopseError(
        'BAD_OPTION',
        phrase`${setting(name)} cannot be tuned: every trial must learn the same problem.`,
      );
    }
    if (!Array.isArray(values) || values.length === 0) {
      throw new CopseError(
        'BAD_OPTION',
        phrase`In ${setting('grid')}, ${setting(name)} must have a list of the values to try.`,
      );
    }
  }
  return axes;
}

/** Every combination of each grid's values, once; the last option varies fastest. */
export function settingsOf(grids: Grid | readonly Grid[]): Settings[] {
  const all = ([grids].flat() as Grid[]).map(axesOf);
  const count = all.reduce(
    (sum, axes) => sum + axes.reduce((product, [, values]) => product * values.length, 1),
    0,
  );
  if (count === 0 || count > MOST_TRIALS) {
    throw new CopseError(
      'BAD_OPTION',
      phrase`${setting('grid')} has ${grouped(count)} points. Give from 1 to ${grouped(MOST_TRIALS)}.`,
    );
  }
  const points = all.flatMap((axes) =>
    axes.reduce<Settings[]>(
      (earlier, [name, values]) =>
        earlier.flatMap((point) =>
          values.map((value) =>
            value === null || value === undefined ? point : { ...point, [name]: value },
          ),
        ),
      [{}],
    ),
  );
  return [...new Map(points.map((point) => [JSON.stringify(point), point])).values()];
}

/** Feature counts on both sides of the default. */
function featureCounts(problem: Problem, options: LearnerOptions): number[] {
  const recipe = recipeFor(withDefaults(options, problem.task), problem.rowCount, problem.features.length);
  const { featuresPerSplit: usual, featuresPerTree: most } = recipe;
  const counts =
    2 * usual < most ? [2 * usual, usual / 2, Math.max(3 * usual, most / 2)] : [usual / 2, most, usual / 4];
  return counts.map((count) => Math.min(most, Math.ceil(count))).filter((count) => count !== usual);
}

/** Prices of a leaf, as shares of the target's impurity, which in regression has the target's units. */
function leafPrices({ target }: Problem): number[] {
  const spread =
    target.type === 'categorical'
      ? 1
      : scoreRegression({ actual: target.values, predicted: new Float64Array(target.values) }).baseline.rmse;
  const prices = [1e-5, 1e-4, 3e-4, 1e-3, 3e-3, 1e-2].map((share) => share * (spread ?? 0) * (spread ?? 0));
  return prices.filter((price) => price > 0 && price < Infinity).map((price) => Number(price.toPrecision(2)));
}

function searchFor(problem: Problem, options: LearnerOptions): Grid[] {
  if (isForest(options))
    return [{ minRowsPerLeaf: [null, 3, 10], featuresPerSplit: [null, ...featureCounts(problem, options)] }];
  const kind = treeKindOf(options);
  if (kind === 'c45') {
    const pruning = (options.prune ?? true) === true && { pruneConfidence: [null, 0.1, 0.02, 0.5] };
    return [{ minRowsPerLeaf: [null, 5, 10, 25], ...pruning }];
  }
  const byDepth = { minRowsPerLeaf: [null, 5, 20], maxDepth: [null, 2, 3, 5, 8, 12] };
  if (kind === 'cart') return [byDepth, { minRowsPerLeaf: [null, 5], costComplexity: leafPrices(problem) }];
  const hasBins =
    options.numericSplits !== 'threshold' && problem.features.some(({ type }) => type !== 'categorical');
  return [
    {
      criterion: [null, 'gain-ratio'],
      ...(hasBins && { equalWidthBins: [null, 3, 10] }),
      maxDepth: [null, 2, 3, 5],
    },
  ];
}

/** The defaults come first. An option that the user has set is not varied. */
export function defaultSettings(problem: Problem, options: LearnerOptions): Settings[] {
  const isFree = ([name]: [string, unknown]): boolean => !Object.hasOwn(options, name);
  return settingsOf(
    searchFor(problem, options).map((grid) => Object.fromEntries(Object.entries(grid).filter(isFree))),
  );
}
