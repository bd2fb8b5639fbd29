import { CopseError } from '../../core/errors.js';
import { type Noticed, noticesOf, phrase, setting } from '../../core/message.js';
import { kebabCase } from '../../core/words.js';
import { fitProblem } from '../../learn/fit.js';
import type { Problem } from '../../learn/problem/problem.js';
import { recipeFor } from '../../learn/resolve.js';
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
import { chooseMetric, METRIC_NAMES, type MetricName } from '../../tasks/metrics/metric.js';
import type { Metric } from '../../tasks/scores.js';
import type { Elsewhere } from '../folds/run-fits.js';
import { encodeStudy, frameStudy } from '../folds/study.js';
import { defaultSettings, type Grid, type Settings, settingsOf } from './grid.js';
import { canRace, race } from './race.js';
import { rareClassMetric } from './rare-class.js';
import { type Ranking, runTrials, type Trial } from './trials.js';

export type { Trial };

const DEFAULT_FOLDS = 5;
const FINALISTS = 3;

export const SEARCH_OPTIONS = {
  /** The values to try, or several such grids. By default, a search that suits the algorithm. */
  grid: {
    ...rule<Grid | readonly Grid[]>('an object', (value) => Object(value) === value),
    aliases: ['param_grid'],
  },
  /** By default accuracy, unless a class is rare; RMSE in regression. A forest with no grid goes by the Brier score. */
  metric: option(words("a metric's name", 'name') as Rule<MetricName>, {
    label: 'Metric',
    help: METRIC_NAMES.map(kebabCase).join(', '),
    usual: 'accuracy, unless a class is rare; rmse; brier in a forest with no grid',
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

const FLATTERY =
  "The winner's score is the best of several, so it is optimistic. Judge the model on rows that tuning never saw.";

/** Scores each setting on the same folds, or races a forest's, and trains the best on all the rows. */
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
  const isOutOfBag = search.folds === 'out-of-bag';
  const learnerOf = (point: Settings): LearnerOptions =>
    checkOptions({ ...given, ignore: framed.options.ignore, ...point }).options;
  const races = !asked && !isOutOfBag && canRace(problem, framed.options);
  const settings = asked ?? (races ? [{}] : defaultSettings(problem, framed.options));
  for (const point of settings) checkLearner(learnerOf(point), problem, isOutOfBag);

  const study = await runOnPool(encodeStudy(framed), run);
  const where = { ...run, elsewhere };
  const crossValidated = (points: readonly Settings[]): Promise<Ranking> =>
    runTrials(study, { settings: points, learners: points.map(learnerOf) }, metric, deadline, where);
  let ranking = await (races ? race(study, framed.options, deadline, where) : crossValidated(settings));
  // The race knows squared error alone, so under another metric it only picks the finalists.
  if (races && search.metric !== undefined && metric !== ranking.metric)
    ranking = await crossValidated(finalistsOf(ranking));

  const { trials, baseline } = ranking;
  const best = trials[0].options;
  const plan = fitProblem(problem, learnerOf(best));
  const model = (await runOnPool(plan, run, elsewhere?.runBatch)) as ModelFor<T>;
  const messages = [...model.header.notices, ...ranking.messages, ...(trials.length > 1 ? [FLATTERY] : [])];
  return { model, best, trials, metric: ranking.metric, baseline, ...noticesOf(messages) };
}

/** The defaults come first, as in every search. */
function finalistsOf({ trials }: Ranking): Settings[] {
  const others = trials.map(({ options }) => options).filter((options) => Object.keys(options).length > 0);
  return [{}, ...others.slice(0, FINALISTS)];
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
