/** The weights that trees are grown with. */
import { sum } from '../core/arrays.js';
import { CopseError } from '../core/errors.js';
import { type Message, phrase, setting } from '../core/message.js';
import { numberText } from '../core/words.js';
import type { TrainingSet } from '../grow/recipe.js';
import { isForest, treeKindOf } from '../options/applicability.js';
import type { LearnerOptions } from '../options/types.js';
import { unitWeights, weightRange, workableWeights } from '../tasks/weights.js';
import { classFactors, classTotals } from './problem/classes.js';
import type { Problem } from './problem/problem.js';

/** C4.5 takes weights for counts of rows, so they cannot be scaled for it. */
const HEAVIEST_COUNT = 1e100;
const COUNTS_CURE = 'scale the weights so that they average 1';

function asCounts(weights: Float64Array, option: string): Float64Array {
  const { heaviest } = weightRange(weights);
  if (heaviest <= HEAVIEST_COUNT) return weights;
  const says = `C4.5 takes weights for counts of rows, and a weight of ${heaviest} is over its limit of ${HEAVIEST_COUNT}.`;
  throw new CopseError('LIMIT', says, { option, cures: [COUNTS_CURE] });
}

/**
 * A single tree multiplies each row's weight by its class's. That would barely move a forest, whose leaves are nearly
 * pure, and would bend its probabilities: a forest weighs classes in its decision, and here only drops those of weight 0.
 */
export function growingWeights(
  { target, rowWeights }: Pick<Problem, 'target' | 'rowWeights'>,
  options: LearnerOptions,
): Float64Array | null {
  const { classWeights } = options;
  const inRange = (weights: Float64Array, option: string) => {
    if (treeKindOf(options) === 'c45') return asCounts(weights, option);
    return isForest(options) ? unitWeights(weights) : workableWeights(weights);
  };
  const ofRows = rowWeights && inRange(rowWeights, 'weightColumn');
  if (classWeights === undefined || target.type !== 'categorical') return ofRows;
  const factors = classFactors(target.categories, classTotals(target, ofRows), classWeights);
  const ofClasses = isForest(options) ? factors.map(Math.sign) : inRange(factors, 'classWeights');
  const products = new Float64Array(target.codes).map(
    (code, row) => (ofClasses?.[code] ?? 0) * (ofRows?.[row] ?? 1),
  );
  return inRange(products, 'classWeights');
}

/** Says why light rows give C4.5 few leaves. */
export function lightWeightNotices({ weights, rows }: TrainingSet, options: LearnerOptions): Message[] {
  if (!weights || treeKindOf(options) !== 'c45') return [];
  const total = sum(Array.from(rows, (row) => weights[row]));
  if (total >= rows.length / 2) return [];
  const says = phrase`C4.5 takes weights for counts of rows, and these add up to only ${numberText(total)}. It splits a node only if two branches each weigh ${setting('minRowsPerLeaf', options.minRowsPerLeaf)}, so the tree stops early.`;
  return [{ says, cures: [COUNTS_CURE, phrase`use ${setting('algorithm', 'cart')}`] }];
}
