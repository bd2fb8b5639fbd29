import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { figure, paragraph, printTable, whole } from '../markdown.js';
import { copseRunner } from '../peers/copse.js';
import { PEERS_FOLDER } from '../peers/peers.js';
import { fitSeconds } from '../race.js';
import { plainForest, toMatrix } from '../tables/matrix.js';
import { timed } from '../timing.js';

export const title = 'Other JavaScript libraries';

const MODULES = join(PEERS_FOLDER, 'npm/node_modules');

/** Each `prepare` puts the matrix into its library's form, and returns the training to time. */
const LIBRARIES = {
  'ml-random-forest': {
    trees: 1,
    prepare({ RandomForestClassifier }, { train, features, target }) {
      const rows = Array.from(train[target], (_, row) => features.map((name) => train[name][row]));
      const forest = new RandomForestClassifier({ nEstimators: 1, noOOB: true });
      return () => forest.train(rows, [...train[target]]);
    },
  },
  'ydf-training': {
    trees: 300,
    async prepare(loadYdf, { train, features, target }) {
      const { RandomForestLearner } = await loadYdf({ print() {}, printErr() {} });
      const columns = Object.fromEntries(features.map((name) => [name, [...train[name]]]));
      columns[target] = Array.from(train[target], (label) => `class${label}`);
      return () => new RandomForestLearner(target, 'CLASSIFICATION').train(columns);
    },
  },
};

export async function run(context) {
  const matrix = toMatrix(context.load(context.sets(['spam', 'ten-class'])[0]));
  paragraph(
    `Training on ${matrix.name}, on one thread. copse grows the forest of the training benchmark. The others run once with their own defaults, so the trees differ: ydf-training takes no options, and ml-random-forest is slow enough to grow one tree only.`,
  );
  const row = (name, trees, seconds) => [
    name,
    whole(trees),
    figure(seconds),
    figure((1000 * seconds) / trees),
  ];
  const options = plainForest(matrix, context.trees());
  const rows = [
    row('copse', options.trees, await fitSeconds(copseRunner(1), matrix, options, context.repeats)),
  ];
  for (const [name, { trees, prepare }] of Object.entries(LIBRARIES)) {
    if (!existsSync(join(MODULES, name))) {
      paragraph(`Skipped ${name}: run bench/install-peers.sh to install it.`);
      continue;
    }
    const library = createRequire(import.meta.url)(join(MODULES, name));
    rows.push(row(name, trees, (await timed(await prepare(library, matrix))).seconds));
  }
  printTable(['library', 'trees', 'time, s', 'a tree, ms'], rows);
}
