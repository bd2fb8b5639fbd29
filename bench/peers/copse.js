import * as copse from '../../dist/index.js';
import { roles, toMatrix } from '../tables/matrix.js';
import { generatedSet, loadSet } from '../tables/sets.js';
import { timed } from '../timing.js';

/** copse with the methods of a peer, so that a section times all libraries by the same code. */
export function copseRunner(threads) {
  let table;
  const runner = {
    name: 'copse',
    label: 'copse',
    model: null,
    load(next) {
      table = next;
    },
    async fit(options) {
      runner.model = null;
      const { seconds, value } = await timed(() =>
        copse.train(table.train, { ...roles(table), ...options, threads }),
      );
      runner.model = value;
      return { seconds };
    },
    async predict({ chances = false } = {}) {
      const { model } = runner;
      if (chances) return { answers: model.probabilities(table.test).map((row) => row[1]) };
      const { seconds, value } = await timed(() => copse.predictAsync(model, table.test, { threads }));
      return { seconds, answers: value };
    },
    leafCount: () => runner.model.leafCount,
  };
  return runner;
}

/**
 * Runs every algorithm, on this thread and on the workers. V8 specialises code to the uses that it has seen,
 * so a process that has grown only one kind of tree would flatter us.
 */
export async function warmUp(threads) {
  const shape = { rows: 4000, features: 10, categories: 12, gaps: 0.05 };
  const mixed = loadSet(generatedSet('mixed', { ...shape, classes: 5 }));
  const amounts = loadSet(generatedSet('amounts', { ...shape, classes: 0, weighted: true }));
  const plain = toMatrix(loadSet(generatedSet('plain', shape)));
  const lessons = [
    ...['id3', 'c45', 'cart'].map((algorithm) => [mixed, { algorithm }]),
    ...['id3', 'c45', 'cart'].map((base) => [mixed, { base, trees: 10 }]),
    [mixed, { algorithm: 'extra-trees', trees: 20 }],
    [amounts, { trees: 20 }],
    [plain, { trees: 40 }],
  ];
  const runner = copseRunner(threads);
  for (const [table, options] of lessons) {
    runner.load(table);
    await runner.fit(options);
    await runner.predict();
  }
}
