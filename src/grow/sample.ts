import { indices } from '../core/arrays.js';
import type { Random } from '../core/random.js';
import type { Recipe, TrainingSet } from './recipe.js';
import { DRAWS_SHIFT, MAX_DRAWS, type Rows } from './rows.js';

const BOTH_CLASSES = [0, 1] as const;

/** Draws each tree's rows. A row drawn several times is one word with a count, so it is visited once. */
export class Sampler {
  private readonly set: TrainingSet;
  private readonly size: number;
  private readonly withReplacement: boolean;
  private readonly draws: Int32Array;
  private readonly words: Int32Array;

  constructor(
    set: TrainingSet,
    { sampleRows, withReplacement }: Pick<Recipe, 'sampleRows' | 'withReplacement'>,
  ) {
    this.set = set;
    this.size = sampleRows;
    this.withReplacement = withReplacement;
    this.draws = new Int32Array(set.rows.length);
    this.words = new Int32Array(Math.min(sampleRows, set.rows.length) + Math.ceil(sampleRows / MAX_DRAWS));
  }

  /** The most words that a sample can have. */
  get capacity(): number {
    return this.words.length;
  }

  private countDraws(random: Random): void {
    const { draws, size } = this;
    const rowCount = draws.length;
    draws.fill(!this.withReplacement && size === rowCount ? 1 : 0);
    if (this.withReplacement) for (let i = 0; i < size; i++) draws[random.below(rowCount)]++;
    else if (size < rowCount) {
      // Floyd's algorithm.
      for (let last = rowCount - size; last < rowCount; last++) {
        const drawn = random.below(last + 1);
        draws[draws[drawn] ? last : drawn] = 1;
      }
    }
  }

  /** In table order. The words are overwritten by the next draw. */
  draw(random: Random): Rows {
    this.countDraws(random);
    const { draws, words } = this;
    const { rows, labels, classCount } = this.set;
    const isPair = classCount === 2;
    let end = 0;
    for (let i = 0; i < rows.length; i++) {
      const word = isPair ? rows[i] | (labels[rows[i]] << 31) : rows[i];
      let left = draws[i];
      for (; left > MAX_DRAWS; left -= MAX_DRAWS) words[end++] = word | (MAX_DRAWS << DRAWS_SHIFT);
      words[end] = word | (left << DRAWS_SHIFT);
      end += +(left > 0);
    }
    return { words, fractions: null, start: 0, end, pair: isPair ? BOTH_CLASSES : null };
  }
}

/** A tree's features, ascending. They are drawn after its rows. */
export function drawFeatures(count: number, { featuresPerTree }: Recipe, random: Random): Int32Array {
  const all = indices(count);
  return featuresPerTree < count
    ? random.shuffle(all, featuresPerTree).slice(0, featuresPerTree).sort()
    : all;
}
