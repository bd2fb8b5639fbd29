/** Runs a study's fits on the pool: enough at once to keep every thread busy, and no more. */
import { treeCostOf } from '../../learn/grow-job.js';
import { recipeFor } from '../../learn/resolve.js';
import type { RowAnswers } from '../../learn/score-rows.js';
import { withDefaults } from '../../options/learner.js';
import type { LearnerOptions } from '../../options/types.js';
import { perform, type RunOptions } from '../../parallel/plan.js';
import { type BatchRunner, runOnPool, threadCount } from '../../parallel/pool.js';
import { type Fit, fitFold, fitFoldJob, type Study } from './fit-fold.js';

/** Below this, a forest spends too much of its time on messages to be spread over threads. */
const NANOSECONDS_WORTH_SPREADING = 100e6;
/** While one forest waits for its last tree or for this thread, the other has work for the idle workers. */
const FORESTS_AT_ONCE = 2;

/** Other machines, which take the place of this one's pool. */
export interface Elsewhere {
  readonly runBatch: BatchRunner;
  readonly fitsAtOnce: number;
  /** As `fitFold`. A small fit takes one thread. */
  fit(study: Study, fit: Fit, isSmall: boolean, signal: AbortSignal): Promise<RowAnswers>;
}

export interface FitsOptions extends RunOptions {
  readonly elsewhere?: Elsewhere;
  /** Called as each fit ends, in no fixed order. */
  onFit(learner: number, fold: number, answers: RowAnswers): void;
}

function sizeOf({ problem, table }: Study, learner: LearnerOptions): { trees: number; cost: number } {
  const options = withDefaults(learner, problem.task);
  const { trees = 1 } = options;
  return { trees, cost: trees * treeCostOf(recipeFor(options, table.rowCount, table.features.length)) };
}

/** Fits every learner on every fold, the first learners first. */
export async function runFits(
  study: Study,
  learners: readonly LearnerOptions[],
  options: FitsOptions,
): Promise<void> {
  const { onFit, onProgress, elsewhere } = options;
  const threads = threadCount(options.threads);
  const foldCount = study.folds.count;
  const total = learners.length * foldCount;
  const sizes = learners.map((learner) => sizeOf(study, learner));
  const areSmall = sizes.every(({ trees, cost }) => trees === 1 || cost < NANOSECONDS_WORTH_SPREADING);
  // Whether workers are worth starting depends on the study, not on one fit of it.
  const cost = foldCount * sizes.reduce((sum, size) => sum + size.cost, 0);

  async function runFit(fit: Fit, signal: AbortSignal): Promise<RowAnswers> {
    if (elsewhere) return elsewhere.fit(study, fit, areSmall, signal);
    if (!areSmall) return runOnPool(fitFold(study, fit), { threads, signal });
    const [answers] = await runOnPool(perform({ job: fitFoldJob, context: study, inputs: [fit], cost }), {
      threads,
      signal,
    });
    return answers;
  }

  const stop = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, stop.signal]) : stop.signal;
  let started = 0;
  let done = 0;
  async function fitInTurn(): Promise<void> {
    // A signal for each loop, as Node warns of more than ten listeners on one.
    const ownSignal = AbortSignal.any([signal]);
    while (started < total) {
      const learner = Math.floor(started / foldCount);
      const fit = { options: learners[learner], fold: started++ % foldCount };
      onFit(learner, fit.fold, await runFit(fit, ownSignal));
      onProgress?.({ stage: 'fitting', done: ++done, total });
    }
  }

  onProgress?.({ stage: 'fitting', done, total });
  const atOnce = elsewhere?.fitsAtOnce ?? (areSmall ? threads + 1 : FORESTS_AT_ONCE);
  const loops = Array.from({ length: Math.min(total, atOnce) }, fitInTurn);
  try {
    await Promise.all(loops);
  } finally {
    stop.abort();
    await Promise.allSettled(loops);
  }
}
