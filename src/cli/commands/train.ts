import { type Command, Option } from 'commander';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { listNames } from '../../core/words.js';
import { scoreLatest } from '../../evaluate/latest.js';
import { train } from '../../learn/train.js';
import type { Model } from '../../model/model.js';
import type { LearnerOptions } from '../../options/types.js';
import { runOnPool } from '../../parallel/pool.js';
import type { Table } from '../../table/table.js';
import { addClusterFlags, CLUSTER_HEADING, type ClusterFlags, clusterOf } from '../flags/cluster.js';
import { addLearnerFlags, learnerOptions } from '../flags/learner.js';
import { addReadFlags, DATA_HELP, type ReadFlags, readData, readOptions } from '../flags/read.js';
import { acceptValidationFile, validationPaths, withValidationRead } from '../flags/validation.js';
import {
  addModelOutput,
  checkModelOutput,
  type ModelOutputFlags,
  saveAndPrint,
} from '../output/model-output.js';
import { addRunFlags, type RunFlags, withProgress } from '../output/progress.js';
import { latestLines, outOfBagLines, summaryLines, summaryOf } from '../output/summary.js';
import { printNotices } from '../output/terminal.js';

interface Flags extends ReadFlags, RunFlags, ClusterFlags, ModelOutputFlags {
  shards?: boolean;
}

export function define(command: Command): void {
  addModelOutput(command.argument('<data...>', `${DATA_HELP}; several with --shards`));
  addClusterFlags(addReadFlags(acceptValidationFile(addLearnerFlags(addRunFlags(command)))))
    .addOption(
      new Option('--shards', "the files are parts of one table, under the workers' --folder").helpGroup(
        CLUSTER_HEADING,
      ),
    )
    .action(run);
}

/** Shards are read by the workers, so there is no table here. */
async function trained(
  paths: string[],
  options: LearnerOptions,
  flags: Flags,
): Promise<{ model: Model; table?: Table }> {
  const cluster = await clusterOf(flags);
  if (flags.shards) {
    if (!cluster) throw new CopseError('BAD_OPTION', phrase`${setting('shards')} needs ${setting('redis')}.`);
    const { types: _, ...read } = readOptions(flags);
    const model = await withProgress(flags, (run) =>
      cluster.trainShards(paths, { ...options, ...run, ...cluster.options }, read),
    );
    return { model };
  }
  if (paths.length > 1) {
    throw new CopseError(
      'BAD_OPTION',
      phrase`Give one file, not ${paths.length} arguments: ${listNames(paths)}. Parts of one table need ${setting('shards')}.`,
    );
  }
  const table = await readData(paths[0], flags, options);
  const learner = await withValidationRead(options, table, flags);
  const model = await withProgress(flags, (run) =>
    cluster
      ? cluster.train(table, { ...learner, ...run, ...cluster.options })
      : train(table, { ...learner, ...run }),
  );
  return { model, table };
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const options = learnerOptions(flags);
  await checkModelOutput(flags, [...paths, ...validationPaths(options)]);
  const { model, table } = await trained(paths, options, flags);
  printNotices(model.header.notices);
  const latest =
    table && options.outOfBag !== false
      ? await withProgress(flags, (run) => runOnPool(scoreLatest(model, table), run))
      : null;
  const blocks = [summaryLines(model), outOfBagLines(model), latestLines(model, latest)];
  await saveAndPrint(model, flags, { ...summaryOf(model), ...(latest && { latest }) }, blocks);
}
