import type { Command } from 'commander';
import type { Message } from '../../core/message.js';
import { counted, listNames, quote } from '../../core/words.js';
import { InputCheck } from '../../evaluate/check/input-check.js';
import { type EvaluateOptions, scoreAnswers } from '../../evaluate/evaluate.js';
import { isTrainingData } from '../../evaluate/training.js';
import { readModel } from '../../files/model-files.js';
import { type Model, rowsFor } from '../../model/model.js';
import { answersAsync } from '../../model/predict-async.js';
import { pickOptions } from '../../options/option.js';
import { PREDICT_OPTIONS } from '../../options/run.js';
import type { FeatureColumns } from '../../table/column.js';
import type { Table } from '../../table/table.js';
import type { Scores } from '../../tasks/scores.js';
import { addFlags } from '../flags/flags.js';
import { addReadFlags, DATA_HELP, MODEL_HELP, type ReadFlags, readModelData } from '../flags/read.js';
import { addRunFlags, type RunFlags, withProgress } from '../output/progress.js';
import { classBlocks, scoreLines } from '../output/scores.js';
import { print, printJson, printNotices } from '../output/terminal.js';

interface Flags extends ReadFlags, RunFlags, EvaluateOptions {
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<model>', MODEL_HELP)
    .argument('<data>', DATA_HELP)
    .option('--positive <class>', "the class of interest (default: the model's)")
    .option('--json', 'print every score as JSON');
  addReadFlags(addRunFlags(addFlags(command, PREDICT_OPTIONS)), { withModel: true }).action(run);
}

async function run(modelPath: string, path: string, flags: Flags): Promise<void> {
  const model = await readModel(modelPath);
  const table = await readModelData(path, flags, model);
  const options = pickOptions(PREDICT_OPTIONS, flags);
  const rows = rowsFor(model, table, options);
  const answers = await withProgress(flags, (run) => answersAsync(model.forest, rows, options, run));
  const scores = scoreAnswers(model, table, answers, flags);
  printNotices([...table.messages, ...cautions(model, table, rows, scores)]);
  if (flags.json) return printJson(scores);
  await print(scoreLines('Scores', scores), ...classBlocks(scores));
}

/** What the reader needs to know to trust the scores. */
function cautions(model: Model, table: Table, rows: FeatureColumns, scores: Scores): Message[] {
  const notices = new InputCheck(model).add(rows).notices();
  const untargeted = rows.rowCount - scores.rows - scores.unanswered;
  if (untargeted > 0)
    notices.push(
      `Left out ${counted(untargeted, 'row')} with no target${scores.weighted ? ' or no weight' : ''}.`,
    );
  const { weightColumn } = model.options;
  if (weightColumn !== undefined && !scores.weighted)
    notices.push(`The data has no weights in ${quote(weightColumn)}, so each row counts once.`);
  const newLabels = scores.task === 'classification' ? scores.classes.slice(model.classes?.length) : [];
  if (newLabels.length > 0) {
    notices.push(`Labels that training never saw count as errors: ${listNames(newLabels.map(String))}.`);
  }
  if (isTrainingData(model, table, rows)) {
    const honest = model.outOfBag ? 'the out-of-bag scores that `copse show` prints' : '`copse cv`';
    notices.push(
      `The model learned from these rows, so the scores flatter it. Use other rows, or ${honest}.`,
    );
  }
  return notices;
}
