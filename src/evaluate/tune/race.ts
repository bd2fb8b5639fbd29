/**
 * The search for a forest's settings. Each entrant grows a few trees on a fold, from which the squared error of a
 * whole forest is estimated at every stopping size. On the opening folds the entrants climb toward the best count of
 * features; on each further fold, only those near the leader go on.
 */
import { sum } from '../../core/arrays.js';
import { bestStep, FEWEST_ROWS, MOST_CLASSES, SIZES } from '../../learn/out-of-bag/stopping-size.js';
import type { Problem } from '../../learn/problem/problem.js';
import { recipeFor } from '../../learn/resolve.js';
import { scoreRows } from '../../learn/score-rows.js';
import { isForest, treeKindOf } from '../../options/applicability.js';
import { withDefaults } from '../../options/learner.js';
import type { LearnerOptions } from '../../options/types.js';
import type { RunOptions } from '../../parallel/plan.js';
import { runOnPool } from '../../parallel/pool.js';
import { metric, metricOf, squaredErrorMetric } from '../../tasks/metrics/metric.js';
import { taskOf } from '../../tasks/task.js';
import type { Study } from '../folds/fit-fold.js';
import { deviationOfDefined, judgeOf } from '../folds/fold-scores.js';
import type { Elsewhere } from '../folds/run-fits.js';
import type { Settings } from './grid.js';
import { courseOf, type Heat, heatErrors, heatOf } from './heat.js';
import type { Ranking, Trial } from './trials.js';

/** Every entrant runs on as many folds as hold out this many rows. Fewer would leave the first cut to chance. */
const OPENING_ROWS = 1000;
/** How many may go on to each further fold. */
const PLACES = [3, 2, 2];
/** A kind of forest is tried with other counts of features while its error is within this share of the leader's. */
const REACH = 0.08;
/** An entrant goes on if it trails by less than this share, over the root of the rows that it was judged on. */
const DOUBT = 1.5;
/** Trees are grown down to this share of the defaults' stopping size, which saves most of their time. */
const SIZE_FLOOR = 1 / 4;

interface Entrant {
  readonly isExtra: boolean;
  /** A position in the ladder of feature counts. */
  readonly rung: number;
  /** Mean squared errors, by fold and stopping size. */
  readonly errors: number[][];
}

/** The estimate needs two-way splits and unshrunk answers, with a place for each class. */
export function canRace({ rowCount, target }: Problem, options: LearnerOptions): boolean {
  const classCount = target.type === 'categorical' ? target.categories.length : 0;
  const isPlain = treeKindOf(options) === 'cart' && !options.equalWidthBins && !options.shrinkage;
  return isForest(options) && isPlain && rowCount >= FEWEST_ROWS && classCount <= MOST_CLASSES;
}

/** Extra trees are another algorithm, which draws no rows and has no out-of-bag scores. */
const allowsExtraTrees = ({ algorithm, sampleRows, withReplacement, outOfBag }: LearnerOptions): boolean =>
  algorithm === undefined && sampleRows === undefined && !withReplacement && !outOfBag;

/** What has been tried, and how it stands. */
class Field {
  /** Counts of features for each split: half the default, the default, and its doubles up to all. */
  readonly ladder: readonly number[];
  /** The first has the default settings. */
  readonly entrants: Entrant[];
  readonly #given: LearnerOptions;

  constructor({ task, rowCount, features }: Problem, given: LearnerOptions) {
    const recipe = recipeFor(withDefaults(given, task), rowCount, features.length);
    const { featuresPerSplit: usual, featuresPerTree: most } = recipe;
    const counts = new Set([usual]);
    if (given.featuresPerSplit === undefined) {
      for (let count = usual; 3 * count <= most; count *= 2) counts.add(2 * count);
      counts.add(Math.ceil(usual / 2)).add(most);
    }
    this.ladder = [...counts].sort((a, b) => a - b);
    this.entrants = [{ isExtra: false, rung: this.ladder.indexOf(usual), errors: [] }];
    this.#given = given;
  }

  /** At the best stopping size, over its first so many folds. */
  standingOf({ errors }: Entrant, foldCount = errors.length): { step: number; error: number } {
    const means = SIZES.map(
      (_, step) => sum(errors.slice(0, foldCount).map((fold) => fold[step])) / foldCount,
    );
    const step = this.#given.minRowsPerSplit === undefined ? bestStep(means) : 0;
    return { step, error: means[step] };
  }

  /** Those that trail the best of `some` by less than a share of its error, best first. */
  within(share: number, some: readonly Entrant[]): Entrant[] {
    const errorOf = (entrant: Entrant): number => this.standingOf(entrant).error;
    const [leader, ...others] = some.toSorted((a, b) => errorOf(a) - errorOf(b));
    return [leader, ...others.filter((entrant) => errorOf(entrant) < errorOf(leader) * (1 + share))];
  }

  /** The untried neighbours of each kind's best. Extra trees do best with more features, so they start higher. */
  newcomers(): Entrant[] {
    const { entrants, ladder } = this;
    const inReach = this.within(REACH, entrants);
    return (allowsExtraTrees(this.#given) ? [false, true] : [false]).flatMap((isExtra) => {
      const tried = entrants.filter((entrant) => entrant.isExtra === isExtra).map(({ rung }) => rung);
      const best = inReach.find((entrant) => entrant.isExtra === isExtra);
      const rungs = best ? [best.rung - 1, best.rung + 1] : [];
      if (tried.length === 0) rungs.push(Math.min(entrants[0].rung + 1, ladder.length - 1));
      return rungs
        .filter((rung) => rung in ladder && !tried.includes(rung))
        .map((rung) => ({ isExtra, rung, errors: [] }));
    });
  }

  /** Without a stopping size. */
  kindOf({ isExtra, rung }: Entrant): Settings {
    return {
      ...(isExtra && { algorithm: 'extra-trees' }),
      ...(rung !== this.entrants[0].rung && { featuresPerSplit: this.ladder[rung] }),
    };
  }

  /** A random forest with out-of-bag rows chooses its own size when it is trained, by the same estimate. */
  settingsOf(entrant: Entrant): Settings {
    const kind = this.kindOf(entrant);
    const { step } = this.standingOf(entrant);
    const { algorithm = 'forest', outOfBag = true, withReplacement = true } = { ...this.#given, ...kind };
    const choosesOwn = algorithm === 'forest' && outOfBag && withReplacement;
    return choosesOwn || step === 0 ? kind : { ...kind, minRowsPerSplit: SIZES[step] };
  }
}

function rankingOf(
  field: Field,
  winner: Entrant,
  { problem, heldOut }: Heat,
  given: LearnerOptions,
): Ranking {
  const judge = judgeOf(problem, given);
  const { errorOfMeanLoss, width } = taskOf(judge);
  const scoreOf = (error: number) => metric(errorOfMeanLoss(Math.max(0, error)) / heldOut.targetScale);
  const leastError = field.standingOf(winner).error;
  const trials = [...new Set([winner, ...field.entrants])].map((entrant): Trial => {
    const { step, error } = field.standingOf(entrant);
    // Folds differ in difficulty, so an entrant is placed by its distance from the winner on the folds that it ran.
    const distance = Math.max(0, error - field.standingOf(winner, entrant.errors.length).error);
    const folds = entrant.errors.map((fold) => scoreOf(fold[step]));
    const score = scoreOf(leastError + distance);
    return { options: field.settingsOf(entrant), score, std: deviationOfDefined(folds), folds };
  });
  const name = squaredErrorMetric(problem.task);
  const { rows } = heldOut;
  const { baseline } = scoreRows(problem, judge, { rows, answers: new Float64Array(rows.length * width) });
  return {
    metric: name,
    baseline: metricOf(baseline, name),
    trials: trials.sort((a, b) => Number(a.score) - Number(b.score)),
    messages: [],
  };
}

/** The defaults are always run, and no more is begun after `deadline`. */
export async function race(
  study: Study,
  given: LearnerOptions,
  deadline: number,
  { onProgress, elsewhere, ...run }: RunOptions & { readonly elsewhere?: Elsewhere },
): Promise<Ranking> {
  const field = new Field(study.problem, given);
  const course = await runOnPool(courseOf(study, given), run);
  const { count } = study.folds;
  // Of folds in order of time, the last learn from the most rows.
  const heatFor = (round: number): Heat => heatOf(course, count - 1 - round, given);
  const opening = [heatFor(0)];
  const foldRows = opening[0].heldOut.rows.length;
  while (opening.length < Math.min(count, OPENING_ROWS / foldRows)) opening.push(heatFor(opening.length));
  const places = PLACES.slice(0, count - opening.length);
  const total = 2 * field.ladder.length * opening.length + sum(places);
  let done = 0;
  let minRowsPerSplit = given.minRowsPerSplit ?? SIZES[0];
  let isCutShort = false;

  function mayGoOn(): boolean {
    isCutShort ||= performance.now() > deadline;
    return !isCutShort;
  }

  async function runHeats(heats: readonly Heat[], entrants: readonly Entrant[]): Promise<void> {
    const runs = entrants.map(async (entrant) => {
      const options = { ...given, ...field.kindOf(entrant), minRowsPerSplit };
      for (const heat of heats) {
        entrant.errors.push(await runOnPool(heatErrors(heat, options), run, elsewhere?.runBatch));
        onProgress?.({ stage: 'fitting', done: ++done, total });
      }
    });
    // None may be left running when one fails.
    await Promise.allSettled(runs);
    await Promise.all(runs);
  }

  onProgress?.({ stage: 'fitting', done, total });
  await runHeats(opening, field.entrants);
  minRowsPerSplit = Math.max(minRowsPerSplit, SIZES[field.standingOf(field.entrants[0]).step] * SIZE_FLOOR);
  for (let wave = field.newcomers(); wave.length > 0 && mayGoOn(); wave = field.newcomers()) {
    await runHeats(opening, wave);
    field.entrants.push(...wave);
  }

  let running = field.entrants;
  for (const most of places) {
    const round = running[0].errors.length;
    running = field.within(DOUBT / Math.sqrt(round * foldRows), running).slice(0, most);
    if (running.length < 2 || !mayGoOn()) break;
    await runHeats([heatFor(round)], running);
  }
  onProgress?.({ stage: 'fitting', done: total, total });
  const ranking = rankingOf(field, field.within(0, running)[0], opening[0], given);
  return isCutShort ? { ...ranking, messages: ['The time budget ended the search early.'] } : ranking;
}
