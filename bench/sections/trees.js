import { paragraph, printMeanRatio, size, startTable } from '../markdown.js';
import { copseRunner } from '../peers/copse.js';
import { CELL_LEGEND, lead, race, raceAll, raceCells } from '../race.js';
import { toMatrix, withTargetOf } from '../tables/matrix.js';
import { generatedSet } from '../tables/sets.js';
import { writeArff } from '../tables/write.js';

export const title = 'Single trees';

const MIN_ROWS = 10_000;
/** J48 takes minutes on the larger sets. */
const J48_SETS = ['letter', 'magic', 'covtype', 'adult', 'electricity'];

async function raceC45([copse, weka], table, repeats) {
  const matrix = toMatrix(table);
  copse.load(withTargetOf(matrix, table));
  const ours = await race(copse, matrix, { algorithm: 'c45' }, repeats);
  if (!weka) return [ours];
  const [train, test] = ['train', 'test'].map((part) => writeArff(table, matrix.values, part));
  await weka.ask('load', { train, test });
  return [ours, await race(weka, matrix, {}, repeats)];
}

const raceCart = (runners, table, repeats) =>
  raceAll(runners, toMatrix(table), { algorithm: 'cart' }, { repeats });

async function compare(context, { learner, runners, sets, suits, raceOn }) {
  const output = startTable(['set', 'rows × features', ...runners.map(({ label }) => label), 'lead']);
  const leads = [];
  for (const set of sets) {
    const table = context.load(set);
    if (!suits(table) || (table.rows < MIN_ROWS && !context.quick)) continue;
    const results = await raceOn(runners, table, context.repeats);
    output.row([set.name, size(table), ...raceCells(results)]);
    leads.push(lead(results));
  }
  output.end();
  printMeanRatio(`${learner}, lead`, leads);
}

export async function run(context) {
  const copse = copseRunner(1);
  const withWeka = [copse, ...(await context.peers('weka'))];
  const warmUp = generatedSet('warm-up', { rows: 4000, features: 10, categories: 5, gaps: 0.02 });
  await raceC45(withWeka, context.load(warmUp), 5);
  paragraph(
    `One thread each, on sets of 10,000 rows or more. ${CELL_LEGEND} Default C4.5 on the table as it is, against Weka in a warm JVM:`,
  );
  await compare(context, {
    learner: 'C4.5',
    runners: withWeka,
    sets: context.sets(J48_SETS),
    suits: ({ task }) => task === 'classification',
    raceOn: raceC45,
  });

  const runners = [copse, ...(await context.peers('sklearn'))];
  paragraph('A full CART tree on the float32 matrix:');
  await compare(context, {
    learner: 'CART',
    runners,
    sets: context.sets(),
    suits: () => true,
    raceOn: raceCart,
  });
}
