import { paragraph, score, startTable, whole } from '../markdown.js';
import { copseRunner } from '../peers/copse.js';
import { DEFAULT_USES, defaultScores, SEEDS, seedScores } from '../peers/defaults.js';
import { mean, sharpMetric } from '../scores.js';
import { toMatrix, withTargetOf } from '../tables/matrix.js';

export const title = 'Accuracy with default settings';

const signed = (value) =>
  Number.isFinite(value) ? `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(2)}` : '';

/** In points of accuracy or AUC, or in percent of RMSE; above 0 where we are better. */
const advantage = (metric, ours, theirs) => 100 * (metric === 'rmse' ? 1 - ours / theirs : ours - theirs);

export async function run(context) {
  const copse = copseRunner(context.threads);
  const peers = await context.peers('sklearn', 'ranger');
  const peerOf = (use) => peers.find(({ name }) => name === use.peer);
  const uses = DEFAULT_USES.filter(peerOf);
  const trees = context.trees();
  paragraph(
    `Each library with its own defaults and ${trees} trees, on the table with its categories and missing values; the mean of ${SEEDS.length} seeds. ranger orders categories by target and gets median-filled missing values. The last column is our advantage over the best peer, in points of AUC or accuracy, or in percent of RMSE. The peers' scores involve no clock, and are remembered between runs.`,
  );
  const output = startTable([
    'set',
    'test rows',
    'metric',
    'copse',
    ...uses.map(({ label }) => label),
    'advantage',
  ]);
  const advantages = [];
  for (const set of context.sets()) {
    const table = context.load(set);
    const matrix = toMatrix(table);
    const metric = sharpMetric(matrix);
    copse.load(withTargetOf(matrix, table));
    const ours = mean(await seedScores(copse, matrix, trees));
    const theirs = [];
    for (const use of uses) theirs.push(mean(await defaultScores(peerOf(use), use, table, trees)));
    advantages.push(theirs.map((value) => advantage(metric, ours, value)));
    const testRows = whole(table.test[table.target].length);
    output.row([
      set.name,
      testRows,
      metric,
      ...[ours, ...theirs].map(score),
      signed(Math.min(...advantages.at(-1))),
    ]);
  }
  output.end();
  const averages = uses.map(
    ({ label }, index) => `${signed(mean(advantages.map((row) => row[index])))} over ${label}`,
  );
  if (averages.length > 0) paragraph(`Mean advantage: ${averages.join('; ')}.`);
}
