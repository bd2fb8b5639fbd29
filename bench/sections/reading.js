import { statSync } from 'node:fs';
import { readTable } from '../../dist/node.js';
import { figure, paragraph, printMeanRatio, ratio, startTable } from '../markdown.js';
import { writeCsv } from '../tables/write.js';
import { bestOf, bestSeconds } from '../timing.js';

export const title = 'Reading CSV';

export async function run(context) {
  const [python] = await context.peers('sklearn');
  paragraph('`readTable` against `pandas.read_csv`, from a file in the page cache to typed columns.');
  const output = startTable(['set', 'MB', 'copse, ms', 'pandas, ms', 'copse / pandas']);
  const ratios = [];
  for (const set of context.sets()) {
    const { path = writeCsv(context.load(set)), header = true } = set;
    const ours = await bestSeconds(context.repeats, () => readTable(path, { header }));
    const theirs = python && (await bestOf(context.repeats, () => python.ask('read_csv', { path, header })));
    ratios.push(ours / theirs?.seconds);
    const figures = [statSync(path).size / 1e6, ours * 1000, theirs?.seconds * 1000];
    output.row([set.name, ...figures.map(figure), ratio(ratios.at(-1))]);
  }
  output.end();
  printMeanRatio("Our time over pandas'", ratios);
}
