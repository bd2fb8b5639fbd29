import { predictQuantiles } from '../../dist/index.js';
import { figure, paragraph, percent, score, startTable } from '../markdown.js';
import { copseRunner } from '../peers/copse.js';
import { mean } from '../scores.js';
import { timed } from '../timing.js';

export const title = 'Prediction intervals';

export async function run(context) {
  const copse = copseRunner(context.threads);
  paragraph(
    'The share of test rows between the 5% and 95% quantiles of a default forest, endpoints included.',
  );
  const output = startTable(['set', 'coverage', 'mean width', 'training, s', 'predicting, s']);
  for (const set of context.sets(['california', 'diamonds'])) {
    const table = context.load(set);
    if (table.task !== 'regression') continue;
    copse.load(table);
    const fit = await copse.fit({ trees: context.trees(), quantiles: true });
    const { seconds, value: bounds } = await timed(() =>
      predictQuantiles(copse.model, table.test, [0.05, 0.95]),
    );
    const truth = table.test[table.target];
    const coverage = mean(bounds.map(([low, high], row) => Number(low <= truth[row] && truth[row] <= high)));
    const width = mean(bounds.map(([low, high]) => high - low));
    output.row([set.name, percent(coverage), score(width), figure(fit.seconds), figure(seconds)]);
  }
  output.end();
}
