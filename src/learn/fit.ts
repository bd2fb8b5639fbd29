import { cellsOf, encodeTable } from '../encode/encode.js';
import type { EncodedTable } from '../encode/encoded.js';
import type { Sourced } from '../features/parts.js';
import { LEAST_STEP } from '../grow/multiway/gain-scorer.js';
import { leavesRowsOut } from '../grow/recipe.js';
import { fingerprint } from '../model/fingerprint.js';
import { forestOf, type ModelHeader } from '../model/header.js';
import { createModel } from '../model/load.js';
import type { Model } from '../model/model.js';
import { treeKindOf } from '../options/applicability.js';
import { withDefaults } from '../options/learner.js';
import type { LearnerOptions } from '../options/types.js';
import type { Plan } from '../parallel/plan.js';
import type { Column, Feature } from '../table/column.js';
import { weightRange } from '../tasks/weights.js';
import { decisionNotices, withDecision } from './decision/decision.js';
import { chooseSources, featureTable } from './feature-table.js';
import { type GrowContext, type GrownTree, growTrees } from './grow-job.js';
import { summarizeInputs } from './input-summaries.js';
import { predictOutOfBag } from './out-of-bag/answers.js';
import type { BaggedForest } from './out-of-bag/blocks.js';
import { chooseStopping, pilotCount } from './out-of-bag/stopping-size.js';
import { positiveClass } from './problem/classes.js';
import type { Problem } from './problem/problem.js';
import { type ResolvedOptions, recipeFor } from './resolve.js';
import { scoreRows } from './score-rows.js';
import { meanWeightOf, trainingSetOf, withoutIdleRows } from './training-set.js';
import { validated, withoutValidationRows } from './validation/rows.js';
import { lightWeightNotices } from './weights.js';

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
  readonly schema: Pick<
    ModelHeader,
    'options' | 'target' | 'features' | 'sources' | 'shrinkageWeight' | 'decision' | 'pruning'
  >;
  /** Some rows were left out of each tree, and `bags` says which. */
  readonly notesBags: boolean;
}

/**
 * Trains on a problem whose columns are encoded as `table`; their cells are not read again. Shards give the
 * parts of dates that they have agreed on.
 */
export function* fitForest(
  problem: Problem,
  table: EncodedTable,
  given: LearnerOptions,
  { sources }: Sourced = { sources: chooseSources(problem, table, given) },
): Plan<Fitted> {
  const { target } = problem;
  const positive = target.type === 'categorical' ? positiveClass(target, given) : undefined;
  let options: ResolvedOptions = withDefaults({ ...given, target: target.name, positive }, problem.task);
  const whole = trainingSetOf(problem, yield* featureTable({ sources }, table), options, { sources });
  const set = withoutValidationRows(whole, options);
  const shrinkageWeight = (options.shrinkage ?? 0) * meanWeightOf(set);
  const columns = {
    target: featureOf(target, false),
    features: problem.features.map((column, index) => featureOf(column, table.features[index].hasGaps)),
    sources,
  };
  const contextOf = (chosen: ResolvedOptions): GrowContext => {
    const recipe = recipeFor(chosen, set.rows.length, table.features.length, set.table.features.length);
    return {
      set,
      recipe,
      shrinkageWeight,
      notesBags: chosen.outOfBag === true && leavesRowsOut(recipe, set.rows.length),
    };
  };
  const baggedOf = (grown: readonly GrownTree[]): BaggedForest => ({
    set,
    forest: forestOf(
      { ...columns, options },
      grown.map(({ tree }) => tree),
    ),
    bags: grown.map(({ bag }) => bag),
  });

  const treeCount = options.trees ?? 1;
  let context = contextOf(options);
  const pilots = pilotCount(context, given, treeCount);
  let grown: GrownTree[] = [];
  if (pilots > 0) {
    grown = yield* growTrees(context, treeCount, { end: pilots, stage: 'sizing' });
    const stopping = yield* chooseStopping(baggedOf(grown), given, treeCount);
    // Full trees are the forest's first, unless it stops earlier.
    if (stopping) {
      options = { ...options, ...stopping };
      context = contextOf(options);
      grown = [];
    }
  }
  grown = grown.concat(yield* growTrees(context, treeCount, { first: grown.length }));
  const fitted = {
    schema: { ...columns, options, shrinkageWeight },
    ...baggedOf(grown),
    notesBags: context.notesBags,
  };
  return validated(fitted, whole, given);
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
  const { schema, set, forest, bags, notesBags } = yield* withDecision(
    problem,
    yield* fitForest(problem, table, given),
  );
  const outOfBag = notesBags ? yield* predictOutOfBag({ set, forest, bags }) : null;
  const cutsNumbers = treeKindOf(given) === 'c45' && !schema.options.equalWidthBins;
  const header: ModelHeader = {
    ...schema,
    notices: [
      ...problem.notices,
      ...decisionNotices(given, schema.decision),
      ...lightWeightNotices(set, schema.options),
      ...(cutsNumbers ? hiddenColumnNotices(problem, table) : []),
    ],
    leftOut: problem.leftOut,
    rowCount: set.rows.length,
    inputs: summarizeInputs(problem.features, table),
    heaviestWeight: set.weights ? weightRange(set.weights).heaviest : 1,
    keepsCopiesTogether: problem.copies ? true : undefined,
    fingerprint: digest,
    outOfBag: outOfBag?.curve.length ? scoreRows(problem, forest, outOfBag) : null,
    outOfBagCurve: outOfBag?.curve ?? [],
    heldOutGains: outOfBag?.curve.length ? outOfBag.heldOutGains : undefined,
  };
  return createModel({ header, trees: forest.trees });
}
