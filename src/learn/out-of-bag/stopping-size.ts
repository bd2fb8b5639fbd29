/**
 * Chooses the smallest node worth splitting, from a few full trees. Each is cut off at every size in one walk, and
 * judged by squared error (the Brier score, for classes) on the rows that it left out.
 *
 * So few trees would favour large sizes, which damp their own variance, so that is taken out. Where a row has the
 * residuals r₁ … rₘ, the mean of rᵢ·rⱼ over pairs is the error of an endless forest, and the mean of rᵢ² that of one
 * tree. A forest of T trees has the first, plus 1/T of their difference.
 */
import type { LearnerOptions } from '../../options/types.js';
import { type Job, type Plan, perform } from '../../parallel/plan.js';
import { rowsPerBlock } from '../../predict/blocks.js';
import { quickFinder } from '../../predict/kernels/lockstep.js';
import type { GrowContext } from '../grow-job.js';
import { meanWeightOf } from '../training-set.js';
import { type BaggedForest, type Block, blocksOf, leftOutOf, openBlock } from './blocks.js';
import { type NodeMeans, nodeMeans, slotsOf, type Truths, truthsOf } from './node-means.js';

const STEPS = 9;
export const SIZES = Array.from({ length: STEPS }, (_, step) => 2 << step);
/** Two blocks are judged, each with at most so many numbers in its answers. */
const MOST_BLOCK_CELLS = 1 << 15;
const MOST_SLOTS = 6;
/** With more, large leaves would make the answers as large as rows × classes. */
export const MOST_CLASSES = 64;
/** A larger size is preferred while its error is within this share of the least. */
const NEAR_TIE = 0.003;
/** From this size up, half the rows and half the size are as good. */
const SIZE_FOR_HALF_THE_ROWS = 128;
/** With fewer rows the estimate is noisy, and stopping early saves little time, so the next smaller size is taken. */
const SMALL_TABLE_ROWS = 1500;

interface SizeTrial extends BaggedForest {
  /** The forest that the size is for. */
  readonly treeCount: number;
  readonly meanWeight: number;
}

/** What the trees so far have said of a block. */
interface Residuals {
  /** By row, size and slot: the sum of the residuals. By row: how many trees left it out. */
  readonly sums: Float64Array;
  readonly voters: Int32Array;
  /** By size, and after them the weight that they are summed over. A row counts once for each pair of trees. */
  readonly errors: Float64Array;
}

/** Pairs the tree's residual for each row that it left out with those of the trees before it. */
function addResiduals(
  { treeCount, meanWeight }: SizeTrial,
  { parents, weights, means, width }: NodeMeans,
  { targets, rowWeights }: Truths,
  leftOut: Int32Array,
  leaves: Int32Array,
  { sums, voters, errors }: Residuals,
): void {
  const shareOfSingles = 1 / treeCount;
  for (let i = 0; i < leftOut.length; i++) {
    const place = leftOut[i];
    const earlier = voters[place]++;
    const perPair = rowWeights[place] * (1 - shareOfSingles);
    const perSingle = rowWeights[place] * shareOfSingles * earlier;
    errors[STEPS] += rowWeights[place] * earlier;
    let at = place * STEPS * width;
    for (
      let step = 0, node = leaves[place], least = SIZES[0] * meanWeight;
      step < STEPS;
      step++, least *= 2
    ) {
      while (node > 0 && weights[parents[node]] < least) node = parents[node];
      let error = 0;
      for (let k = 0; k < width; k++) {
        const residual = means[node * width + k] - targets[place * width + k];
        error += residual * (perPair * sums[at] + perSingle * residual);
        sums[at++] += residual;
      }
      errors[step] += error;
    }
  }
}

export const sizeTrialJob: Job<SizeTrial, Block, Float64Array> = {
  name: 'size-trial',
  run(trial, block) {
    const { set, forest, bags } = trial;
    const { rows, cells } = openBlock(set, block);
    const truths = truthsOf(set, rows, slotsOf(set, MOST_SLOTS));
    const residuals = {
      sums: new Float64Array(STEPS * truths.targets.length),
      voters: new Int32Array(rows.length),
      errors: new Float64Array(STEPS + 1),
    };
    const findLeaves = quickFinder(cells, forest);
    const places = new Int32Array(rows.length);
    for (const [index, tree] of forest.trees.entries()) {
      const leftOut = leftOutOf(bags[index], block, places);
      addResiduals(
        trial,
        nodeMeans(set, tree, truths.slots),
        truths,
        leftOut,
        findLeaves(tree, leftOut),
        residuals,
      );
    }
    return residuals.errors;
  },
};

/** The mean squared error of a forest of `treeCount`, in the set's scale, by size. */
export function* errorsOfSizes(pilot: BaggedForest, treeCount: number): Plan<number[]> {
  const { set, forest } = pilot;
  const mostRows = Math.min(MOST_BLOCK_CELLS / slotsOf(set, MOST_SLOTS).width, rowsPerBlock(forest));
  const blocks = yield* perform({
    job: sizeTrialJob,
    context: { ...pilot, treeCount, meanWeight: meanWeightOf(set) },
    inputs: blocksOf(set.rows.length, mostRows).slice(0, 2),
    cost: 100 * forest.trees.length * forest.trees[0].nodeCount,
  });
  const total = (at: number): number => blocks.reduce((sum, errors) => sum + errors[at], 0);
  return SIZES.map((_, step) => total(step) / total(STEPS) || 0);
}

/** The position of the size to stop at. */
export function bestStep(errors: readonly number[]): number {
  // The true errors change smoothly with the size, and their noise does not.
  const smooth = errors.map(
    (error, step) => (errors[step - 1] ?? error) + 2 * error + (errors[step + 1] ?? error),
  );
  const least = Math.min(...smooth);
  let step = Math.max(0, smooth.indexOf(least));
  while (smooth[step + 1] < least * (1 + NEAR_TIE)) step++;
  return step;
}

/** In a smaller table, such as XOR's four rows, a row that is left out has no like, so the largest size would always win. */
export const FEWEST_ROWS = 50;

/** How many full trees to choose the size from, or 0 where it is not to be chosen. */
export function pilotCount(
  { set, recipe, notesBags }: GrowContext,
  given: LearnerOptions,
  treeCount: number,
): number {
  const isOpen = given.minRowsPerSplit === undefined && given.shrinkage === undefined;
  const isTwoWay = recipe.kind === 'cart' && recipe.equalWidthBins === 0;
  const suits = set.rows.length >= FEWEST_ROWS && set.classCount <= MOST_CLASSES;
  // The estimate steadies with the rows times the pairs of trees.
  const enough = set.rows.length < SMALL_TABLE_ROWS ? 20 : set.rows.length < 6000 ? 12 : 8;
  return notesBags && isOpen && isTwoWay && suits && treeCount > 2 ? Math.min(treeCount, enough) : 0;
}

/** The options that stop the trees where they stop helping, or null where full trees are best. */
export function* chooseStopping(
  pilot: BaggedForest,
  given: LearnerOptions,
  treeCount: number,
): Plan<Pick<LearnerOptions, 'minRowsPerSplit' | 'sampleRows'> | null> {
  const caution = pilot.set.rows.length < SMALL_TABLE_ROWS ? 1 : 0;
  const step = bestStep(yield* errorsOfSizes(pilot, treeCount)) - caution;
  if (step <= 0) return null;
  const size = SIZES[step];
  const halves = size >= SIZE_FOR_HALF_THE_ROWS && given.sampleRows === undefined;
  return halves ? { minRowsPerSplit: size / 2, sampleRows: { fraction: 0.5 } } : { minRowsPerSplit: size };
}
