/** How a classifier's probabilities become a class, where the options ask for other than the likeliest. */
import { type Message, phrase, setting } from '../../core/message.js';
import { isForest } from '../../options/applicability.js';
import { isGoal } from '../../options/threshold.js';
import type { LearnerOptions } from '../../options/types.js';
import type { Plan } from '../../parallel/plan.js';
import type { Feature } from '../../table/column.js';
import type { Decision } from '../../tasks/answering.js';
import { unpacked } from '../../tasks/packed-answers.js';
import { workableWeights } from '../../tasks/weights.js';
import type { Fitted } from '../fit.js';
import { predictOutOfBag } from '../out-of-bag/answers.js';
import { withHeldOutRows } from '../out-of-bag/stand-in.js';
import { classFactors, classTotals } from '../problem/classes.js';
import type { Problem } from '../problem/problem.js';
import { addToTally, STEP_TALLY_LENGTH, type StepTally, thresholdFor } from './threshold.js';

/** What a decision is chosen from. A part that the options do not need is empty. Those of shards add up. */
export interface Evidence {
  readonly classTotals: Float64Array;
  readonly tally: StepTally;
}

function* tallyHeldOut({ rowWeights }: Problem, { set, forest, schema }: Fitted): Plan<StepTally> {
  const answered = yield* predictOutOfBag(yield* withHeldOutRows(set, forest, schema));
  const answers = unpacked(answered.answers, answered.rows, set.table.rowCount);
  const weights = workableWeights(rowWeights);
  const tally = new Float64Array(STEP_TALLY_LENGTH);
  for (const row of set.rows) {
    const probability = answers[2 * row + forest.positive];
    if (probability >= 0)
      addToTally(tally, probability, set.labels[row] === forest.positive, weights?.[row] ?? 1);
  }
  return tally;
}

export function* evidenceFor(problem: Problem, fitted: Fitted): Plan<Evidence> {
  const { target, rowWeights } = problem;
  const { classWeights, threshold } = fitted.schema.options;
  const none = new Float64Array(0);
  return {
    classTotals: classWeights && target.type === 'categorical' ? classTotals(target, rowWeights) : none,
    tally: isGoal(threshold) ? yield* tallyHeldOut(problem, fitted) : none,
  };
}

/** No ratio of probabilities comes near this. */
const HEAVIEST_CLASS = 1e100;

export function decisionFrom(
  evidence: Evidence,
  target: Feature,
  options: LearnerOptions,
): Decision | undefined {
  const { threshold, classWeights } = options;
  if (threshold !== undefined)
    return { threshold: isGoal(threshold) ? thresholdFor(threshold, evidence.tally) : threshold };
  if (classWeights === undefined || !isForest(options)) return undefined;
  const factors = classFactors(target.categories ?? [], evidence.classTotals, classWeights);
  const lightest = Math.min(...factors.filter((factor) => factor > 0));
  return { classWeights: Array.from(factors, (factor) => Math.min(HEAVIEST_CLASS, factor / lightest)) };
}

export function* withDecision(problem: Problem, fitted: Fitted): Plan<Fitted> {
  const { schema, forest } = fitted;
  const decision = decisionFrom(yield* evidenceFor(problem, fitted), schema.target, schema.options);
  return decision
    ? { ...fitted, schema: { ...schema, decision }, forest: { ...forest, ...decision } }
    : fitted;
}

export function decisionNotices(options: LearnerOptions, decision: Decision | undefined): Message[] {
  const { threshold, classWeights } = options;
  const notices: Message[] = [];
  if (isForest(options) && threshold !== undefined && classWeights !== undefined) {
    const says = phrase`In a forest, ${setting('classWeights')} only moves the decision, which ${setting('threshold')} overrides.`;
    notices.push({ says, cures: ['leave one of them out'] });
  }
  if (isGoal(threshold) && decision?.threshold === 0) {
    const says = phrase`To meet ${setting('threshold', threshold)}, the model answers the positive class for every row.`;
    notices.push({
      says,
      cures: ['ask for less', phrase`get finer probabilities with ${setting('minRowsPerLeaf', 20)}`],
    });
  }
  return notices;
}
