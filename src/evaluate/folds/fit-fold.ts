/** One fit of a study: learn from some rows of the encoded table, and answer for the others. */
import { sharedCopy } from '../../core/arrays.js';
import { decodeRows } from '../../encode/decode.js';
import type { EncodedTable } from '../../encode/encoded.js';
import { type Recoding, selectRows } from '../../encode/select.js';
import { withDecision } from '../../learn/decision/decision.js';
import { fitForest } from '../../learn/fit.js';
import { predictOutOfBag } from '../../learn/out-of-bag/answers.js';
import { positiveClass } from '../../learn/problem/classes.js';
import type { Problem } from '../../learn/problem/problem.js';
import type { RowAnswers } from '../../learn/score-rows.js';
import { problemOfRows } from '../../learn/training-set.js';
import type { LearnerOptions } from '../../options/types.js';
import { type Job, type Plan, runSync } from '../../parallel/plan.js';
import { answersPlan } from '../../predict/answers.js';
import type { Forest } from '../../predict/forest.js';
import { renumber } from '../../table/categories.js';
import { type Column, UNSEEN } from '../../table/column.js';
import { decisionsOf } from '../../tasks/answering.js';
import { unpacked } from '../../tasks/packed-answers.js';
import { type Folds, heldOutRows, trainingRows } from './deal.js';

/** What every fit of a cross-validation or a search shares. */
export interface Study {
  /** Its features have no cells: those are in `table`. */
  readonly problem: Problem;
  readonly table: EncodedTable;
  readonly folds: Folds;
}

export interface Fit {
  readonly options: LearnerOptions;
  readonly fold: number;
}

function withSeenCategories(column: Column, newCodes: Int32Array | null): Column {
  if (column.type !== 'categorical' || !newCodes) return column;
  return { ...column, categories: column.categories.filter((_, code) => newCodes[code] !== UNSEEN) };
}

function* answerRows(
  forest: Forest,
  table: EncodedTable,
  rows: Int32Array,
  recoding: Recoding,
): Plan<Float64Array> {
  const cells = decodeRows(table, rows);
  for (const [feature, newCodes] of recoding.entries()) {
    if (newCodes) renumber(cells[feature] as Int32Array, newCodes);
  }
  return yield* answersPlan({ forest, rows: { rowCount: rows.length, columns: cells }, options: {} });
}

/** The trees are those that `train` grows on the fold's training rows. With none held out, it answers out of bag. */
export function* fitFold({ problem, table, folds }: Study, { options, fold }: Fit): Plan<RowAnswers> {
  const rows = trainingRows(folds, fold);
  const keepsLevels = problem.features.map((column) => column.type === 'categorical' && !!column.listed);
  const selected = yield* selectRows({ table, rows: sharedCopy(rows), keepsLevels });
  const features = problem.features.map((column, i) => withSeenCategories(column, selected.recoding[i]));
  const ofFold = { ...problemOfRows({ ...problem, features: [] }, rows), features };
  // Which class is the rarer may differ among the folds, whose thresholds must all be about the same one.
  const positive = problem.target.type === 'categorical' ? positiveClass(problem.target, options) : undefined;
  const { set, forest, bags } = yield* withDecision(
    ofFold,
    yield* fitForest(ofFold, selected.table, { ...options, positive }),
  );
  const decided = (rows: Int32Array, answers: Float64Array) => ({
    rows,
    answers,
    decisions: decisionsOf(forest, answers),
  });
  const heldOut = heldOutRows(folds, fold);
  if (heldOut.length > 0)
    return decided(heldOut, yield* answerRows(forest, table, heldOut, selected.recoding));
  const outOfBag = yield* predictOutOfBag({ set, forest, bags });
  return decided(rows, unpacked(outOfBag.answers, outOfBag.rows, rows.length));
}

/** A whole fit on one worker, for fits that are too small, or too serial, to spread over several. */
export const fitFoldJob: Job<Study, Fit, RowAnswers> = {
  name: 'fit-fold',
  run: (study, fit) => runSync(fitFold(study, fit)),
};
