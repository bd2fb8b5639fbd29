import { figure, paragraph, printMeanRatio, printTable, ratio, size, startTable } from '../markdown.js';
import { copseRunner } from '../peers/copse.js';
import { CELL_LEGEND, lead, raceAll, raceCells } from '../race.js';
import { mean } from '../scores.js';
import { plainForest, toMatrix } from '../tables/matrix.js';
import { largeSets } from '../tables/sets.js';

export const title = 'Forest training and prediction';

function printQuality(races, peerIndex) {
  const gaps = (task, gap) =>
    races.filter((entry) => entry.task === task).map(({ results }) => gap(results[0], results[peerIndex]));
  const points = gaps('classification', (ours, peer) => 100 * (ours.testScore - peer.testScore));
  const errors = gaps('regression', (ours, peer) => ours.testScore / peer.testScore);
  const leaves = races.map(({ results }) => results[0].leaves / results[peerIndex].leaves);
  const facts = [
    points.length &&
      `accuracy ${mean(points).toFixed(2)} points on average and ${Math.min(...points).toFixed(2)} at worst`,
    errors.length && `RMSE at most ${errors.reduce((a, b) => Math.max(a, b)).toFixed(3)}×`,
    `leaves at least ${ratio(Math.min(...leaves))}`,
  ];
  paragraph(`Against scikit-learn: ${facts.filter(Boolean).join('; ')}.`);
}

function printPrediction(races, labels) {
  paragraph('Predicting the test set with the same forests, in milliseconds; copse uses `predictAsync`.');
  const rows = races.map(({ name, results }) => [
    name,
    ...results.map((result) => figure(result?.predictSeconds * 1000)),
    ratio(lead(results, 'predictSeconds')),
  ]);
  printTable(['set', ...labels, 'lead'], rows);
  const leads = races.map(({ results }) => lead(results, 'predictSeconds'));
  printMeanRatio('Prediction, lead over the fastest peer', leads);
}

export async function run(context) {
  const runners = [copseRunner(context.threads), ...(await context.peers('onedal', 'ranger', 'sklearn'))];
  const sets = [...context.sets(), ...context.choose(largeSets())];
  const labels = runners.map((runner) => runner.label);
  paragraph(
    `Every library gets the same float32 columns, with categories as sorted codes and missing values filled by the median, and grows ${context.trees()} full-depth trees (${context.trees(20)} on million): bootstrap, one row a leaf, √p features a split (p/3 for regression), no out-of-bag pass. The clock runs from columns in memory to a usable model. ranger runs on fashion and million only when \`--peers\` names it. ${CELL_LEGEND} The lead is the fastest peer's time over ours.`,
  );
  const table = startTable(['set', 'rows × features', ...labels, 'lead']);
  const races = [];
  for (const set of sets) {
    const matrix = toMatrix(context.load(set));
    const options = plainForest(matrix, context.trees(set.trees));
    const sitsOut = ({ name }) => set.large && name === 'ranger' && !context.askedFor(name);
    const results = await raceAll(runners, matrix, options, { repeats: context.repeats, sitsOut });
    table.row([set.name, size(matrix), ...raceCells(results)]);
    races.push({ name: set.name, task: matrix.task, results });
  }
  table.end();
  if (races.length === 0) return;

  const leads = races.map(({ results }) => lead(results));
  printMeanRatio('Training, lead over the fastest peer', leads);
  const [onedal, sklearn] = ['onedal', 'sklearn'].map((name) => runners.findIndex((r) => r.name === name));
  if (sklearn > 0) printQuality(races, sklearn);
  if (onedal > 0) {
    const cores = mean(races.map(({ results }) => results[onedal].busyCores));
    paragraph(`Every oneDAL fit was checked to be accelerated; it kept ${cores.toFixed(1)} cores busy.`);
  }
  printPrediction(races, labels);
}
