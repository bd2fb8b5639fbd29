import { indices } from '../../core/arrays.js';
import { type Noticed, noticesOf } from '../../core/message.js';
import { scoreRows } from '../../learn/score-rows.js';
import type { TrainOptions } from '../../learn/train.js';
import { checkOneLayout, FOLD_ADVICE, FOLD_OPTIONS, type FoldOptions } from '../../options/folds.js';
import { checkOptions } from '../../options/learner.js';
import { checked, pickOptions } from '../../options/option.js';
import { RUN_OPTIONS } from '../../options/run.js';
import type { Task } from '../../options/types.js';
import type { RunOptions } from '../../parallel/plan.js';
import { runOnPool } from '../../parallel/pool.js';
import type { Label } from '../../table/column.js';
import type { Data } from '../../table/table.js';
import { meanOfDefined } from '../../tasks/metrics/metric.js';
import type { Scores } from '../../tasks/scores.js';
import { taskOf } from '../../tasks/task.js';
import { deviationOfDefined, judgeOf, overFolds } from './fold-scores.js';
import { type Elsewhere, runFits } from './run-fits.js';
import { encodeStudy, frameStudy } from './study.js';

export type CrossValidateOptions = FoldOptions & RunOptions;

interface CrossValidationOf<T extends Task, Value> extends Noticed {
  /** Each metric's mean over the folds that define it. Counts are totals, and the baseline is `pooled`'s. */
  readonly mean: Extract<Scores, { task: T }>;
  /** As `mean`, with the sample standard deviation. */
  readonly std: Extract<Scores, { task: T }>;
  readonly folds: readonly Extract<Scores, { task: T }>[];
  /** The scores of all the held-out predictions, taken together. */
  readonly pooled: Extract<Scores, { task: T }>;
  /** For each row of the data; null for one that was never held out. */
  readonly predictions: readonly (Value | null)[];
  /** The position in `folds` of the fold that held each row out. */
  readonly foldOfRow: readonly (number | null)[];
}

export type CrossValidation<T extends Task = Task> = T extends 'regression'
  ? CrossValidationOf<T, number> & { readonly classes: null; readonly probabilities: null }
  : CrossValidationOf<T, Label> & {
      readonly classes: readonly Label[];
      /** For each row, in the order of `classes`. */
      readonly probabilities: readonly (readonly number[] | null)[];
    };

const DEFAULT_FOLDS = 10;

/** Scores a learner by training it once for each fold, on the other folds' rows. */
export function crossValidate<T extends Task = Task>(
  data: Data,
  options: TrainOptions<T>,
  validation: CrossValidateOptions = {},
): Promise<CrossValidation<T>> {
  return crossValidateWith(undefined, data, options, validation);
}

export async function crossValidateWith<T extends Task>(
  elsewhere: Elsewhere | undefined,
  data: Data,
  given: TrainOptions<T>,
  validation: CrossValidateOptions,
): Promise<CrossValidation<T>> {
  const learner = checkOptions(given);
  checkOneLayout(checked({ ...FOLD_OPTIONS, ...RUN_OPTIONS }, validation, FOLD_ADVICE));
  const run = { ...learner.run, ...pickOptions(RUN_OPTIONS, validation) };
  const framed = frameStudy(data, learner.options, validation, DEFAULT_FOLDS);
  const study = await runOnPool(encodeStudy(framed), run);

  const { problem } = study;
  const judge = judgeOf(problem, framed.options);
  const { width } = taskOf(judge);
  const all = new Float64Array(problem.rowCount * width).fill(Number.NaN);
  const decisions = new Float64Array(problem.rowCount).fill(Number.NaN);
  const folds = new Array<Scores>(study.folds.count);
  await runFits(study, [framed.options], {
    ...run,
    elsewhere,
    onFit(_, fold, ofFold) {
      const { rows, answers } = ofFold;
      folds[fold] = scoreRows(problem, judge, ofFold);
      for (let i = 0; i < rows.length; i++) {
        decisions[rows[i]] = ofFold.decisions[i];
        for (let k = 0; k < width; k++) all[rows[i] * width + k] = answers[i * width + k];
      }
    },
  });

  // Rows that were never held out are no part of the score, so they do not count as unanswered.
  const pooled = {
    ...scoreRows(problem, judge, { rows: indices(problem.rowCount), answers: all, decisions }),
    unanswered: 0,
  };
  const classes = problem.target.type === 'categorical' ? [...problem.target.categories] : null;
  const foldOfRow = Array.from(study.folds.foldOfRow, (fold) => (fold < 0 ? null : fold));
  const ofRows = <Value>(valueAt: (row: number) => Value) =>
    foldOfRow.map((fold, row) => (fold === null ? null : valueAt(row)));
  const result = {
    mean: overFolds(pooled, folds, meanOfDefined),
    std: overFolds(pooled, folds, deviationOfDefined),
    folds,
    pooled,
    classes,
    predictions: ofRows((row) => (classes ? classes[decisions[row]] : decisions[row])),
    probabilities: classes && ofRows((row) => classes.map((_, k) => all[row * width + k])),
    foldOfRow,
    ...noticesOf(problem.notices),
  };
  return result as unknown as CrossValidation<T>;
}
