import type { Command } from 'commander';
import { checkOptions } from '../../options/learner.js';
import { LEARNER_GROUPS, LEARNER_OPTIONS } from '../../options/learner-options.js';
import { curesForAlias, pickOptions } from '../../options/option.js';
import type { LearnerOptions } from '../../options/types.js';
import { addFlags, inFlags } from './flags.js';

export function addLearnerFlags(command: Command): Command {
  for (const [heading, table] of Object.entries(LEARNER_GROUPS)) addFlags(command, table, heading);
  return command.configureOutput({ outputError: (message, write) => write(withAdvice(message)) });
}

/** Answers another library's name for an option, such as --n-estimators, with ours. */
function withAdvice(message: string): string {
  const [complaint, name = ''] = message.match(/^error: unknown option '--([^'=]+).*/) ?? [];
  const cures = curesForAlias(LEARNER_OPTIONS, name);
  return cures.length > 0 ? `${inFlags({ says: `${complaint}.`, cures })}\n` : message;
}

/** The learner that the flags describe, checked before any data is read. */
export function learnerOptions(flags: object): LearnerOptions {
  return checkOptions(pickOptions(LEARNER_OPTIONS, flags)).options;
}
