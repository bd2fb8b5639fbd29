import { cellsOf, encodeTable } from '../encode/encode.js';
import type { EncodedTable } from '../encode/encoded.js';
import { LEAST_STEP } from '../grow/multiway/gain-scorer.js';
import { createModel } from '../model/fast-scorer.js';
import { fingerprint } from '../model/fingerprint.js';
import { forestOf, type ModelHeader } from '../model/header.js';
import type { Model } from '../model/model.js';
import { isForest, treeKindOf } from '../options/applicability.js';
import { withDefaults } from '../options/learner.js';
import type { LearnerOptions } from '../options/types.js';
import type { Plan } from '../parallel/plan.js';
import type { Column, Feature } from '../table/column.js';
import type { Tree } from '../tree/layout.js';
import { chooseShrinkage, meanWeightOf, shrinkTrees } from './choose-shrinkage.js';
import { growTrees } from './grow-job.js';
import { type BaggedForest, predictOutOfBag } from './out-of-bag.js';
import { positiveClass } from './problem/classes.js';
import type { Problem } from './problem/problem.js';
import { recipeFor } from './resolve.js';
import { scoreRows } from './score-rows.js';
import { trainingSetOf, withoutIdleRows } from './training-set.js';

export function featureOf(column: Column, hasGaps: boolean): Feature {
  const { name, type, spelling } = column;
  const categories = column.type === 'categorical' ? column.categories : undefined;
  return { name, type, categories, hasGaps: hasGaps || undefined, spelling };
}

/** C4.5 cannot cut between values that close, so a column of tiny numbers is lost on it. */
function hiddenColumnNotices({ features }: Problem, table: EncodedTable): string[] {
  const isHidden = (_: Column, index: number): boolean => {
    const { values } = table.features[index];
    return values.length > 1 && values.every((value, i) => i === 0 || !(values[i - 1] + LEAST_STEP < value));
  };
  return features
    .filter(isHidden)
    .map(
      ({ name }) =>
        `C4.5 cannot split "${name}": no two neighbouring values are over ${LEAST_STEP} apart. Scale it up.`,
    );
}

/** A forest that is ready to predict, before it is scored and described. */
export interface Fitted extends BaggedForest {
  readonly schema: Pick<ModelHeader, 'options' | 'target' | 'features' | 'shrinkageWeight'>;
  /** Some rows were left out of each tree, and `bags` says which. */
  readonly notesBags: boolean;
}

/** Trains on a problem whose features are encoded as `table`; their cells are not read again. */
export function* fitForest(problem: Problem, table: EncodedTable, given: LearnerOptions): Plan<Fitted> {
  const { target } = problem;
  const positive = target.type === 'categorical' ? positiveClass(target, given) : undefined;
  const options = { ...withDefaults(given, problem.task), target: target.name, positive };
  const set = trainingSetOf(problem, table, options);
  const recipe = recipeFor(options, set.rows.length, table.features.length);
  const schema = {
    options,
    target: featureOf(target, false),
    features: problem.features.map((column, index) => featureOf(column, table.features[index].hasGaps)),
  };

  const notesBags =
    options.outOfBag === true && (recipe.withReplacement || recipe.sampleRows < set.rows.length);
  const meanWeight = meanWeightOf(set);
  let shrinkage = options.shrinkage ?? 0;
  const grown = yield* growTrees(
    { set, recipe, shrinkageWeight: shrinkage * meanWeight, notesBags },
    options.trees ?? 1,
  );
  const bags = grown.map(({ bag }) => bag);
  let trees: readonly Tree[] = grown.map(({ tree }) => tree);

  const mayShrink = isForest(options) && recipe.kind === 'cart' && options.voting === 'soft';
  if (mayShrink && notesBags && options.shrinkage === undefined) {
    shrinkage = yield* chooseShrinkage(set, grown, recipe.seed);
    trees = yield* shrinkTrees(trees, set.classCount, shrinkage * meanWeight);
  }
  return {
    schema: {
      ...schema,
      options: mayShrink ? { ...options, shrinkage } : options,
      shrinkageWeight: shrinkage * meanWeight,
    },
    set,
    forest: forestOf(schema, trees),
    bags,
    notesBags,
  };
}

/** Recognises the problem's table later: see `fingerprint`. */
export function fingerprintOf({ rowCount, features }: Problem): number {
  return fingerprint({ rowCount, columns: features.map(cellsOf) });
}

/** Encodes, grows, scores out of bag, and makes the model. `given` are checked options. */
export function* fitProblem(framed: Problem, given: LearnerOptions): Plan<Model> {
  const problem = withoutIdleRows(framed, given);
  const table = yield* encodeTable(problem.features, problem.rowCount);
  const digest = fingerprintOf(problem);
  const { schema, set, forest, bags, notesBags } = yield* fitForest(problem, table, given);
  const outOfBag = notesBags ? yield* predictOutOfBag({ set, forest, bags }) : null;
  const cutsNumbers = treeKindOf(given) === 'c45' && !schema.options.equalWidthBins;
  const header: ModelHeader = {
    ...schema,
    notices: [...problem.notices, ...(cutsNumbers ? hiddenColumnNotices(problem, table) : [])],
    leftOut: problem.leftOut,
    rowCount: set.rows.length,
    fingerprint: digest,
    outOfBag: outOfBag?.curve.length
      ? scoreRows(problem, forest, { rows: set.rows, answers: outOfBag.answers })
      : null,
    outOfBagCurve: outOfBag?.curve ?? [],
  };
  return createModel({ header, trees: forest.trees });
}
