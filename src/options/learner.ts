/** Checks a learner's options against their entries, and fills in the defaults. */
import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { quote } from '../core/words.js';
import type { RunOptions } from '../parallel/plan.js';
import { isIsolation, objection } from './applicability.js';
import { LEARNER_OPTIONS } from './learner-options.js';
import { checked, type Option, pickOptions } from './option.js';
import { RUN_OPTIONS } from './run.js';
import type { LearnerOptions, Task } from './types.js';
import { checkHasValidation } from './validation.js';

const ENTRIES = Object.entries(LEARNER_OPTIONS) as [keyof LearnerOptions, Option][];
const ADVICE = {
  redis: "import the function from 'copse/distributed'",
  treeoptions: "give the trees' options beside the others",
};

/** A checked deep copy, with no defaults filled in. Checks that need the data are in learn/problem. */
export function checkOptions(input: unknown): { options: LearnerOptions; run: RunOptions } {
  const all = checked({ ...LEARNER_OPTIONS, ...RUN_OPTIONS }, input, ADVICE);
  const options = pickOptions(LEARNER_OPTIONS, all) as LearnerOptions;
  if (
    options.target === undefined &&
    options.task !== 'anomaly' &&
    !objection(LEARNER_OPTIONS.target, options)
  ) {
    throw new CopseError('BAD_OPTION', phrase`Name the column to predict with ${setting('target')}.`);
  }
  checkOptionsApply(options, options.task);
  checkHasValidation(options);
  return { options, run: pickOptions(RUN_OPTIONS, all) };
}

/** For all that judges answers against the truth. `options` are a learner's, or a model's. */
export function checkHasTarget(options: LearnerOptions): void {
  if (!isIsolation(options)) return;
  throw new CopseError('WRONG_TASK', 'This needs a target, and an isolation forest has none.', {
    cures: ['list its outliers', 'predict its scores and compare them with what you know'],
  });
}

/** Refuses an option that would have to be ignored. `inferredFrom` is the column that suggested the task. */
export function checkOptionsApply(options: LearnerOptions, task?: Task, inferredFrom?: string): void {
  const learner = { ...options, task };
  for (const [name, entry] of ENTRIES) {
    const value = options[name];
    const reason = value !== undefined && objection(entry, learner, value);
    if (!reason) continue;
    const isValueAtFault = value === false || !objection(entry, learner);
    const says = [setting(name, isValueAtFault ? value : undefined), ' ', reason.says];
    const cures = [...(reason.cures ?? [])];
    if (inferredFrom !== undefined) {
      says.push(` The task was inferred from the values of ${quote(inferredFrom)}.`);
      cures.push(phrase`set ${setting('task')}`);
    }
    throw new CopseError('BAD_OPTION', says, { cures });
  }
}

/** Every default but those that come from the rows, such as `positive` and `shrinkage`. */
export function withDefaults(options: LearnerOptions, task: Task): LearnerOptions & { task: Task } {
  const learner = { ...options, task };
  for (const [name, entry] of ENTRIES) {
    if (learner[name] !== undefined || objection(entry, learner)) continue;
    const value = typeof entry.default === 'function' ? entry.default(learner) : entry.default;
    Object.assign(learner, { [name]: value });
  }
  return pickOptions(LEARNER_OPTIONS, learner) as typeof learner;
}
