/** How a learner does on the future, which out-of-bag scores cannot tell: their trees saw the rows on both sides. */
import { indices, pick, sharedArray } from '../core/arrays.js';
import { fixedSample } from '../core/sample.js';
import { frameProblem, type Problem } from '../learn/problem/problem.js';
import { scoreRows } from '../learn/score-rows.js';
import { problemOfRows, rowsToLearnFrom } from '../learn/training-set.js';
import type { Model } from '../model/model.js';
import type { LearnerOptions } from '../options/types.js';
import type { Plan } from '../parallel/plan.js';
import type { NumericColumn } from '../table/column.js';
import type { Data } from '../table/table.js';
import type { Scores } from '../tasks/scores.js';
import { NEVER_HELD_OUT } from './folds/deal.js';
import { fitFold } from './folds/fit-fold.js';
import { judgeOf } from './folds/fold-scores.js';
import { encodeStudy } from './folds/study.js';
import { isTooFewRows, learnerOf } from './training.js';

/** Of the latest fifth of the rows, by a small model that learned from the earlier ones. */
export interface LatestScores {
  /** The date that orders the rows. */
  readonly column: string;
  /** The first date that is scored, in epoch milliseconds. */
  readonly from: number;
  readonly scores: Scores;
}

const EARLIER_SHARE = 0.8;
const FEWEST_ROWS = 25;
const MOST_ROWS = 100_000;
const MOST_TREES = 30;

/** Of the dates that most rows have, the one that runs latest: a sale's rather than a birth's. */
function cutOf({ features }: Problem, rows: Int32Array): { column: NumericColumn; from: number } | undefined {
  const cuts = features.flatMap((column) => {
    if (column.type !== 'date') return [];
    const dates = pick(column.values, rows).filter(Number.isFinite).sort();
    const from = dates[Math.floor(EARLIER_SHARE * dates.length)];
    return dates.length >= Math.max(FEWEST_ROWS, rows.length / 2) && from > dates[0] ? { column, from } : [];
  });
  return cuts.sort((a, b) => b.from - a.from)[0];
}

function* judgeLatest(whole: Problem, options: LearnerOptions): Plan<LatestScores | null> {
  let rows = rowsToLearnFrom(whole, whole.rowWeights);
  if (rows.length > MOST_ROWS) rows = pick(rows, fixedSample(rows.length, MOST_ROWS).sort());
  const cut = cutOf(whole, rows);
  if (!cut) return null;
  const { column, from } = cut;
  // A row with no date is neither earlier nor later.
  const dated = rows.filter((row) => Number.isFinite(column.values[row]));
  const foldOfRow = sharedArray(Int32Array, dated.length);
  for (const at of indices(dated.length))
    foldOfRow[at] = column.values[dated[at]] < from ? NEVER_HELD_OUT : 0;
  const problem = problemOfRows(whole, dated);
  const study = yield* encodeStudy({ problem, options, folds: { count: 1, foldOfRow, isOrdered: true } });
  const answers = yield* fitFold(study, { options, fold: 0 });
  return { column: column.name, from, scores: scoreRows(problem, judgeOf(problem, options), answers) };
}

/** `data` is what the model was trained on. Null where no feature is a date that orders enough of its rows. */
export function* scoreLatest(model: Model, data: Data): Plan<LatestScores | null> {
  if (model.header.isCompacted || model.task === 'anomaly') return null;
  if (!model.features.some(({ type }) => type === 'date')) return null;
  const learner = learnerOf(model);
  const options = { ...learner, trees: learner.trees && Math.min(learner.trees, MOST_TREES) };
  try {
    return yield* judgeLatest(frameProblem(data, options), options);
  } catch (error) {
    if (isTooFewRows(error)) return null;
    throw error;
  }
}
