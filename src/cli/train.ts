import type { Command } from 'commander';
import { CopseError } from '../core/errors.js';
import { writeModel } from '../files/model-files.js';
import { train } from '../learn/train.js';
import { addLearnerFlags, learnerOptions } from './learner-flags.js';
import { checkOutput } from './output-file.js';
import { addRunFlags, type RunFlags, withProgress } from './progress.js';
import { addReadFlags, DATA_HELP, type ReadFlags, readData } from './read-flags.js';
import { outOfBagLines, summaryLines, summaryOf } from './summary.js';
import { print, printable, printJson, printNotices, say } from './terminal.js';

interface Flags extends ReadFlags, RunFlags {
  output?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<data>', DATA_HELP)
    .option('-o, --output <model>', 'save the model; as JSON if the name ends in .json')
    .option('--json', 'print the summary as JSON');
  addReadFlags(addLearnerFlags(addRunFlags(command))).action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const { output } = flags;
  const options = learnerOptions(flags);
  if (output === '-') throw new CopseError('BAD_OPTION', '--output must name a file for the model.');
  await checkOutput(output, [path]);
  const table = await readData(path, flags, options);
  const model = await withProgress(flags, (run) => train(table, { ...options, ...run }));
  printNotices(model.notices);
  // Saved before anything is printed, so that a closed pipe cannot lose the model.
  if (output !== undefined) await writeModel(output, model);
  const saved = output === undefined ? [] : [`Saved the model to ${printable(output)}.`];
  if (flags.json) await printJson({ ...summaryOf(model), output: output ?? null });
  else await print(summaryLines(model), outOfBagLines(model), saved);
  if (output === undefined) say('note', 'The model was not saved. Pass --output model.copse to keep it.');
}
