import type { Command } from 'commander';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { csvLine, writtenCell } from '../../describe/csv-cells.js';
import { type CrossValidation, crossValidate } from '../../evaluate/folds/cross-validate.js';
import { columnsFor } from '../../evaluate/folds/study.js';
import { probabilityNames } from '../../explain/prediction-columns.js';
import { checkOneLayout, FOLD_OPTIONS, type FoldOptions } from '../../options/folds.js';
import { pickOptions } from '../../options/option.js';
import { columnNamed } from '../../table/choose-columns.js';
import type { ColumnType } from '../../table/column.js';
import { addClusterFlags, type ClusterFlags, clusterOf } from '../flags/cluster.js';
import { addFlags } from '../flags/flags.js';
import { addLearnerFlags, learnerOptions } from '../flags/learner.js';
import { addReadFlags, DATA_HELP, type ReadFlags, readData } from '../flags/read.js';
import { checkOutput, writeOutput } from '../output/output-file.js';
import { addRunFlags, type RunFlags, withProgress } from '../output/progress.js';
import { classBlocks, scoreLines } from '../output/scores.js';
import { print, printJson, printNotices } from '../output/terminal.js';

interface Flags extends ReadFlags, RunFlags, ClusterFlags, FoldOptions {
  predictions?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<data>', DATA_HELP)
    .option('--predictions <file>', "write each row's fold and held-out prediction, as CSV")
    .option('--json', 'print every score as JSON');
  addFlags(addRunFlags(command), FOLD_OPTIONS, 'Folds');
  addClusterFlags(addReadFlags(addLearnerFlags(command))).action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const options = learnerOptions(flags);
  const validation = pickOptions(FOLD_OPTIONS, flags);
  checkOneLayout(validation);
  if (flags.predictions === '-')
    throw new CopseError('BAD_OPTION', phrase`${setting('predictions')} must name a file.`);
  await checkOutput(flags.predictions, [path]);
  const cluster = await clusterOf(flags);
  const table = await readData(path, flags, columnsFor(options, validation));
  const result = await withProgress(flags, (run) =>
    cluster
      ? cluster.crossValidate(table, { ...options, ...run, ...cluster.options }, validation)
      : crossValidate(table, { ...options, ...run }, validation),
  );
  const { mean, std, folds, pooled, notices } = result;
  printNotices(result.messages);
  if (flags.predictions !== undefined) {
    const { type } = columnNamed(table, options.target, 'target');
    await writeOutput(flags.predictions, predictionsCsv(result, type));
  }
  if (flags.json) return printJson({ mean, std, folds, pooled, notices });
  // A fold of one row has no AUC or R², and its RMSE is no root of a mean.
  const isLeaveOneOut = folds.length === pooled.rows;
  const title = `${isLeaveOneOut ? 'Leave-one-out' : `${folds.length}-fold`} cross-validation`;
  await print(
    isLeaveOneOut ? scoreLines(title, pooled) : scoreLines(title, mean, { spread: std }),
    ...classBlocks(pooled),
  );
}

function predictionsCsv(
  { classes, predictions, probabilities, foldOfRow }: CrossValidation,
  type: ColumnType,
): string {
  const labels = classes ?? [];
  const lines = foldOfRow.map((fold, row) =>
    csvLine([
      fold === null ? null : fold + 1,
      writtenCell(predictions[row], type),
      ...labels.map((_, k) => probabilities?.[row]?.[k] ?? null),
    ]),
  );
  return csvLine(['fold', 'prediction', ...probabilityNames(labels)]) + lines.join('');
}
