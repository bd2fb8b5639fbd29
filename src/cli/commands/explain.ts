import type { Command } from 'commander';
import { phrase, setting } from '../../core/message.js';
import { type ExplainOptions, explanationOf, readCase } from '../../explain/explain.js';
import { readModel } from '../../files/model-files.js';
import { rowsFor } from '../../model/model.js';
import { runOnPool } from '../../parallel/pool.js';
import { addReadFlags, DATA_HELP, MODEL_HELP, type ReadFlags, readData } from '../flags/read.js';
import { noSuchRow, number } from '../flags/values.js';
import { addRunFlags, type RunFlags, withProgress } from '../output/progress.js';
import { printJson, printNotices, say, write } from '../output/terminal.js';

interface Flags extends ReadFlags, RunFlags, ExplainOptions {
  row?: number;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<model>', MODEL_HELP)
    .argument('<data>', DATA_HELP)
    .option('--row <n>', 'the row to explain; the first after the header is 1 (default: 1)', number)
    .option('--label <class>', 'the class whose probability is explained (default: the predicted)')
    .option('--tree <n>', "also follow one of a forest's trees, counted from 0", number)
    .option('--json', 'print JSON');
  addReadFlags(addRunFlags(command), { withModel: true }).action(run);
}

async function run(modelPath: string, path: string, flags: Flags): Promise<void> {
  const { row = 1, label, tree } = flags;
  const model = await readModel(modelPath);
  const table = await readData(path, flags, { schema: model, features: [] });
  if (!Number.isInteger(row) || row < 1 || row > table.rowCount) throw noSuchRow(row, table.rowCount);
  printNotices(table.messages);
  const cells = Float64Array.from(rowsFor(model, table).columns, (column) => column[row - 1]);
  const known = readCase(model, cells, { label, tree });
  const explanation = explanationOf(
    model,
    known,
    await withProgress(flags, (run) => runOnPool(known.plan, run)),
  );
  if (flags.row === undefined && table.rowCount > 1)
    say('note', { says: phrase`This is the first row. Choose another with ${setting('row')}.` });
  await (flags.json ? printJson({ row, ...explanation }) : write(explanation.text));
}
