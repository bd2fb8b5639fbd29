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
    `The forest of the training benchmark, on the float32 matrix; scikit-learn grows one forest on each core. The grid has 12 points (depth, leaf size, features a split) and ${GRID_FOLDS} folds, and both libraries refit the winner. The cross-validated accuracy or RMSE is in brackets.`,
  );
  const output = startTable(['work', 'copse, s', 'scikit-learn, s', 'lead']);
  const cell = (result) =>
    result && figure(result.seconds) + (result.score ? ` (${score(result.score)})` : '');
  async function compare(name, work, request) {
    const ours = await bestOf(repeats, () => timed(work));
    const theirs = sklearn && (await bestOf(repeats, () => sklearn.ask('search', request)));
    const cells = [
      cell({ ...ours, score: ours.value }),
      cell(ours.value ? theirs : theirs && { seconds: theirs.seconds }),
    ];
    output.row([name, ...cells, ratio(theirs?.seconds / ours.seconds)]);
  }

  for (const set of context.sets(['spam', 'adult', 'ten-class'])) {
    const matrix = toMatrix(context.load(set));
    await sklearn?.load(matrix);
    const options = plainForest(matrix, context.trees());
    const learner = { ...roles(matrix), threads };
    await compare(
      `${set.name}, ten folds`,
      async () =>
        (await crossValidate(matrix.train, { ...learner, ...options }, { folds: 10 })).mean[
          plainMetric(matrix)
        ],
      { options, grid: {}, folds: 10 },
    );
    const fixed = { trees: options.trees, outOfBag: false };
    const search = { grid: GRID, folds: GRID_FOLDS };
    await compare(
      `${set.name}, grid`,
      async () => void (await tune(matrix.train, { ...learner, ...fixed }, search)),
      { options: fixed, ...search },
    );
  }
  output.end();
}
