import { type Command, Option } from 'commander';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { clipped, counted, finePercentText } from '../../core/words.js';
import { type Importance, type ImportanceOptions, importance } from '../../explain/importance/importance.js';
import { type PermutationOptions, permutationImportance } from '../../explain/importance/permutation.js';
import { readModel } from '../../files/model-files.js';
import type { Model } from '../../model/model.js';
import { checkHasTarget } from '../../options/learner.js';
import { chooseMetric, METRICS, squaredErrorMetric } from '../../tasks/metrics/metric.js';
import { addReadFlags, MODEL_HELP, type ReadFlags, readModelData } from '../flags/read.js';
import { number } from '../flags/values.js';
import { bar, columns, figure } from '../output/layout.js';
import { addRunFlags, type RunFlags, withProgress } from '../output/progress.js';
import { bold, print, printJson, printNotices } from '../output/terminal.js';

interface Flags extends ReadFlags, RunFlags, ImportanceOptions, PermutationOptions {
  json?: boolean;
}

interface Listing {
  readonly title: string;
  readonly features: readonly Importance[];
  format(amount: number): string;
}

const LONGEST_NAME = 60;
const TITLES = {
  'held-out': 'Share of what the splits gain on rows that their trees left out',
  impurity: 'Share of the decrease in impurity, which favours features with many values',
};

export function define(command: Command): void {
  command
    .argument('<model>', MODEL_HELP)
    .argument('[data]', 'rows with the target, on which to shuffle each feature')
    .addOption(
      new Option('--kind <kind>', 'without data (default: held-out, where the model has it)').choices(
        Object.keys(TITLES),
      ),
    )
    .option('--metric <name>', 'with data: the score to watch (default: brier or rmse)')
    .option('--repeats <n>', 'with data: shuffles of each feature (default: 5)', number)
    .option('--seed <n>', 'with data: decides the shuffles (default: 0)', number)
    .option('--json', 'print JSON');
  addReadFlags(addRunFlags(command), { withModel: true }).action(run);
}

function fromModel(model: Model, flags: Flags): Listing {
  const stray = (['metric', 'repeats', 'seed'] as const).find((name) => flags[name] !== undefined);
  if (stray) {
    throw new CopseError('BAD_OPTION', phrase`${setting(stray)} needs rows to shuffle.`, {
      cures: ['name a data file after the model'],
    });
  }
  const { kind = model.header.heldOutGains ? 'held-out' : 'impurity' } = flags;
  return { title: TITLES[kind], features: importance(model, { kind }), format: finePercentText };
}

async function fromData(model: Model, path: string, flags: Flags): Promise<Listing> {
  const { kind, repeats, seed } = flags;
  if (kind)
    throw new CopseError('BAD_OPTION', phrase`${setting('kind')} is read from the model, and takes no data.`);
  checkHasTarget(model.options);
  const metric = chooseMetric(model.task, flags.metric ?? squaredErrorMetric(model.task));
  const table = await readModelData(path, flags, model);
  printNotices(table.messages);
  return {
    title: `How much worse the ${METRICS[metric].label} gets with one feature shuffled, on ${counted(table.rowCount, 'row')}`,
    features: await withProgress(flags, (run) =>
      permutationImportance(model, table, { metric, repeats, seed, ...run }),
    ),
    format: figure,
  };
}

async function run(modelPath: string, path: string | undefined, flags: Flags): Promise<void> {
  const model = await readModel(modelPath);
  const { title, features, format } =
    path === undefined ? fromModel(model, flags) : await fromData(model, path, flags);
  if (flags.json) return printJson(features);
  const rows = features.map(({ feature, importance: amount }) => [
    clipped(feature, LONGEST_NAME),
    format(amount),
    amount > 0 ? bar(amount / features[0].importance) : '',
  ]);
  await print([bold(title), ...columns([['feature', 'importance', ''], ...rows], 'lrl')]);
}
