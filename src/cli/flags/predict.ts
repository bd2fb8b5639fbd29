import type { Command } from 'commander';
import type { PredictOptions } from '../../options/types.js';
import { number } from './values.js';

export const MODEL_HELP = 'a file that `copse train --output` wrote';

export function addPredictFlags(command: Command): Command {
  return command
    .option('--threshold <p>', 'two classes: answer the positive one from this probability up', number)
    .option('--unseen <mode>', 'for a category with no branch: fallback (default), abstain or error');
}

export function predictOptions({ threshold, unseen }: PredictOptions): PredictOptions {
  return { threshold, unseen };
}
