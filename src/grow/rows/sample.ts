import { indices } from '../../core/arrays.js';
import type { Random } from '../../core/random.js';
import type { Recipe, TrainingSet } from '../recipe.js';
import { DRAWS_SHIFT, MAX_DRAWS, ROW_MASK, Rows } from './rows.js';
import { loadWorkspace, workspace } from './workspace.js';

const BOTH_CLASSES = [0, 1] as const;

/** Draws each tree's rows. A row drawn several times is one word with a count, so it is visited once. */
export class Sampler {
  /** The most words that a sample can have. */
  private readonly capacity: number;
  private readonly set: TrainingSet;
  private readonly recipe: Recipe;

  constructor(set: TrainingSet, recipe: Recipe) {
    this.set = set;
    this.recipe = recipe;
    this.capacity = Math.min(recipe.sampleRows, set.rows.length) + Math.ceil(recipe.sampleRows / MAX_DRAWS);
  }

  /** In table order. CART's words are in the workspace, and last until the next draw. */
  draw(random: Random): Rows {
    const { set, recipe } = this;
    loadWorkspace(set, this.capacity);
    const rowCount = set.rows.length;
    countDraws(random, recipe, rowCount, workspace.draws);
    const isPair = set.classCount === 2;
    const count = writeWords(set.rows, rowCount === set.table.rowCount, isPair);
    const stored =
      recipe.kind === 'cart' ? null : { words: workspace.words.slice(0, count), fractions: null };
    return new Rows(stored, 0, count, isPair ? BOTH_CLASSES : null);
  }
}

/** How often a tree draws each row. This is the first use of its random stream, so it can be repeated. */
export function countDraws(random: Random, recipe: Recipe, rowCount: number, draws: Int32Array): void {
  const { sampleRows, withReplacement } = recipe;
  draws.fill(!withReplacement && sampleRows === rowCount ? 1 : 0, 0, rowCount);
  if (withReplacement) random.tally(sampleRows, rowCount, draws);
  else if (sampleRows < rowCount) drawWithoutReplacement(random, sampleRows, rowCount, draws);
}

/** Floyd's algorithm. */
function drawWithoutReplacement(random: Random, size: number, rowCount: number, draws: Int32Array): void {
  for (let last = rowCount - size; last < rowCount; last++) {
    const drawn = random.below(last + 1);
    draws[draws[drawn] ? last : drawn] = 1;
  }
}

function writeWords(rows: Int32Array, isEveryRow: boolean, isPair: boolean): number {
  const { draws, words, rowLabels } = workspace;
  const rowCount = rows.length | 0;
  const classBit = isPair ? 1 << 31 : 0;
  let count = 0;
  for (let i = 0; i < rowCount; i++) {
    const row = isEveryRow === true ? i : rows[i];
    const word = row | (-rowLabels[row] & classBit);
    let left = draws[i];
    for (; left > MAX_DRAWS; left -= MAX_DRAWS) words[count++] = word | (MAX_DRAWS << DRAWS_SHIFT);
    words[count] = word | (left << DRAWS_SHIFT);
    count = (count + ((0 - left) >>> 31)) | 0;
  }
  return count;
}

export function noteBag({ stored, start, end }: Rows, bag: Uint8Array): void {
  const { words } = stored ?? workspace;
  for (let at = start; at < end; at++) bag[(words[at] & ROW_MASK) >> 3] |= 1 << (words[at] & 7);
}

/** A tree's features, ascending. They are drawn after its rows. */
export function drawFeatures(count: number, { featuresPerTree }: Recipe, random: Random): Int32Array {
  const all = indices(count);
  return featuresPerTree < count
    ? random.shuffle(all, featuresPerTree).slice(0, featuresPerTree).sort()
    : all;
}
