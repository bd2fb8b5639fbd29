import type { Command } from 'commander';
import { phrase, setting } from '../../core/message.js';
import { clipped, counted, grouped, percentText } from '../../core/words.js';
import { type SimilarRow, similarPlan, USUAL_COUNT } from '../../explain/similar/similar.js';
import { readModel } from '../../files/model-files.js';
import type { Model } from '../../model/model.js';
import { checked } from '../../options/option.js';
import { COUNT } from '../../options/rules.js';
import type { RunOptions } from '../../parallel/plan.js';
import { runOnPool } from '../../parallel/pool.js';
import { addReadFlags, DATA_HELP, MODEL_HELP, type ReadFlags, readOptions } from '../flags/read.js';
import { list, noSuchRow, number } from '../flags/values.js';
import { columns, fittingColumns } from '../output/layout.js';
import { addRunFlags, type RunFlags, withBar } from '../output/progress.js';
import { bold, print, printJson, say } from '../output/terminal.js';
import { type RowGroup, readRowGroups } from '../row-groups.js';

interface Flags extends ReadFlags, RunFlags {
  row: number;
  count: number;
  keep?: string[];
  json?: boolean;
}

/** Here `row` counts from 1. */
interface Found extends SimilarRow {
  readonly cells: readonly string[];
}

const LONGEST_CELL = 24;

export function define(command: Command): void {
  command
    .argument('<model>', MODEL_HELP)
    .argument('<data>', DATA_HELP)
    .requiredOption(
      '--row <n>',
      'the row to compare the others with; the first after the header is 1',
      number,
    )
    .option('--count <n>', 'how many rows to list', number, USUAL_COUNT)
    .option('--keep <columns>', 'the columns to show (default: as many as fit)', list)
    .option('--json', 'print JSON');
  addReadFlags(addRunFlags(command), { withModel: true }).action(run);
}

/** Holds the rows only until the wanted one has come, and after that only the best. */
async function search(model: Model, groups: AsyncIterable<RowGroup>, { row, count }: Flags, run: RunOptions) {
  const waiting: { group: RowGroup; first: number }[] = [];
  let wanted: { names: readonly string[]; own: Found; inputs: number[] } | undefined;
  let best: Found[] = [];
  let rowCount = 0;
  for await (const next of groups) {
    const at = row - 1 - rowCount;
    waiting.push({ group: next, first: rowCount + 1 });
    rowCount += next.rows.rowCount;
    if (rowCount < row) continue;
    wanted ??= {
      names: next.keptNames,
      own: { row, similarity: 1, cells: next.kept.map((column) => column[at]) },
      inputs: next.rows.columns.map((column) => column[at]),
    };
    for (const { group, first } of waiting.splice(0)) {
      const found = await runOnPool(similarPlan(model.forest, group.rows, wanted.inputs, count + 1), run);
      best = best
        .concat(
          found.map((one) => ({
            ...one,
            row: first + one.row,
            cells: group.kept.map((column) => column[one.row]),
          })),
        )
        .filter((one) => one.row !== row && one.similarity > 0)
        .sort((a, b) => b.similarity - a.similarity)
        .slice(0, count);
    }
  }
  if (wanted) return { ...wanted, best };
  throw noSuchRow(row, rowCount);
}

async function run(modelPath: string, path: string, flags: Flags): Promise<void> {
  const { row, count, keep, threads } = flags;
  checked({ row: COUNT, count: COUNT }, { row, count });
  const model = await readModel(modelPath);
  const groups = readRowGroups(path, model, { ...readOptions(flags), keep: keep ?? 'all' });
  const { names, own, best } = await withBar((onProgress) =>
    search(model, groups, flags, { threads, onProgress }),
  );
  if (flags.json) {
    const recordOf = (cells: readonly string[]) =>
      Object.fromEntries(names.map((name, at) => [name, cells[at]]));
    return printJson(best.map(({ cells, ...found }) => ({ ...found, record: recordOf(cells) })));
  }
  const lineOf = (found: Found): string[] => [
    grouped(found.row),
    found === own ? 'this row' : percentText(found.similarity),
    ...found.cells.map((cell) => clipped(cell, LONGEST_CELL)),
  ];
  const all = [['row', 'similarity', ...names], ...[own, ...best].map(lineOf)];
  const shown = keep ? all : fittingColumns(all);
  const title = `Rows like row ${grouped(row)}, by the share of trees that put them in the same leaf`;
  await print([bold(title), ...columns(shown, `rr${'l'.repeat(names.length)}`)]);
  const hidden = all[0].length - shown[0].length;
  if (hidden > 0)
    say('note', {
      says: phrase`${counted(hidden, 'more column')} did not fit. Choose columns with ${setting('keep')}.`,
    });
  if (best.length === 0) say('note', 'No other row shares a leaf with this one.');
}
