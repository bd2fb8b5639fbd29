import { indices } from '../core/arrays.js';
import { Random } from '../core/random.js';
import type { Recipe } from '../grow/recipe.js';
import { countDraws } from '../grow/rows/sample.js';
import { bagLength } from '../learn/grow-job.js';
import { leftOutOf } from '../learn/out-of-bag.js';
import type { Job, Range } from '../parallel/plan.js';
import type { Forest } from '../predict/forest.js';
import { rowBlock } from '../predict/kernels/block.js';
import { Tally } from '../predict/tally.js';
import type { FeatureColumns } from '../table/column.js';

export interface HeldOutContext {
  readonly forest: Forest;
  readonly recipe: Recipe;
  /** The rows that were learned from, in their order then. */
  readonly rows: FeatureColumns;
}

const bagsOfContexts = new WeakMap<HeldOutContext, Uint8Array[]>();

function drawBagsAgain({ forest, recipe, rows: { rowCount } }: HeldOutContext): Uint8Array[] {
  const draws = new Int32Array(rowCount);
  return forest.trees.map((_, index) => {
    countDraws(new Random(recipe.seed, index), recipe, rowCount, draws);
    const bag = new Uint8Array(bagLength(rowCount));
    for (let row = 0; row < rowCount; row++) bag[row >> 3] |= +(draws[row] > 0) << (row & 7);
    return bag;
  });
}

/** As `Tally.averages`, each row by the trees that did not draw it. */
export const heldOutJob: Job<HeldOutContext, Range, Float64Array> = {
  name: 'held-out',
  run(context, { start, end }) {
    const { forest, rows } = context;
    const bags = bagsOfContexts.get(context) ?? drawBagsAgain(context);
    bagsOfContexts.set(context, bags);
    const block = rowBlock(rows.columns, start, end);
    const tally = new Tally(forest, end - start, false);
    const positions = indices(end - start).map((at) => start + at);
    const leftOut = new Int32Array(positions.length);
    for (const [index, tree] of forest.trees.entries())
      tally.addTree(tree, block, leftOutOf(bags[index], positions, leftOut));
    return tally.averages();
  },
};
