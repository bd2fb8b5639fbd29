import { crossValidate, tune } from '../../dist/index.js';
import { figure, paragraph, ratio, score, startTable } from '../markdown.js';
import { plainMetric } from '../scores.js';
import { plainForest, roles, toMatrix } from '../tables/matrix.js';
import { bestOf, timed } from '../timing.js';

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
}
