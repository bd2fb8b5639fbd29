import { writeFileSync } from 'node:fs';
import { leadChart } from '../chart.js';
import { figure, paragraph, printMeanRatio, ratio, score, size, startTable } from '../markdown.js';
import { installedRuntimes, startCopseProcess, startPeer, using } from '../peers/peers.js';
import { plainMetric, scoreAnswers } from '../scores.js';
import { toMatrix } from '../tables/matrix.js';

export const title = 'Default settings, in a new process';

/** The first training, the first prediction, and the better of two more trainings. */
function timeFirstCalls(runner, load, trees) {
  return using(runner, async () => {
    await load(runner);
    const train = async () => (await runner.fit({ trees })).seconds;
    const first = await train();
    const { seconds: predict, answers } = await runner.predict();
    const warm = Math.min(await train(), await train());
    return { first, predict, warm, answers, ...(await runner.ask('model_size')) };
  });
}

/** Each time is the median over so many processes. */
async function medianOf(count, measure) {
  const runs = [];
  for (let run = 0; run < count; run++) runs.push(await measure());
  const median = (key) => runs.map((run) => run[key]).sort((a, b) => a - b)[count >> 1];
  return { ...runs[0], first: median('first'), predict: median('predict'), warm: median('warm') };
}

const TIMES = { warm: 'Training, warm', first: 'Training, first call', predict: 'First prediction' };

export async function run(context) {
  const { threads, repeats } = context;
  const trees = context.trees();
  const hasPeer = context.isUsable('onedal');
  const runtimes = installedRuntimes();
  paragraph(
    `copse gets the table as it is, with its categories and missing values, and only \`target\` and \`task\`. oneDAL gets a float32 matrix, with categories as sorted codes and missing values filled by the median, and its own defaults. A new process trains, predicts the test set, and trains twice more, of which the better is the warm time. Times are in milliseconds, each the median of ${repeats} processes. The score is test accuracy or RMSE.`,
  );
  const columns = ['warm', 'first call', 'first prediction', 'score', 'model, MB'];
  const output = startTable(['set', 'rows × features', 'library', ...columns]);
  const leads = runtimes.map(() => []);
  for (const set of context.sets()) {
    const table = context.load(set);
    const matrix = toMatrix(table);
    const print = (label, truth, { warm, first, predict, answers, bytes }) => {
      const times = [warm, first, predict].map((seconds) => figure(1000 * seconds));
      const testScore = score(scoreAnswers(truth, plainMetric(matrix), answers));
      output.row([set.name, size(table), label, ...times, testScore, figure(bytes / 1e6)]);
    };
    const theirs = hasPeer
      ? await medianOf(repeats, () =>
          timeFirstCalls(startPeer('onedal', threads), (peer) => peer.load(matrix), trees),
        )
      : {};
    if (hasPeer) print('oneDAL', matrix, theirs);
    for (const [index, { label, program }] of runtimes.entries()) {
      const load = (copse) =>
        copse.ask('load_set', { folder: context.folder, name: set.name, maxRows: context.maxRows });
      const ours = await medianOf(repeats, () =>
        timeFirstCalls(startCopseProcess(threads, program), load, trees),
      );
      print(label, table, ours);
      const ratios = Object.keys(TIMES).map((key) => [key, theirs[key] / ours[key]]);
      leads[index].push({ name: set.name, ...Object.fromEntries(ratios) });
    }
  }
  output.end();
  if (!hasPeer) return;
  for (const [index, { label }] of runtimes.entries()) {
    paragraph(`oneDAL's time over that of copse on ${label}:`);
    const table = startTable(['set', ...columns.slice(0, 3)]);
    for (const lead of leads[index])
      table.row([lead.name, ...Object.keys(TIMES).map((key) => ratio(lead[key]))]);
    table.end();
    for (const [key, name] of Object.entries(TIMES))
      printMeanRatio(
        name,
        leads[index].map((lead) => lead[key]),
      );
  }
  if (context.chart) writeFileSync(context.chart, leadChart(leads[0]));
}
