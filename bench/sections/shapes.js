import { processSeconds, trainCommand } from '../commands.js';
import { figure, paragraph, printMeanRatio, size, startTable } from '../markdown.js';
import { copseRunner } from '../peers/copse.js';
import { CELL_LEGEND, fitSeconds, lead, raceAll, raceCells } from '../race.js';
import { plainForest, roles, toMatrix } from '../tables/matrix.js';
import { generatedSet } from '../tables/sets.js';
import { writeCsv } from '../tables/write.js';

export const title = 'Tables of other shapes';

const shapes = (quick) => [
  { ...generatedSet('tall', { rows: 500_000, features: 8 }), large: true },
  generatedSet('wide', { rows: 1000, features: quick ? 500 : 20_000 }),
  generatedSet('many-classes', { rows: 20_000, features: 16, classes: 200 }),
  generatedSet('many-categories', { rows: 50_000, features: 8, categories: 5000 }),
  generatedSet('mostly-missing', { rows: 50_000, features: 30, gaps: 0.8 }),
  generatedSet('mostly-zero', { rows: 20_000, features: 200, zeros: 0.95 }),
  generatedSet('weighted', { rows: 50_000, features: 16, weighted: true }),
];

export async function run(context) {
  const { repeats, threads } = context;
  const copse = copseRunner(threads);
  const runners = [copse, ...(await context.peers('onedal', 'ranger', 'sklearn'))];
  const trees = context.trees(20);
  paragraph(
    `Generated tables, under the rules of the training benchmark but with ${trees} trees. On tall, ranger and scikit-learn run only when \`--peers\` names them. ${CELL_LEGEND} The last two columns time copse once with its defaults on the table as it is: in the library, and as \`copse train\` on a CSV file.`,
  );
  const labels = runners.map(({ label }) => label);
  const output = startTable(['shape', 'rows × features', ...labels, 'lead', 'defaults, s', 'command, s']);
  const leads = [];
  for (const set of context.choose(shapes(context.quick))) {
    const table = context.load(set);
    const sitsOut = ({ name }) =>
      set.large && ['ranger', 'sklearn'].includes(name) && !context.askedFor(name);
    const results = await raceAll(runners, toMatrix(table), plainForest(table, trees), { repeats, sitsOut });
    const library = await fitSeconds(copse, table, { trees }, 1);
    const command = await processSeconds(
      1,
      trainCommand(writeCsv(table), { ...roles(table), trees, threads }),
    );
    output.row([set.name, size(table), ...raceCells(results), figure(library), figure(command)]);
    leads.push(lead(results));
  }
  output.end();
  printMeanRatio('Lead over the fastest peer', leads);
}
