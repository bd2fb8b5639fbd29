/** Settings, each cross-validated on the same folds. */
import { CopseError } from '../../core/errors.js';
import { type Message, phrase, setting } from '../../core/message.js';
import { grouped } from '../../core/words.js';
import { scoreRows } from '../../learn/score-rows.js';
import type { LearnerOptions } from '../../options/types.js';
import { type MetricName, meanOfDefined, merit, metricOf } from '../../tasks/metrics/metric.js';
import type { Metric } from '../../tasks/scores.js';
import type { Study } from '../folds/fit-fold.js';
import { deviationOfDefined, judgeOf } from '../folds/fold-scores.js';
import { type FitsOptions, runFits } from '../folds/run-fits.js';
import type { Settings } from './grid.js';

export interface Trial {
  readonly options: Settings;
  /** The metric's mean over the folds. It ranks the trials, and so flatters the winner. */
  readonly score: Metric;
  readonly std: Metric;
  readonly folds: readonly Metric[];
}

export interface Ranking {
  /** Best first. */
  readonly trials: readonly Trial[];
  readonly metric: MetricName;
  readonly baseline: Metric;
  readonly messages: readonly Message[];
}

/** A timer that is set for longer fires at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** `learners` are the whole options of each of the `settings`. */
export async function runTrials(
  study: Study,
  {
    settings,
    learners,
  }: { readonly settings: readonly Settings[]; readonly learners: readonly LearnerOptions[] },
  metric: MetricName,
  deadline: number,
  run: Omit<FitsOptions, 'onFit'>,
): Promise<Ranking> {
  const { scores, baseline } = await scoreLearners(study, learners, metric, deadline, run);
  const trials = settings.flatMap((options, index): Trial[] => {
    const folds = scores.get(index);
    return folds ? [{ options, score: meanOfDefined(folds), std: deviationOfDefined(folds), folds }] : [];
  });
  const loss = ({ score }: Trial): number => (score === null ? Number.MAX_VALUE : -merit(metric, score));
  trials.sort((a, b) => loss(a) - loss(b));
  if (trials[0].score === null) {
    throw new CopseError('BAD_DATA', `No fold's rows define ${metric}.`, {
      cures: [phrase`choose another ${setting('metric')}`, phrase`use fewer ${setting('folds')}`],
    });
  }

  const allowed = `The time budget allowed ${grouped(trials.length)} of ${grouped(settings.length)} trials.`;
  return { trials, metric, baseline, messages: trials.length < settings.length ? [allowed] : [] };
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
