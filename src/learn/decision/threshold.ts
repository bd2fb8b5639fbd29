/** The probability from which answering the positive class best meets a goal, judged on held-out rows. */
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { finePercentText } from '../../core/words.js';
import type { ThresholdGoal } from '../../options/threshold.js';

/** Probabilities are rounded to so many steps, so that rows need no sorting and shards' tallies can be added. */
const STEPS = 100_000;

/** For each step, the weight of the negative rows there and then that of the positive ones. */
export type StepTally = Float64Array;

export const STEP_TALLY_LENGTH = 2 * (STEPS + 1);

export function addToTally(tally: StepTally, probability: number, isPositive: boolean, weight: number): void {
  tally[2 * Math.round(probability * STEPS) + Number(isPositive)] += weight;
}

/** The weight of the rows from `step` up, which a threshold just below it answers as positive. */
interface Cut {
  readonly step: number;
  readonly hits: number;
  readonly falseAlarms: number;
}

/** From the highest down. The first takes no row, where a probability can do that, and the last takes all. */
function cutsOf(tally: StepTally): Cut[] {
  const cuts: Cut[] = [];
  for (let step = STEPS, hits = 0, falseAlarms = 0; step >= 0; step--) {
    if (step < STEPS && tally[2 * step] + tally[2 * step + 1] === 0) continue;
    falseAlarms += tally[2 * step];
    hits += tally[2 * step + 1];
    cuts.push({ step, hits, falseAlarms });
  }
  return cuts;
}

/** The position of the first of the best. */
const bestOf = (cuts: readonly Cut[], meritOf: (cut: Cut) => number): number =>
  cuts.reduce((best, cut, at) => (meritOf(cut) > meritOf(cuts[best]) ? at : best), 0);

const precisionOf = ({ hits, falseAlarms }: Cut): number => hits / (hits + falseAlarms) || 0;

function cutFor(goal: ThresholdGoal, cuts: readonly Cut[], positives: number): number {
  if (goal === 'f1') return bestOf(cuts, ({ hits, falseAlarms }) => hits / (hits + falseAlarms + positives));
  if ('recall' in goal) return cuts.findIndex(({ hits }) => hits / positives >= goal.recall);
  if ('costs' in goal) {
    const { falseNegative, falsePositive } = goal.costs;
    const unit = Math.max(falseNegative, falsePositive);
    return bestOf(
      cuts,
      (cut) => cut.hits * (falseNegative / unit) - cut.falseAlarms * (falsePositive / unit),
    );
  }
  const best = bestOf(cuts, (cut) => (precisionOf(cut) >= goal.precision ? cut.hits : -1));
  if (precisionOf(cuts[best]) >= goal.precision) return best;
  const highest = finePercentText(precisionOf(cuts[bestOf(cuts, precisionOf)]));
  throw new CopseError(
    'BAD_OPTION',
    phrase`${setting('threshold', goal)} is out of reach: on held-out rows no threshold has a precision above ${highest}.`,
    { cures: ['ask for less', phrase`use ${setting('threshold', 'f1')}`] },
  );
}

/** A short number near the middle of those that part two steps, so that rounding decides no row. */
function numberBetween(lower: number, upper: number): number {
  const middle = (lower + upper) / (2 * STEPS);
  const leeway = (upper - lower - 1) / (4 * STEPS);
  for (let digits = 1; ; digits++) {
    const short = Number(middle.toFixed(digits));
    if (Math.abs(short - middle) <= leeway) return short;
  }
}

export function thresholdFor(goal: ThresholdGoal, tally: StepTally): number {
  const cuts = cutsOf(tally);
  const all = cuts[cuts.length - 1];
  if (all.hits === 0 || all.falseAlarms === 0) {
    throw new CopseError(
      'BAD_DATA',
      phrase`To choose ${setting('threshold')}, both classes need held-out rows.`,
      {
        cures: [phrase`give a probability, such as ${setting('threshold', 0.3)}`],
      },
    );
  }
  const chosen = cutFor(goal, cuts, all.hits);
  return cuts[chosen] === all ? 0 : numberBetween(cuts[chosen + 1].step, cuts[chosen].step);
}
