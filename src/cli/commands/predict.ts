import type { Command } from 'commander';
import { CopseError } from '../../core/errors.js';
import { csvLine } from '../../describe/csv-cells.js';
import {
  type PredictionColumnOptions,
  predictedCells,
  predictionNames,
} from '../../describe/prediction-columns.js';
import { readModel } from '../../files/model-files.js';
import type { Model } from '../../model/model.js';
import { pickOptions } from '../../options/option.js';
import { PREDICT_OPTIONS } from '../../options/run.js';
import { checkPredictOptions } from '../../predict/check-options.js';
import { quote } from '../../table/cells.js';
import type { Cell } from '../../table/table.js';
import { addFlags } from '../flags/flags.js';
import { addReadFlags, DATA_HELP, MODEL_HELP, type ReadFlags, readOptions } from '../flags/read.js';
import { list, numbers } from '../flags/values.js';
import { checkOutput, writeOutput } from '../output/output-file.js';
import { addRunFlags, type RunFlags } from '../output/progress.js';
import { readRowGroups } from '../row-groups.js';

interface Flags extends ReadFlags, RunFlags, PredictionColumnOptions {
  keep?: string[];
  output?: string;
  json?: boolean;
}

/** A group's output, whose cells are made as they are written. */
interface Output {
  readonly rowCount: number;
  cellsOf(row: number): Cell[];
}

const OTHER_FORMATS = /\.(xlsx?|parquet|arrow|feather|arff|tsv|jsonl|ndjson|gz|zip)$/i;

export function define(command: Command): void {
  command
    .argument('<model>', MODEL_HELP)
    .argument('<data>', DATA_HELP)
    .option('-o, --output <file>', 'write here instead of to standard output')
    .option('--probabilities', "add each class's probability")
    .option(
      '--quantiles <shares>',
      'add quantiles of the target, such as 0.05,0.95 for a 90% interval',
      numbers,
    )
    .option('--keep <columns>', 'copy these columns through as they were written: id,name', list)
    .option('--prediction-column <name>', 'what to call the prediction', 'prediction')
    .option('--json', 'write an array of records instead of CSV');
  addReadFlags(addRunFlags(addFlags(command, PREDICT_OPTIONS)), { withModel: true }).action(run);
}

async function run(modelPath: string, path: string, flags: Flags): Promise<void> {
  const format = outputFormat(flags);
  await checkOutput(flags.output, [modelPath, path]);
  const model = await readModel(modelPath);
  checkPredictOptions(model.forest, pickOptions(PREDICT_OPTIONS, flags));
  const names = columnNames(model, flags);
  const groups = readRowGroups(path, model, { ...readOptions(flags), keep: flags.keep }, flags.unseen);
  const outputs = overlapped(groups, async (group) => ({
    rowCount: group.rows.rowCount,
    cellsOf: await predictedCells(model, group, flags, { threads: flags.threads }),
  }));
  await writeOutput(flags.output, format(names, outputs));
}

/** A file's name must not promise a format that it does not hold. */
function outputFormat({ json, output = '' }: Flags): typeof asCsv {
  const [extension] = OTHER_FORMATS.exec(output) ?? [];
  if (!extension) return json || /\.json$/i.test(output) ? asJson : asCsv;
  throw new CopseError(
    'BAD_OPTION',
    `Predictions are CSV or JSON, not ${extension}. End --output in .csv or .json.`,
  );
}

function columnNames(model: Model, flags: Flags): string[] {
  const names = [...(flags.keep ?? []), ...predictionNames(model, flags)];
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated === undefined) return names;
  throw new CopseError(
    'BAD_OPTION',
    `The output would have two columns named ${quote(repeated)}. Change --keep or --prediction-column.`,
  );
}

/** Maps in order, one item ahead, so that workers predict a group while this thread reads and writes. */
async function* overlapped<From, To>(
  items: AsyncIterable<From>,
  map: (item: From) => Promise<To>,
): AsyncGenerator<To> {
  let earlier: Promise<To> | undefined;
  for await (const item of items) {
    const next = map(item);
    // A failure is thrown when its turn comes; until then it must not count as unhandled.
    next.catch(() => {});
    if (earlier) yield await earlier;
    earlier = next;
  }
  if (earlier) yield await earlier;
}

function textOf({ rowCount, cellsOf }: Output, format: (cells: Cell[]) => string): string {
  let text = '';
  for (let row = 0; row < rowCount; row++) text += format(cellsOf(row));
  return text;
}

/** The header waits for the first rows, so that a file that cannot be read leaves no output at all. */
async function* asCsv(names: string[], outputs: AsyncIterable<Output>): AsyncGenerator<string> {
  let header = csvLine(names);
  for await (const output of outputs) {
    yield header + textOf(output, csvLine);
    header = '';
  }
  yield header;
}

async function* asJson(names: string[], outputs: AsyncIterable<Output>): AsyncGenerator<string> {
  let count = 0;
  const format = (cells: Cell[]) => {
    const record = Object.fromEntries(names.map((name, index) => [name, cells[index]]));
    return `${count++ === 0 ? '[' : ','}\n${JSON.stringify(record)}`;
  };
  for await (const output of outputs) yield textOf(output, format);
  yield count === 0 ? '[]\n' : '\n]\n';
}
