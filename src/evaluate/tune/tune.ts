import { CopseError } from '../../core/errors.js';
import { type Noticed, noticesOf, phrase, setting } from '../../core/message.js';
import { grouped, kebabCase } from '../../core/words.js';
import { fitProblem } from '../../learn/fit.js';
import type { Problem } from '../../learn/problem/problem.js';
import { recipeFor } from '../../learn/resolve.js';
import { scoreRows } from '../../learn/score-rows.js';
import type { TrainOptions } from '../../learn/train.js';
import type { ModelFor } from '../../model/model.js';
import { checkOneLayout, FOLD_ADVICE, FOLD_OPTIONS } from '../../options/folds.js';
import { checkOptions, checkOptionsApply, withDefaults } from '../../options/learner.js';
import { checked, type OptionsOf, option, pickOptions } from '../../options/option.js';
import { either, oneOf, type Rule, rule, words } from '../../options/rules.js';
import { RUN_OPTIONS } from '../../options/run.js';
import type { LearnerOptions, Task } from '../../options/types.js';
import { checkFoldsCanValidate } from '../../options/validation.js';
import type { RunOptions } from '../../parallel/plan.js';
import { runOnPool } from '../../parallel/pool.js';
import type { Data } from '../../table/table.js';
import {
  chooseMetric,
  METRIC_NAMES,
  type MetricName,
  meanOfDefined,
  merit,
  metricOf,
} from '../../tasks/metrics/metric.js';
import type { Metric } from '../../tasks/scores.js';
import type { Study } from '../folds/fit-fold.js';
import { deviationOfDefined, judgeOf } from '../folds/fold-scores.js';
import { type Elsewhere, type FitsOptions, runFits } from '../folds/run-fits.js';
import { encodeStudy, frameStudy } from '../folds/study.js';
import { defaultSettings, type Grid, type Settings, settingsOf } from './grid.js';
import { rareClassMetric } from './rare-class.js';

const DEFAULT_FOLDS = 5;

export const SEARCH_OPTIONS = {
  /** The values to try, or several such grids. By default, a search that suits the algorithm. */
  grid: {
    ...rule<Grid | readonly Grid[]>('an object', (value) => Object(value) === value),
    aliases: ['param_grid'],
  },
  /** By default accuracy, unless a class is rare; RMSE in regression. */
  metric: option(words("a metric's name", 'name') as Rule<MetricName>, {
    label: 'Metric',
    help: METRIC_NAMES.map(kebabCase).join(', '),
    usual: 'accuracy, unless a class is rare; rmse',
    aliases: ['scoring'],
  }),
  /** The search stops after so many seconds, or as soon after as one trial is complete. */
  timeBudget: option(
    rule<number>('a number of seconds above 0', (value) => typeof value === 'number' && value > 0, {
      placeholder: 'seconds',
      parse: Number,
    }),
    { label: 'Time budget', help: 'stop searching after this long' },
  ),
  ...FOLD_OPTIONS,
  /** How many; 5 by default. `'out-of-bag'` judges a forest by one fit. */
  folds: option(either('n', FOLD_OPTIONS.folds, oneOf('out-of-bag')), {
    label: 'Folds',
    help: 'how many',
    usual: String(DEFAULT_FOLDS),
    aliases: FOLD_OPTIONS.folds.aliases,
  }),
};

export interface TuneOptions extends OptionsOf<typeof SEARCH_OPTIONS>, RunOptions {}

export interface Trial {
  readonly options: Settings;
  /** The metric's mean over the folds. It ranks the trials, and so flatters the winner. */
  readonly score: Metric;
  readonly std: Metric;
  readonly folds: readonly Metric[];
}

export interface Tuning<T extends Task = Task> extends Noticed {
  /** The winner, trained on all the rows. */
  readonly model: ModelFor<T>;
  /** The winner's settings. */
  readonly best: Settings;
  /** Best first; of equal scores, the one that comes first in the grid. */
  readonly trials: readonly Trial[];
  readonly metric: MetricName;
  /** The metric for always answering the commonest class or the mean, where that has one. */
  readonly baseline: Metric;
}

/** A timer that is set for longer fires at once. */
const LONGEST_TIMER = 2 ** 31 - 1;
const FLATTERY =
  "The winner's score is the best of several, so it is optimistic. Judge the model on rows that tuning never saw.";

/** Scores each setting on the same folds, and trains the best on all the rows. */
export function tune<T extends Task = Task>(
  data: Data,
  options: TrainOptions<T>,
  search: TuneOptions = {},
): Promise<Tuning<T>> {
  return tuneWith(undefined, data, options, search);
}

export async function tuneWith<T extends Task>(
  elsewhere: Elsewhere | undefined,
  data: Data,
  given: TrainOptions<T>,
  search: TuneOptions,
): Promise<Tuning<T>> {
  checkOneLayout(checked({ ...SEARCH_OPTIONS, ...RUN_OPTIONS }, search, FOLD_ADVICE));
  const { grid, timeBudget = Infinity } = search;
  const deadline = performance.now() + 1000 * timeBudget;
  const asked = grid === undefined ? undefined : settingsOf(grid);
  const first = checkOptions({ ...given, ...asked?.[0] });
  const run = { ...first.run, ...pickOptions(RUN_OPTIONS, search) };
  const framed = frameStudy(data, first.options, search, DEFAULT_FOLDS);
  const { problem } = framed;
  const metric = chooseMetric(problem.task, search.metric ?? rareClassMetric(problem, asked));
  const settings = asked ?? defaultSettings(problem, framed.options);
  const learners = settings.map(
    (point) => checkOptions({ ...given, ignore: framed.options.ignore, ...point }).options,
  );
  for (const learner of learners) checkLearner(learner, problem, search.folds === 'out-of-bag');

  const study = await runOnPool(encodeStudy(framed), run);
  const { scores, baseline } = await scoreLearners(study, learners, metric, deadline, { ...run, elsewhere });
  const trials = settings.flatMap((options, index): Trial[] => {
    const folds = scores.get(index);
    return folds ? [{ options, score: meanOfDefined(folds), std: deviationOfDefined(folds), folds }] : [];
  });
  const loss = ({ score }: Trial): number => (score === null ? Number.MAX_VALUE : -merit(metric, score));
  trials.sort((a, b) => loss(a) - loss(b));
  const [{ options: best, score }] = trials;
  if (score === null) {
    throw new CopseError('BAD_DATA', `No fold's rows define ${metric}.`, {
      cures: [phrase`choose another ${setting('metric')}`, phrase`use fewer ${setting('folds')}`],
    });
  }

  const model = (await runOnPool(
    fitProblem(problem, learners[settings.indexOf(best)]),
    run,
    elsewhere?.runBatch,
  )) as ModelFor<T>;
  const messages = [...model.header.notices];
  if (trials.length < settings.length) {
    messages.push(`The time budget allowed ${grouped(trials.length)} of ${grouped(settings.length)} trials.`);
  }
  if (trials.length > 1) messages.push(FLATTERY);
  return { model, best, trials, metric, baseline, ...noticesOf(messages) };
}

/** A point of the grid that cannot be trained is refused before any time is spent on the others. */
function checkLearner(
  learner: LearnerOptions,
  { task, rowCount, features }: Problem,
  isOutOfBag: boolean,
): void {
  checkOptionsApply(learner, task);
  checkFoldsCanValidate(learner);
  const options = withDefaults(learner, task);
  const { withReplacement, sampleRows } = recipeFor(options, rowCount, features.length);
  if (!isOutOfBag || (options.outOfBag && (withReplacement || sampleRows < rowCount))) return;
  throw new CopseError(
    'BAD_OPTION',
    phrase`Out-of-bag scores need a forest whose trees each leave rows out, with ${setting('outOfBag')} on.`,
    { option: 'folds', cures: [phrase`set ${setting('folds')} to a number`] },
  );
}

/** Each fold's metric, for the learners that were complete by the deadline. */
async function scoreLearners(
  study: Study,
  learners: readonly LearnerOptions[],
  metric: MetricName,
  deadline: number,
  run: Omit<FitsOptions, 'onFit'>,
): Promise<{ scores: Map<number, Metric[]>; baseline: Metric }> {
  const { problem, folds } = study;
  const states = learners.map((learner) => ({
    judge: judgeOf(problem, learner),
    metrics: [] as Metric[],
    left: folds.count,
  }));
  const scores = new Map<number, Metric[]>();
  const baselines: Metric[] = [];
  const budget = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    await runFits(study, learners, {
      ...run,
      signal: run.signal ? AbortSignal.any([run.signal, budget.signal]) : budget.signal,
      onFit(learner, fold, answers) {
        const state = states[learner];
        const ofFold = scoreRows(problem, state.judge, answers);
        state.metrics[fold] = metricOf(ofFold, metric);
        if (learner === 0) baselines[fold] = metricOf(ofFold.baseline, metric) ?? null;
        if (--state.left === 0) scores.set(learner, state.metrics);
        // The first trial, which in a default search is the defaults, is always seen through.
        if (scores.has(0))
          timer ??= setTimeout(
            () => budget.abort(),
            Math.min(LONGEST_TIMER, Math.max(0, deadline - performance.now())),
          );
      },
    });
  } catch (error) {
    const isOverBudget = budget.signal.aborted && error instanceof CopseError && error.code === 'CANCELLED';
    if (!isOverBudget || run.signal?.aborted) throw error;
  } finally {
    clearTimeout(timer);
  }
  return { scores, baseline: meanOfDefined(baselines) };
}
