import { type Command, InvalidArgumentError } from 'commander';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { counted, grouped } from '../../core/words.js';
import { readModel } from '../../files/model-files.js';
import { compactAsync } from '../../learn/compact/compact.js';
import type { Model } from '../../model/model.js';
import { MODEL_HELP } from '../flags/read.js';
import { columns } from '../output/layout.js';
import { checkModelOutput, type ModelOutputFlags, saveAndPrint } from '../output/model-output.js';
import { addRunFlags, type RunFlags, withProgress } from '../output/progress.js';
import { bold, say } from '../output/terminal.js';

interface Flags extends RunFlags, ModelOutputFlags {
  maxSize: number;
}

function byteCount(text: string): number {
  const [, amount, prefix = '', binary] = /^\s*(\d*\.?\d+)\s*(?:([kmg])(i)?)?b?\s*$/i.exec(text) ?? [];
  const power = ['', 'k', 'm', 'g'].indexOf(prefix.toLowerCase());
  const bytes = Math.round(Number(amount) * (binary ? 1024 : 1000) ** power);
  if (bytes >= 1) return bytes;
  throw new InvalidArgumentError('Give a size, such as 50000, 200kB or 1.5MiB.');
}

export function define(command: Command): void {
  command
    .argument('<model>', MODEL_HELP)
    .requiredOption('--max-size <size>', 'the largest file to accept: 50000, 200kB, 1.5MiB', byteCount)
    .option('-o, --output <model>', 'save the smaller model')
    .option('--json', 'print the summary as JSON');
  addRunFlags(command).action(run);
}

function sizesOf(model: Model) {
  const { treeCount, nodeCount, leafCount } = model;
  return { treeCount, nodeCount, leafCount, bytes: model.toBytes().length };
}

async function run(modelPath: string, flags: Flags): Promise<void> {
  const { maxSize: maxBytes, output = '' } = flags;
  if (/\.json$/i.test(output)) {
    throw new CopseError(
      'BAD_OPTION',
      phrase`A model as JSON is far larger than ${setting('maxSize')} allows for.`,
      {
        cures: [phrase`end ${setting('output')} in .copse`],
      },
    );
  }
  await checkModelOutput(flags, [modelPath]);
  const model = await readModel(modelPath);
  const smaller = await withProgress(flags, (run) => compactAsync(model, { maxBytes, ...run }));
  const [before, after] = [model, smaller].map(sizesOf);
  const table = columns([
    ['', 'trees', 'nodes', 'leaves', 'bytes'],
    ['before', ...Object.values(before).map(grouped)],
    ['after', ...Object.values(after).map(grouped)],
  ]);
  const title = `${smaller === model ? 'The model already fits' : 'Compacted to fit'} ${counted(maxBytes, 'byte')}`;
  await saveAndPrint(smaller, flags, { maxBytes, before, after }, [[bold(title), ...table]]);
  if (smaller === model || model.task === 'anomaly') return;
  const dropped = model.outOfBag ? 'The out-of-bag scores no longer hold, and were dropped. ' : '';
  say('note', `${dropped}To see what was lost, run \`copse evaluate\` with both models on test rows.`);
}
