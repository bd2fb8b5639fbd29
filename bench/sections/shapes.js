import { processSeconds, trainCommand } from '../commands.js';
import { figure, paragraph, printMeanRatio, size, startTable } from '../markdown.js';
import { copseRunner } from '../peers/copse.js';
import { CELL_LEGEND, fitSeconds, lead, raceAll, raceCells } from '../race.js';
import { plainForest, roles, toMatrix } from '../tables/matrix.js';
import { shapeSets } from '../tables/sets.js';
import { writeCsv } from '../tables/write.js';

export const title = 'Tables of other shapes';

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
  for (const set of context.choose(shapeSets(context.quick))) {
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
