import { compactAsync, evaluate, reasons, similarRowsAsync } from '../../dist/index.js';
import { figure, paragraph, score, startTable, whole } from '../markdown.js';
import { copseRunner } from '../peers/copse.js';
import { timed } from '../timing.js';

export const title = 'Reasons, similar rows and compacting';

const EXPLAINED_ROWS = 1000;
const SHARES = [1 / 4, 1 / 16];

const firstRows = (columns, count) =>
  Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, cells.slice(0, count)]));

export async function run(context) {
  const { threads } = context;
  const copse = copseRunner(threads);
  paragraph(
    'Default forests. Time a row for three reasons; time to find the training rows most like one; and the test accuracy or R² at full size, and compacted to a quarter and a sixteenth of it, with the time for the latter.',
  );
  const output = startTable([
    'set',
    'reasons, ms',
    'similar, s',
    'kB',
    'score',
    '1/4',
    '1/16',
    'compacting, s',
  ]);
  for (const set of context.sets(['spam', 'letter', 'covtype', 'adult', 'california', 'mixed'])) {
    const table = context.load(set);
    copse.load(table);
    await copse.fit({ trees: context.trees() });
    const { model } = copse;
    const record = Object.fromEntries(table.features.map((name) => [name, table.test[name][0]]));
    const explained = await timed(() => reasons(model, firstRows(table.test, EXPLAINED_ROWS), { threads }));
    const similar = await timed(() => similarRowsAsync(model, table.train, record, { threads }));
    const bytes = model.toBytes().length;
    const smaller = [];
    for (const share of context.quick ? [1 / 2] : SHARES)
      smaller.push(await timed(() => compactAsync(model, { maxBytes: Math.floor(bytes * share), threads })));
    const scoreOf = (some) => score(evaluate(some, table.test)[some.classes ? 'accuracy' : 'r2']);
    output.row([
      set.name,
      figure((1e3 * explained.seconds) / explained.value.length),
      figure(similar.seconds),
      whole(bytes / 1e3),
      scoreOf(model),
      ...SHARES.map((_, at) => smaller[at] && scoreOf(smaller[at].value)),
      figure(smaller.at(-1).seconds),
    ]);
  }
  output.end();
}
