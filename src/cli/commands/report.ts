import type { Command } from 'commander';
import { readModel } from '../../files/model-files.js';
import { reportData } from '../../report/report.js';
import { addReadFlags, DATA_HELP, MODEL_HELP, type ReadFlags, readModelData } from '../flags/read.js';
import { checkOutput, writeOutput } from '../output/output-file.js';
import { addRunFlags, type RunFlags, withProgress } from '../output/progress.js';
import { printNotices, say } from '../output/terminal.js';

interface Flags extends ReadFlags, RunFlags {
  output: string;
  label?: string;
  smallGroups?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<model>', MODEL_HELP)
    .argument('<data>', `rows with their target: ${DATA_HELP}`)
    .requiredOption('-o, --output <file>', 'the HTML file to write, or - for standard output')
    .option('--label <class>', 'the class to explain (default: the positive, or else the commonest)')
    .option('--small-groups', 'also show nodes and categories of fewer than three rows');
  addReadFlags(addRunFlags(command), { withModel: true }).action(run);
}

async function run(modelPath: string, path: string, flags: Flags): Promise<void> {
  await checkOutput(flags.output, [modelPath, path]);
  const model = await readModel(modelPath);
  const table = await readModelData(path, flags, model);
  printNotices(table.messages);
  const { label, smallGroups } = flags;
  const report = await withProgress(flags, (run) => reportData(model, table, { ...run, label, smallGroups }));
  const { pageOf } = await import('../../report/html.js');
  await writeOutput(flags.output, pageOf(report));
  if (report.isTrainingData) {
    const honest = report.outOfBag ? 'out-of-bag' : report.crossValidation && 'cross-validated';
    const outcome = honest ? `the report leads with ${honest} scores` : 'the scores flatter it';
    say('note', `The model learned from these rows, so ${outcome}.`);
  }
  if (flags.output !== '-') say('note', `Wrote ${flags.output}.`);
}
