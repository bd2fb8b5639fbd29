import { figure, paragraph, ratio, size, startTable } from '../markdown.js';
import { copseRunner } from '../peers/copse.js';
import { fitSeconds } from '../race.js';
import { plainForest, toMatrix } from '../tables/matrix.js';
import { largeSets } from '../tables/sets.js';

export const title = 'Threads';

export async function run(context) {
  const { repeats, threads } = context;
  const million = largeSets().filter(({ name }) => name === 'million');
  paragraph('The forests of the training benchmark.');
  const output = startTable(['set', 'rows × features', '1 thread, s', `${threads} threads, s`, 'speed-up']);
  for (const set of [...context.sets(['weather', 'two-class']), ...context.choose(million)]) {
    const matrix = toMatrix(context.load(set));
    const options = plainForest(matrix, context.trees(set.trees));
    const one = await fitSeconds(copseRunner(1), matrix, options, repeats);
    const all = await fitSeconds(copseRunner(threads), matrix, options, repeats);
    output.row([set.name, size(matrix), figure(one), figure(all), ratio(one / all)]);
  }
  output.end();
}
