import { figure, paragraph, printMeanRatio, ratio, startTable } from '../markdown.js';
import { copseRunner } from '../peers/copse.js';
import { fitSeconds } from '../race.js';
import { hasCategories, hasGaps, plainForest, toMatrix } from '../tables/matrix.js';

export const title = 'Training on the table as it is';

export async function run(context) {
  const copse = copseRunner(context.threads);
  const [onedal] = await context.peers('onedal');
  const trees = context.trees();
  const repeats = Math.min(context.repeats, 2);
  paragraph(
    `Seconds for ${trees} trees, best of ${repeats}. First, our defaults on columns of text and gaps, out-of-bag pass included, against oneDAL's defaults on the float32 matrix. Then what categories and gaps cost us: the forest of the training benchmark on the table and on the matrix.`,
  );
  const output = startTable([
    'set',
    'copse defaults',
    'oneDAL defaults',
    'lead',
    'table',
    'matrix',
    'table / matrix',
  ]);
  const leads = [];
  const costs = [];
  for (const set of context.sets()) {
    const table = context.load(set);
    const matrix = toMatrix(table);
    const ours = await fitSeconds(copse, table, { trees }, repeats);
    const theirs = onedal && (await fitSeconds(onedal, matrix, { trees }, repeats));
    const plain = [];
    for (const input of hasCategories(table) || hasGaps(table) ? [table, matrix] : []) {
      plain.push(await fitSeconds(copse, input, plainForest(table, trees), repeats));
    }
    leads.push(theirs / ours);
    costs.push(plain[0] / plain[1]);
    output.row([
      set.name,
      figure(ours),
      figure(theirs),
      ratio(leads.at(-1)),
      ...plain.map(figure),
      ratio(costs.at(-1)),
    ]);
  }
  output.end();
  printMeanRatio("Lead over oneDAL's defaults", leads);
  printMeanRatio('Cost of categories and gaps', costs);
}
