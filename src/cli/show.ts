import type { Command } from 'commander';
import { CopseError } from '../core/errors.js';
import { readModel } from '../files/model-files.js';
import { number } from './flag-values.js';
import { MODEL_HELP } from './predict-flags.js';
import { addReadFlags, type ReadFlags, readData } from './read-flags.js';
import { outOfBagLines, summaryLines, summaryOf } from './summary.js';
import { print, printJson } from './terminal.js';

interface Flags extends ReadFlags {
  tree?: number;
  steps?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<model>', MODEL_HELP)
    .argument('[data]', 'the training data, for --steps')
    .option('--tree <n>', "one of a forest's trees, counted from 0", number)
    .option('--steps', "ID3 and C4.5: each feature's gain at each node")
    .option('--json', 'print JSON');
  addReadFlags(command, { withModel: true }).action(run);
}

async function run(modelPath: string, path: string | undefined, flags: Flags): Promise<void> {
  if (flags.steps && path === undefined) {
    throw new CopseError('BAD_OPTION', '--steps needs the training data: copse show MODEL DATA --steps');
  }
  const model = await readModel(modelPath);
  if (flags.steps && path !== undefined) {
    const { printSteps } = await import('./steps.js');
    const { weightColumn } = model.options;
    return printSteps(
      model,
      await readData(path, flags, { schema: model, features: [], weightColumn }),
      flags,
    );
  }
  if (flags.json) return printJson(summaryOf(model));
  await print(summaryLines(model), outOfBagLines(model));
}
