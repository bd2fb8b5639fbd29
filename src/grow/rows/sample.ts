import { indices, sharedArray } from '../../core/arrays.js';
import { Random } from '../../core/random.js';
import type { Recipe, TrainingSet } from '../recipe.js';
import { DRAWS_SHIFT, MAX_DRAWS, Rows } from './rows.js';
import { workspace } from './workspace.js';

const BOTH_CLASSES = [0, 1] as const;

/** Draws each tree's rows. A row drawn several times is one word with a count, so it is visited once. */
export class Sampler {
  /** The room that the workspace needs: for a sample's words, and for the keys of bins. */
  readonly capacity: number;
  private readonly set: TrainingSet;
  private readonly recipe: Recipe;

  constructor(set: TrainingSet, recipe: Recipe) {
    this.set = set;
    this.recipe = recipe;
    this.capacity =
      Math.max(set.rows.length, recipe.equalWidthBins) + Math.ceil(recipe.sampleRows / MAX_DRAWS);
  }

  /** In table order. The workspace must be loaded. CART's words are in it, and last until the next draw. `bag` may be empty. */
  draw(random: Random, bag: Bag = new Int32Array(0)): Rows {
    const { set, recipe } = this;
    const rowCount = set.rows.length;
    countDraws(random, recipe, set, workspace.timesDrawn);
    noteBag(workspace.timesDrawn, rowCount, bag);
    const isPair = set.classCount === 2;
    const count = writeWords(set.rows, rowCount === set.table.rowCount, isPair);
    const stored =
      recipe.kind === 'cart' || recipe.kind === 'isolation'
        ? null
        : { words: workspace.words.slice(0, count), fractions: null };
    return new Rows(stored, 0, count, isPair ? BOTH_CLASSES : null);
  }
}

/** How often a tree draws each of the set's rows. This is the first use of its random stream, so it can be repeated. */
function countDraws(random: Random, recipe: Recipe, { rows, copies }: TrainingSet, draws: Int32Array): void {
  const { withReplacement } = recipe;
  const count = copies?.originalCount ?? rows.length;
  const size = Math.ceil(recipe.sampleRows * (count / rows.length));
  draws.fill(!withReplacement && size >= count ? 1 : 0, 0, count);
  if (withReplacement) random.tally(size, count, draws);
  else if (size < count) drawWithoutReplacement(random, size, count, draws);
  // An original's number is at most its row's position, so this reads none that it has overwritten.
  for (let at = rows.length - 1; copies && at >= 0; at--)
    draws[at] = Math.min(MAX_DRAWS, draws[copies.originals[at]]);
}

/** A bit for each of the set's rows, lowest first, which is set if a tree left the row out. */
export type Bag = Int32Array;

export const ROWS_PER_WORD = 32;
export const bagLength = ({ rows }: TrainingSet): number => Math.ceil(rows.length / ROWS_PER_WORD);

function noteBag(draws: Int32Array, rowCount: number, bag: Bag): void {
  for (let word = 0; word < bag.length; word++) {
    const end = Math.min(rowCount, (word + 1) << 5);
    let bits = 0;
    for (let at = word << 5; at < end; at++) bits |= ((draws[at] - 1) >>> 31) << at;
    bag[word] = bits;
  }
}

/** The bags of a forest that has been grown. */
export function drawBags(set: TrainingSet, recipe: Recipe, treeCount: number): Bag[] {
  const draws = new Int32Array(set.rows.length);
  const length = bagLength(set);
  const all = sharedArray(Int32Array, treeCount * length);
  return Array.from({ length: treeCount }, (_, index) => {
    const bag = all.subarray(index * length, (index + 1) * length);
    countDraws(new Random(recipe.seed, index), recipe, set, draws);
    noteBag(draws, draws.length, bag);
    return bag;
  });
}

/** Floyd's algorithm. */
function drawWithoutReplacement(random: Random, size: number, rowCount: number, draws: Int32Array): void {
  for (let last = rowCount - size; last < rowCount; last++) {
    const drawn = random.below(last + 1);
    draws[draws[drawn] ? last : drawn] = 1;
  }
}

function writeWords(rows: Int32Array, isEveryRow: boolean, isPair: boolean): number {
  const { timesDrawn, words, rowLabels } = workspace;
  const rowCount = rows.length | 0;
  const classBit = isPair ? 1 << 31 : 0;
  let count = 0;
  for (let i = 0; i < rowCount; i++) {
    const row = isEveryRow === true ? i : rows[i];
    const word = row | (-rowLabels[row] & classBit);
    let left = timesDrawn[i];
    for (; left > MAX_DRAWS; left -= MAX_DRAWS) words[count++] = word | (MAX_DRAWS << DRAWS_SHIFT);
    words[count] = word | (left << DRAWS_SHIFT);
    count = (count + ((0 - left) >>> 31)) | 0;
  }
  return count;
}

/** A tree's features, ascending. They are drawn after its rows. */
export function drawFeatures(count: number, { featuresPerTree }: Recipe, random: Random): Int32Array {
  const all = indices(count);
  return featuresPerTree < count
    ? random.shuffle(all, featuresPerTree).slice(0, featuresPerTree).sort()
    : all;
}
