/** The options of using a model, and of how work is run. */

import type { Progress } from '../parallel/plan.js';
import { option } from './option.js';
import { COUNT, oneOf, rule } from './rules.js';
import { PROBABILITY } from './threshold.js';

export const RUN_OPTIONS = {
  threads: option(COUNT, {
    label: 'Threads',
    help: 'how many threads to work on',
    usual: 'all cores',
    aliases: ['n_jobs', 'num.threads'],
  }),
  onProgress: rule<(progress: Progress) => void>('a function', (value) => typeof value === 'function'),
  signal: rule<AbortSignal>('an AbortSignal', (value) => typeof Object(value).aborted === 'boolean'),
};

/** For the type, flags and fields. `copse/predict` has no room for a table, so the model checks these itself. */
export const PREDICT_OPTIONS = {
  /** With two classes, answer `positive` from this probability up. */
  threshold: option(PROBABILITY, {
    label: 'Threshold',
    help: 'two classes: answer the positive one from this probability up',
    usual: "the model's",
  }),
  /** What to do with a category that a node has no branch for. */
  unseen: option(oneOf('fallback', 'abstain', 'error'), {
    label: 'New categories',
    help: 'for a category with no branch',
    usual: 'fallback',
  }),
};
