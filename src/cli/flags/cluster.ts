import { type Command, Option } from 'commander';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import type { ClusterOptions } from '../../distributed/cluster-options.js';
import { number } from './values.js';

export type ClusterFlags = Partial<ClusterOptions>;

export const CLUSTER_HEADING = 'Other machines:';

export function addClusterFlags(command: Command): Command {
  const options = [
    new Option('--redis <url>', 'use the machines that run `copse worker` with this URL'),
    new Option('--wait-for-workers <seconds>', 'how long to wait for the first (default: 5)').argParser(
      number,
    ),
  ];
  for (const option of options) command.addOption(option.helpGroup(CLUSTER_HEADING));
  return command;
}

/** Undefined without `--redis`. Otherwise the functions of copse/distributed, and the options to add for them. */
export async function clusterOf({ redis, waitForWorkers }: ClusterFlags) {
  if (redis !== undefined)
    return { ...(await import('../../distributed/learners.js')), options: { redis, waitForWorkers } };
  if (waitForWorkers !== undefined)
    throw new CopseError('BAD_OPTION', phrase`${setting('waitForWorkers')} needs ${setting('redis')}.`);
  return undefined;
}
