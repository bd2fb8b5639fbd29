import { crossValidate, evaluate, train, tune } from '../../dist/index.js';
import { figure, paragraph, ratio, score, startTable } from '../markdown.js';
import { plainMetric } from '../scores.js';
import { plainForest, roles, toMatrix } from '../tables/matrix.js';
import { bestOf, bestSeconds, timed } from '../timing.js';

export const title = 'Cross-validation and tuning';

const GRID = { maxDepth: [8, 14, 20], minRowsPerLeaf: [1, 5], featuresPerSplit: [2, 4] };
const GRID_FOLDS = 3;

export async function run(context) {
  const [sklearn] = await context.peers('sklearn');
  const { repeats, threads } = context;
  paragraph(
    `The forest of the training benchmark, on the float32 matrix; scikit-learn grows one forest on each core. The grid has 12 points (depth, leaf size, features a split) and ${GRID_FOLDS} folds, and both libraries refit the winner. A score is the cross-validated accuracy or RMSE.`,
  );
  // The first search starts scikit-learn's worker processes.
  await sklearn?.ask('search', { options: { trees: 2 }, grid: {}, folds: 4 });
  const output = startTable(['work', 'copse, s', 'scikit-learn, s', 'lead', 'our score', 'their score']);

  async function compare(name, work, request) {
    const ours = await bestOf(repeats, () => timed(work));
    const theirs = sklearn && (await bestOf(repeats, () => sklearn.ask('search', request)));
    const times = [figure(ours.seconds), figure(theirs?.seconds), ratio(theirs?.seconds / ours.seconds)];
    output.row([name, ...times, score(ours.value), score(theirs?.score)]);
  }

  for (const set of context.sets(['spam', 'adult', 'ten-class'])) {
    const matrix = toMatrix(context.load(set));
    const metric = plainMetric(matrix);
    const learner = { ...roles(matrix), threads };
    await sklearn?.load(matrix);

    const options = plainForest(matrix, context.trees());
    const validate = () => crossValidate(matrix.train, { ...learner, ...options }, { folds: 10 });
    const request = { options, grid: {}, folds: 10 };
    await compare(`${set.name}, ten folds`, async () => (await validate()).mean[metric], request);

    const fixed = { trees: options.trees, outOfBag: false };
    const grid = { grid: GRID, folds: GRID_FOLDS };
    const search = () => tune(matrix.train, { ...learner, ...fixed }, { ...grid, metric });
    await compare(`${set.name}, grid`, async () => (await search()).trials[0].score, {
      options: fixed,
      ...grid,
    });
  }
  output.end();
  await runRaces(context);
}

/** Both kinds of forest, with the default, a third, two thirds and all of the features for each split. */
const FULL_GRID = ['forest', 'extra-trees'].flatMap((algorithm) => [
  { algorithm },
  ...[1 / 3, 2 / 3, 1].map((fraction) => ({ algorithm, featuresPerSplit: { fraction } })),
]);

async function runRaces(context) {
  paragraph(
    `\`tune\` with no grid, on the table as it is. Its time includes training the winner. Scores are the accuracy or RMSE on the test set; the last is the best of ${FULL_GRID.length} whole forests, picked on that same test set.`,
  );
  const output = startTable([
    'set',
    'tune, s',
    'in trainings of the winner',
    'defaults',
    'tuned',
    'best of a grid',
  ]);
  for (const set of context.sets(['covtype', 'electricity', 'letter'])) {
    const table = context.load(set);
    const { target, task } = table;
    const learner = { target, task, trees: context.trees(), threads: context.threads };
    const scoreOf = (model) => evaluate(model, table.test)[plainMetric(table)];
    const ofGrid = [];
    for (const point of FULL_GRID) ofGrid.push(scoreOf(await train(table.train, { ...learner, ...point })));
    const tuned = await bestOf(context.repeats, () => timed(() => tune(table.train, learner)));
    const { model, best } = tuned.value;
    const training = await bestSeconds(context.repeats, () => train(table.train, { ...learner, ...best }));
    const scores = [
      ofGrid[0],
      scoreOf(model),
      task === 'regression' ? Math.min(...ofGrid) : Math.max(...ofGrid),
    ];
    output.row([set.name, figure(tuned.seconds), ratio(tuned.seconds / training), ...scores.map(score)]);
  }
  output.end();
}
