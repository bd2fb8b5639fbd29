import { readFileSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { copseCommand, modelPath, processSeconds, trainCommand } from '../commands.js';
import { figure, paragraph, printTable, ratio, startTable } from '../markdown.js';
import { PYTHON, peerScript } from '../peers/peers.js';
import { scratchPath } from '../scratch.js';
import { writeCsv } from '../tables/write.js';

export const title = 'The command line, whole process';

const PENGUINS = new URL('../../node_modules/vega-datasets/data/penguins.json', import.meta.url);

async function compareWithScript(context) {
  const { repeats, threads } = context;
  const hasPython = context.isUsable('sklearn');
  const trees = context.trees();
  paragraph(
    'From a CSV file to a saved default forest, against a pandas and scikit-learn script that computes no out-of-bag score. `copse predict` then scores the same file.',
  );
  const output = startTable(['set', '`copse train`, s', 'script, s', 'lead', '`copse predict`, s']);
  for (const set of context.sets(['weather', 'mixed'])) {
    const { path, target, task, ignore = [], header } = set.path ? set : generatedFile(context.load(set));
    if (task !== 'classification' || header === false) continue;
    const ours = await processSeconds(repeats, trainCommand(path, { target, task, ignore, trees, threads }));
    const predicting = await processSeconds(repeats, copseCommand('predict', modelPath(), path));
    const script = [
      PYTHON,
      peerScript('train_script.py'),
      path,
      target,
      trees,
      threads,
      modelPath(),
      ...ignore,
    ];
    const theirs = hasPython ? await processSeconds(repeats, script) : undefined;
    output.row([set.name, figure(ours), figure(theirs), ratio(theirs / ours), figure(predicting)]);
  }
  output.end();
}

const generatedFile = (table) => ({ ...table, path: writeCsv(table) });

async function compareWithEmptyNode(context) {
  const path = scratchPath('penguins.csv');
  writeFileSync(path, Papa.unparse(JSON.parse(readFileSync(PENGUINS, 'utf8'))));
  const repeats = 3 * context.repeats;
  const ours = await processSeconds(repeats, trainCommand(path, { target: 'Species' }));
  const empty = await processSeconds(repeats, [process.execPath, '-e', '0']);
  printTable(
    ['set', '`copse train`, ms', '`node -e 0`, ms', 'copse / node'],
    [['penguins', figure(ours * 1000), figure(empty * 1000), ratio(ours / empty)]],
  );
}

export async function run(context) {
  await compareWithScript(context);
  await compareWithEmptyNode(context);
}
