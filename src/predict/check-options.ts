import { CopseError } from '../core/errors.js';
import { type Phrase, setting } from '../core/message.js';
import type { PredictOptions } from '../options/types.js';
import type { Forest } from './forest.js';

export function checkPredictOptions(forest: Forest, options: PredictOptions): void {
  const { threshold, unseen = 'fallback', ...rest } = { ...options };
  const [unknown] = Object.keys(rest);
  let problem: Phrase = unknown && `Unknown option "${unknown}". Prediction takes threshold and unseen.`;
  if (!['fallback', 'abstain', 'error'].includes(unseen))
    problem = [setting('unseen'), " is 'fallback', 'abstain' or 'error'."];
  if (threshold !== undefined && !(forest.classCount === 2 && threshold >= 0 && threshold <= 1)) {
    problem = [setting('threshold'), ' is from 0 to 1, for two classes.'];
  }
  if (!options) problem = 'The options must be an object.';
  if (problem) throw new CopseError('BAD_OPTION', problem);
}
