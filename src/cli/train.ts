import type { Command } from 'commander';
import { train } from '../learn/train.js';
import { addLearnerFlags, learnerOptions } from './learner-flags.js';
import { addModelOutput, checkModelOutput, type ModelOutputFlags, saveAndPrint } from './model-output.js';
import { addRunFlags, type RunFlags, withProgress } from './progress.js';
import { addReadFlags, DATA_HELP, type ReadFlags, readData } from './read-flags.js';
import { outOfBagLines, summaryLines, summaryOf } from './summary.js';
import { printNotices } from './terminal.js';

interface Flags extends ReadFlags, RunFlags, ModelOutputFlags {}

export function define(command: Command): void {
  addModelOutput(command.argument('<data>', DATA_HELP));
  addReadFlags(addLearnerFlags(addRunFlags(command))).action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const options = learnerOptions(flags);
  await checkModelOutput(flags, [path]);
  const table = await readData(path, flags, options);
  const model = await withProgress(flags, (run) => train(table, { ...options, ...run }));
  printNotices(model.notices);
  await saveAndPrint(model, flags, summaryOf(model), [summaryLines(model), outOfBagLines(model)]);
}
