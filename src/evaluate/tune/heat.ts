/** One entrant on one fold of a race: a few trees, judged on the rows that are held out. */
import { sharedArray } from '../../core/arrays.js';
import type { EncodedTable } from '../../encode/encoded.js';
import type { Sourced } from '../../features/parts.js';
import type { TrainingSet } from '../../grow/recipe.js';
import { bagLength } from '../../grow/rows/sample.js';
import { chooseSources, featureTable } from '../../learn/feature-table.js';
import { featureOf } from '../../learn/fit.js';
import { growTrees } from '../../learn/grow-job.js';
import { errorsOfSizes } from '../../learn/out-of-bag/stopping-size.js';
import { recipeFor } from '../../learn/resolve.js';
import { trainingSetOf } from '../../learn/training-set.js';
import { forestOf } from '../../model/header.js';
import { withDefaults } from '../../options/learner.js';
import type { LearnerOptions } from '../../options/types.js';
import type { Plan } from '../../parallel/plan.js';
import { heldOutRows, trainingRows } from '../folds/deal.js';
import type { Study } from '../folds/fit-fold.js';

const TREES = 8;

/** A study, with the features that its trees split. */
interface Course extends Study, Sourced {
  readonly features: EncodedTable;
}

export interface Heat extends Course {
  readonly learned: TrainingSet;
  readonly heldOut: TrainingSet;
}

export function* courseOf(study: Study, options: LearnerOptions): Plan<Course> {
  const sources = chooseSources(study.problem, study.table, options);
  return { ...study, sources, features: yield* featureTable({ sources }, study.table) };
}

export function heatOf(course: Course, fold: number, options: LearnerOptions): Heat {
  const { problem, folds, features } = course;
  function setOf(rows: Int32Array): TrainingSet {
    // A set passes over the rows that have no weight.
    const rowWeights = new Float64Array(problem.rowCount);
    for (const row of rows) rowWeights[row] = problem.rowWeights?.[row] ?? 1;
    return trainingSetOf({ ...problem, rowWeights }, features, options, course);
  }
  return { ...course, learned: setOf(trainingRows(folds, fold)), heldOut: setOf(heldOutRows(folds, fold)) };
}

/** The mean squared error that a whole forest would have, in the sets' scale, by stopping size. */
export function* heatErrors(heat: Heat, given: LearnerOptions): Plan<number[]> {
  const { problem, sources, features, learned, heldOut } = heat;
  const options = withDefaults(given, problem.task);
  const recipe = recipeFor(options, problem.rowCount, problem.features.length, features.features.length);
  const sampleRows = Math.ceil((recipe.sampleRows * learned.rows.length) / problem.rowCount);
  const context = {
    set: learned,
    recipe: { ...recipe, sampleRows },
    shrinkageWeight: 0,
    notesBags: false,
  };
  const trees = (yield* growTrees(context, TREES)).map(({ tree }) => tree);

  const target = featureOf(problem.target, false);
  const columns = problem.features.map((column) => featureOf(column, true));
  const forest = forestOf({ options, target, features: columns, sources }, trees);
  const everyRow = sharedArray(Int32Array, bagLength(heldOut));
  for (let at = 0; at < heldOut.rows.length; at++) everyRow[at >> 5] |= 1 << at;
  return yield* errorsOfSizes({ set: heldOut, forest, bags: trees.map(() => everyRow) }, options.trees ?? 1);
}
