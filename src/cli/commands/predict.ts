import { type Command, Option } from 'commander';
import { CopseError } from '../../core/errors.js';
import { type Phrase, phrase, setting } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { csvLine } from '../../describe/csv-cells.js';
import {
  freeNames,
  type PredictionColumnOptions,
  predictedCells,
  predictionNames,
} from '../../explain/prediction-columns.js';
import { readModel } from '../../files/model-files.js';
import type { Model } from '../../model/model.js';
import { pickOptions } from '../../options/option.js';
import { PREDICT_OPTIONS } from '../../options/run.js';
import type { RunOptions } from '../../parallel/plan.js';
import { checkPredictOptions } from '../../predict/check-options.js';
import type { Cell } from '../../table/table.js';
import { addFlags } from '../flags/flags.js';
import { addReadFlags, DATA_HELP, MODEL_HELP, type ReadFlags, readOptions } from '../flags/read.js';
import { list, number, numbers } from '../flags/values.js';
import { checkOutput, writeOutput } from '../output/output-file.js';
import { addRunFlags, type RunFlags, withBar } from '../output/progress.js';
import { readRowGroups } from '../row-groups.js';

interface Flags extends ReadFlags, RunFlags, PredictionColumnOptions {
  keep?: string[];
  keepAll?: boolean;
  output?: string;
  json?: boolean;
}

/** A group's output, whose cells are made as they are written. */
interface Output {
  readonly keptNames: readonly string[];
  readonly rowCount: number;
  cellsOf(row: number): Cell[];
}

/** The output's column names, which with `--keep-all` are known only once the file is open. */
type Namer = (keptNames?: readonly string[]) => string[];

/** Explaining is slow, so its groups are small, and their rows come out early. */
const ROWS_TO_EXPLAIN_AT_ONCE = 4096;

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
    .option('--reasons <n>', "add each row's strongest reasons, in words", number)
    .option('--shap', "add the baseline and every feature's SHAP value")
    .option('--label <class>', 'the class that --reasons and --shap are about')
    .option('--keep <columns>', 'copy these columns through as they were written: id,name', list)
    .addOption(new Option('--keep-all', 'copy every column through').conflicts('keep'))
    .option('--prediction-column <name>', 'what to call the prediction', 'prediction')
    .option('--json', 'write an array of records instead of CSV');
  addReadFlags(addRunFlags(addFlags(command, PREDICT_OPTIONS)), { withModel: true }).action(run);
}

async function run(modelPath: string, path: string, flags: Flags): Promise<void> {
  const format = outputFormat(flags);
  await checkOutput(flags.output, [modelPath, path]);
  const model = await readModel(modelPath);
  checkPredictOptions(model.forest, pickOptions(PREDICT_OPTIONS, flags));
  const names = namer(model, flags, format === asJson);
  const explains = flags.reasons !== undefined || flags.shap;
  const groups = readRowGroups(
    path,
    model,
    { ...readOptions(flags), keep: flags.keepAll ? 'all' : flags.keep },
    { unseen: flags.unseen, enoughRows: explains ? ROWS_TO_EXPLAIN_AT_ONCE : undefined },
  );
  const work = (onProgress?: RunOptions['onProgress']) => {
    const followGroup = rowCounter(onProgress);
    const outputs = overlapped(groups, async (group) => {
      const { rowCount } = group.rows;
      const run = { threads: flags.threads, onProgress: followGroup(rowCount) };
      return {
        keptNames: group.keptNames,
        rowCount,
        cellsOf: await predictedCells(model, group, flags, run),
      };
    });
    return writeOutput(flags.output, format(names, outputs));
  };
  // Rows on the screen show the progress themselves, and a bar would garble them.
  const isOnScreen = (flags.output ?? '-') === '-' && process.stdout.isTTY;
  await (explains && !isOnScreen ? withBar(work) : work());
}

/** Turns the progress of each group, of so many rows, into rows explained out of those read so far. */
function rowCounter(onProgress: RunOptions['onProgress']): (rowCount: number) => RunOptions['onProgress'] {
  let [read, explained] = [0, 0];
  return (rowCount) => {
    let counted = 0;
    read += rowCount;
    return ({ stage, done, total }) => {
      if (stage !== 'explaining') return;
      const now = Math.round((rowCount * done) / (total || 1));
      [explained, counted] = [explained + now - counted, now];
      onProgress?.({ stage, done: explained, total: read });
    };
  };
}

/** A file's name must not promise a format that it does not hold. */
function outputFormat({ json, output = '' }: Flags): typeof asCsv {
  const [extension] = OTHER_FORMATS.exec(output) ?? [];
  if (!extension) return json || /\.json$/i.test(output) ? asJson : asCsv;
  throw new CopseError(
    'BAD_OPTION',
    phrase`Predictions are CSV or JSON, not ${extension}. End ${setting('output')} in .csv or .json.`,
  );
}

function checkUnique(names: readonly string[], cure: Phrase): void {
  const seen = new Set<string>();
  const repeated = names.find((name) => seen.size === seen.add(name).size);
  if (repeated === undefined) return;
  throw new CopseError('BAD_OPTION', `The output would have two columns named ${quote(repeated)}.`, {
    column: repeated,
    cures: [cure],
  });
}

/** A file's own columns keep their names, even repeated ones, unless they are to be a record's keys. */
function namer(model: Model, flags: Flags, areKeys: boolean): Namer {
  const added = predictionNames(model, flags);
  const named = [...(flags.keep ?? []), ...added];
  checkUnique(named, phrase`change ${setting('keep')} or ${setting('predictionColumn')}`);
  if (!flags.keepAll) return () => named;
  return (keptNames = []) => {
    const names = [...keptNames, ...freeNames(added, keptNames)];
    if (areKeys) checkUnique(names, phrase`add ${setting('numberRepeats', true)}`);
    return names;
  };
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
async function* asCsv(names: Namer, outputs: AsyncIterable<Output>): AsyncGenerator<string> {
  let hasHeader = false;
  for await (const output of outputs) {
    yield (hasHeader ? '' : csvLine(names(output.keptNames))) + textOf(output, csvLine);
    hasHeader = true;
  }
  if (!hasHeader) yield csvLine(names());
}

async function* asJson(names: Namer, outputs: AsyncIterable<Output>): AsyncGenerator<string> {
  let count = 0;
  for await (const output of outputs) {
    const keys = names(output.keptNames);
    yield textOf(output, (cells) => {
      const record = Object.fromEntries(keys.map((key, index) => [key, cells[index]]));
      return `${count++ === 0 ? '[' : ','}\n${JSON.stringify(record)}`;
    });
  }
  yield count === 0 ? '[]\n' : '\n]\n';
}
