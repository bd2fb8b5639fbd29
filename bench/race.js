import { figure, ratio, score, whole } from './markdown.js';
import { plainMetric, scoreAnswers } from './scores.js';
import { bestOf } from './timing.js';

/** Times a loaded runner's fit and prediction, and scores the model that was timed. */
export async function race(runner, matrix, options, repeats) {
  const { seconds, busyCores } = await bestOf(repeats, () => runner.fit(options));
  const { seconds: predictSeconds, answers } = await bestOf(repeats, () => runner.predict());
  const testScore = scoreAnswers(matrix, plainMetric(matrix), answers);
  return { seconds, busyCores, predictSeconds, testScore, leaves: await runner.leafCount() };
}

/** Each runner's result on one matrix, or `undefined` for one that `sitsOut`. */
export async function raceAll(runners, matrix, options, { repeats, sitsOut = () => false }) {
  const results = [];
  for (const runner of runners) {
    if (!sitsOut(runner)) await runner.load(matrix);
    results.push(sitsOut(runner) ? undefined : await race(runner, matrix, options, repeats));
  }
  return results;
}

function raceCell(result) {
  return result && `${figure(result.seconds)} s (${score(result.testScore)}; ${whole(result.leaves)})`;
}

/** The fastest peer's time over ours, which comes first. It is not finite where no peer ran. */
export function lead([ours, ...peers], key = 'seconds') {
  return Math.min(...peers.filter(Boolean).map((result) => result[key])) / ours[key];
}

/** The best time of a runner's fit on a table. */
export async function fitSeconds(runner, table, options, repeats) {
  await runner.load(table);
  return (await bestOf(repeats, () => runner.fit(options))).seconds;
}

export const raceCells = (results) => [...results.map(raceCell), ratio(lead(results))];

export const CELL_LEGEND = 'Each cell gives the time, then test accuracy or RMSE and the leaf count.';
