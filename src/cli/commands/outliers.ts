import type { Command } from 'commander';
import { counted } from '../../core/words.js';
import { OUTLIER_OPTIONS, type Outlier, outliers } from '../../explain/outliers/outliers.js';
import { train } from '../../learn/train.js';
import { LEARNER_OPTIONS, TARGETLESS_OPTIONS } from '../../options/learner-options.js';
import { checked } from '../../options/option.js';
import { addFlags } from '../flags/flags.js';
import { learnerOptions } from '../flags/learner.js';
import { addReadFlags, DATA_HELP, type ReadFlags, readData } from '../flags/read.js';
import { number } from '../flags/values.js';
import { columns } from '../output/layout.js';
import {
  addModelOutput,
  checkModelOutput,
  type ModelOutputFlags,
  saveAndPrint,
} from '../output/model-output.js';
import { addRunFlags, type RunFlags, withProgress } from '../output/progress.js';
import { summaryLines, summaryOf } from '../output/summary.js';
import { bold, dim, printNotices } from '../output/terminal.js';

interface Flags extends ReadFlags, RunFlags, ModelOutputFlags {
  top?: number;
}

const FOREST_FLAGS = Object.fromEntries(
  TARGETLESS_OPTIONS.filter((name) => name !== 'algorithm' && name !== 'task').map((name) => [
    name,
    LEARNER_OPTIONS[name],
  ]),
);

export function define(command: Command): void {
  command.argument('<data>', DATA_HELP).option('--top <n>', 'how many rows to list (default: 10)', number);
  addReadFlags(addFlags(addRunFlags(addModelOutput(command)), FOREST_FLAGS, 'The isolation forest')).action(
    run,
  );
}

function outlierLines(found: readonly Outlier[]): string[] {
  const lines = found.flatMap(({ row, score, reasons }) => {
    const [first = 'nothing stands out', ...rest] = reasons.map(({ text }) => text);
    return [[`${row + 1}`, score.toFixed(3), first], ...rest.map((text) => ['', '', text])];
  });
  return [
    bold(`The strangest ${found.length > 1 ? counted(found.length, 'row') : 'row'}`),
    ...columns([['row', 'score', 'what is strange'], ...lines], 'rrl'),
    dim('Rows count from 1, after the header. Ordinary rows score up to about 0.5, and the limit is 1.'),
  ];
}

async function run(path: string, flags: Flags): Promise<void> {
  const { top } = checked(OUTLIER_OPTIONS, { top: flags.top });
  const options = learnerOptions({ ...flags, algorithm: 'isolation-forest' });
  await checkModelOutput(flags, [path]);
  const table = await readData(path, flags, options);
  const { model, found } = await withProgress(flags, async (run) => {
    const model = await train(table, { ...options, ...run });
    return { model, found: await outliers(model, table, { top, ...run }) };
  });
  printNotices(model.header.notices);
  const listed = found.map((outlier) => ({ ...outlier, row: outlier.row + 1 }));
  await saveAndPrint(model, flags, { ...summaryOf(model), outliers: listed }, [
    summaryLines(model),
    outlierLines(found),
  ]);
}
