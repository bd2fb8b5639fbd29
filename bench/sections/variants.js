import { loadModel as loadSmall } from '../../dist/predict.js';
import { paragraph, printMeanRatio, ratio, startTable } from '../markdown.js';
import { copseRunner } from '../peers/copse.js';
import { fitSeconds } from '../race.js';
import { toMatrix } from '../tables/matrix.js';
import { bestSeconds } from '../timing.js';

export const title = 'Other settings';

const withWeights = (table) => ({
  ...table,
  weightColumn: 'weight',
  train: {
    ...table.train,
    weight: Float64Array.from({ length: table.rows }, (_, row) => 0.5 + (row % 7) / 6),
  },
});

/** Constrains the first numeric column, in whichever way. */
function constraintOf({ features, train }) {
  const name = features.find((feature) => !Array.isArray(train[feature]));
  return name && { [name]: 'up' };
}

export async function run(context) {
  const { repeats } = context;
  const copse = copseRunner(context.threads);
  const [onedal] = await context.peers('onedal');
  const trees = context.trees();
  paragraph(
    "Warm, on the table as it is. The first column is oneDAL's time for extra trees over ours. The next four are our training time with a setting over that with the defaults, and the last is the time of `copse/predict` over that of `copse` for the test set.",
  );
  const names = ['extra trees, lead', 'entropy', 'row weights', 'hard voting', 'monotonic', 'copse/predict'];
  const output = startTable(['set', ...names]);
  const rows = [];
  for (const set of context.sets()) {
    const table = context.load(set);
    const time = (options, on = table, runner = copse) =>
      fitSeconds(runner, on, { trees, ...options }, repeats);
    const extra = { algorithm: 'extra-trees' };
    const extraLead = (onedal && (await time(extra, toMatrix(table), onedal))) / (await time(extra));
    const usual = await time({});
    const { model } = copse;
    const small = loadSmall(model.toBytes());
    const predictSeconds = (one) => bestSeconds(repeats, () => one.predict(table.test));
    const cost = async (applies, options, on) => (applies ? (await time(options, on)) / usual : undefined);
    const monotonic = !(model.classes?.length > 2) && constraintOf(table);
    rows.push([
      extraLead,
      await cost(model.classes, { criterion: 'entropy' }),
      await cost(true, {}, withWeights(table)),
      await cost(model.classes, { voting: 'hard' }),
      await cost(monotonic, { monotonic }),
      (await predictSeconds(small)) / (await predictSeconds(model)),
    ]);
    output.row([set.name, ...rows.at(-1).map(ratio)]);
  }
  output.end();
  for (const [index, name] of names.entries())
    printMeanRatio(
      name,
      rows.map((row) => row[index]),
    );
}
