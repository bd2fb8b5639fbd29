import { predictAsync, train } from '../../dist/index.js';
import { figure, paragraph, printMeanRatio, ratio, score, size, startTable } from '../markdown.js';
import { mean, SCORES } from '../scores.js';
import { toMatrix } from '../tables/matrix.js';
import { timed } from '../timing.js';

export const title = 'Outliers';

const SEEDS = [1, 2, 3, 4, 5];
const ANOMALY_SHARE = 0.03;

/** The training rows, with those of the rarest class thinned until they are anomalies. */
function withAnomalies(table) {
  const labels = Array.from(table.train[table.target]);
  const counts = new Map();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  const [rarest, count] = [...counts].reduce((a, b) => (b[1] < a[1] ? b : a));
  const stride = Math.ceil(count / (ANOMALY_SHARE * labels.length));
  let passed = 0;
  const isKept = labels.map((label) => label !== rarest || passed++ % stride === 0);
  const kept = (cells) => cells.filter((_, row) => isKept[row]);
  const columns = Object.fromEntries(table.features.map((name) => [name, kept(table.train[name])]));
  const truth = kept(labels).map((label) => Number(label === rarest));
  const part = { ...columns, [table.target]: truth };
  return { ...table, rows: truth.length, train: part, test: part, columns, truth };
}

/** The mean AUC and the best time. `measure` fits and scores with a seed. */
async function overSeeds(truth, measure) {
  const results = [];
  for (const seed of SEEDS) results.push(await measure(seed));
  return {
    auc: mean(results.map(({ answers }) => SCORES.auc(truth, answers))),
    seconds: Math.min(...results.map(({ seconds }) => seconds)),
  };
}

export async function run(context) {
  const [python] = await context.peers('sklearn');
  if (!python) return;
  const { threads } = context;
  const trees = context.trees();
  paragraph(
    `Fitting an isolation forest and scoring every row, where the rarest class is thinned to at most ${100 * ANOMALY_SHARE}% of the rows. The mean AUC and the best time of ${SEEDS.length} seeds. scikit-learn gets one-hot categories, whose making is not timed.`,
  );
  const output = startTable(['set', 'size', 'AUC', 'scikit-learn', 'time, s', 'scikit-learn, s', 'speed-up']);
  const speedUps = [];
  for (const set of context.sets(['spam', 'letter', 'magic', 'covtype', 'adult', 'bank', 'weather'])) {
    const whole = context.load(set);
    if (whole.task !== 'classification') continue;
    const table = withAnomalies(whole);
    const { columns, truth } = table;
    const ours = await overSeeds(truth, async (seed) => {
      const { seconds, value } = await timed(async () => {
        const model = await train(columns, { algorithm: 'isolation-forest', trees, seed, threads });
        return predictAsync(model, columns, { threads });
      });
      return { seconds, answers: value };
    });
    await python.load(toMatrix(table, { keepGaps: true }));
    await python.ask('one_hot');
    const theirs = await overSeeds(truth, (seed) => python.ask('outliers', { options: { trees, seed } }));
    speedUps.push(theirs.seconds / ours.seconds);
    const figures = [score(ours.auc), score(theirs.auc), figure(ours.seconds), figure(theirs.seconds)];
    output.row([set.name, size(table), ...figures, ratio(speedUps.at(-1))]);
  }
  output.end();
  printMeanRatio('Speed-up', speedUps);
}
