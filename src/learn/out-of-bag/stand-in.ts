/** Held-out answers for a learner whose trees leave no row out: trees grown on folds stand in for its own. */
import { indices, sharedArray, sharedCopy } from '../../core/arrays.js';
import { Random } from '../../core/random.js';
import { leavesRowsOut, type TrainingSet } from '../../grow/recipe.js';
import { bagLength, drawBags } from '../../grow/rows/sample.js';
import type { ModelHeader } from '../../model/header.js';
import type { Plan } from '../../parallel/plan.js';
import type { Forest } from '../../predict/forest.js';
import type { Tree } from '../../tree/layout.js';
import { growTrees } from '../grow-job.js';
import { recipeFor } from '../resolve.js';
import type { BaggedForest } from './blocks.js';

type Learner = Pick<ModelHeader, 'options' | 'features' | 'shrinkageWeight'>;

const FOLDS = 5;
/** About a third of a forest answers for a row out of bag, so a fold needs no more. */
const TREES_PER_STAND_IN = 3;

/** For each of the set's rows. Each class is dealt round evenly, and copies stay together. */
function foldsOf({ rows, labels, copies }: TrainingSet, seed: number, count: number): Int32Array {
  const order = new Random(seed).shuffle(indices(rows.length));
  if (labels.length > 0) order.sort((a, b) => labels[rows[a]] - labels[rows[b]]);
  const originals = copies?.originals ?? indices(rows.length);
  const ofOriginal = new Int32Array(rows.length).fill(-1);
  let dealt = 0;
  for (const at of order) if (ofOriginal[originals[at]] < 0) ofOriginal[originals[at]] = dealt++ % count;
  return originals.map((original) => ofOriginal[original]);
}

/** Cross-validation as one forest, in which each tree has left out its fold. */
export function* standInFor(set: TrainingSet, forest: Forest, learner: Learner): Plan<BaggedForest> {
  const { options, features, shrinkageWeight } = learner;
  const recipe = recipeFor(options, set.rows.length, features.length, set.table.features.length);
  const folds = foldsOf(set, recipe.seed, FOLDS);
  const treeCount = Math.ceil(forest.trees.length / TREES_PER_STAND_IN);
  const trees: Tree[] = [];
  const bags = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const rows = sharedCopy(set.rows.filter((_, at) => folds[at] !== fold));
    if (rows.length === 0 || rows.length === set.rows.length) continue;
    const bag = sharedArray(Int32Array, bagLength(set));
    for (let at = 0; at < folds.length; at++) if (folds[at] === fold) bag[at >> 5] |= 1 << at;
    const sampleRows = Math.ceil((recipe.sampleRows * rows.length) / set.rows.length);
    const context = {
      set: { ...set, rows, copies: null },
      recipe: { ...recipe, sampleRows },
      shrinkageWeight,
    };
    for (const { tree } of yield* growTrees({ ...context, notesBags: false }, treeCount, {
      stage: 'validating',
    })) {
      trees.push(tree);
      bags.push(bag);
    }
  }
  return { set, forest: { ...forest, trees }, bags };
}

/** The forest that was grown on `set` with its bags, or its stand-in where those would be empty. */
export function* withHeldOutRows(set: TrainingSet, forest: Forest, learner: Learner): Plan<BaggedForest> {
  const recipe = recipeFor(learner.options, set.rows.length, learner.features.length);
  if (leavesRowsOut(recipe, set.rows.length))
    return { set, forest, bags: drawBags(set, recipe, forest.trees.length) };
  return yield* standInFor(set, forest, learner);
}
