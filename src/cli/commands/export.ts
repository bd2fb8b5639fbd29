import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { CopseError } from '../../core/errors.js';
import type { TreeOptions } from '../../describe/outline.js';
import { toJavaScript } from '../../export/javascript/javascript.js';
import { toOnnx } from '../../export/onnx/onnx.js';
import { toDot } from '../../export/pictures/dot.js';
import { toSvg } from '../../export/pictures/svg.js';
import { toRules } from '../../export/rules.js';
import { type SqlOptions, toSql } from '../../export/sql/sql.js';
import { toText } from '../../export/text.js';
import { jsonText, readModel } from '../../files/model-files.js';
import type { Model } from '../../model/model.js';
import { MODEL_HELP } from '../flags/predict.js';
import { list, number } from '../flags/values.js';
import { checkOutput, writeOutput } from '../output/output-file.js';
import { say } from '../output/terminal.js';

type Options = TreeOptions & SqlOptions;

interface Flags extends Options {
  format?: string;
  output?: string;
}

interface Format {
  readonly extensions: readonly string[];
  readonly options: readonly string[];
  write(model: Model, options: Options): string | Uint8Array;
}

const DISPLAY = ['tree', 'maxDepth'];

const FORMATS: Readonly<Record<string, Format>> = {
  text: { extensions: ['.txt'], options: DISPLAY, write: toText },
  rules: { extensions: [], options: DISPLAY, write: toRules },
  dot: { extensions: ['.dot', '.gv'], options: DISPLAY, write: toDot },
  svg: { extensions: ['.svg'], options: DISPLAY, write: toSvg },
  json: { extensions: ['.json'], options: [], write: jsonText },
  sql: {
    extensions: ['.sql'],
    options: ['dialect', 'table', 'schema', 'keep', 'probabilities', 'threshold'],
    write: toSql,
  },
  js: { extensions: ['.js', '.mjs'], options: ['threshold'], write: toJavaScript },
  onnx: { extensions: ['.onnx'], options: ['threshold'], write: toOnnx },
};

const NAMES = Object.keys(FORMATS);

export function define(command: Command): void {
  command
    .argument('<model>', MODEL_HELP)
    .addOption(
      new Option('--format <format>', "what to write (default: by --output's extension)").choices(NAMES),
    )
    .option('-o, --output <file>', 'write here instead of to standard output')
    .optionsGroup('Text, rules, dot and svg:')
    .option('--tree <n>', "one of a forest's trees, counted from 0 (default: 0)", number)
    .option('--max-depth <n>', 'fold the tree below this depth', number)
    .optionsGroup('Sql, js and onnx:')
    .option('--threshold <p>', 'two classes: answer the positive one from this probability up', number)
    .optionsGroup('Sql:')
    .option('--dialect <name>', 'postgresql (default), sqlite or duckdb')
    .option('--table <name>', 'the table or view to read (default: data)')
    .option('--schema <name>', 'the schema that the table is in')
    .option('--keep <columns>', 'columns to return before the prediction, such as a key', list)
    .option('--probabilities', 'add a column for each class')
    .action(run);
}

function formatName({ format, output = '' }: Flags): string {
  const name =
    format ?? NAMES.find((known) => FORMATS[known].extensions.includes(extname(output).toLowerCase()));
  if (name) return name;
  throw new CopseError('BAD_OPTION', `Say what to write with --format ${NAMES.join('|')}.`);
}

async function run(modelPath: string, flags: Flags): Promise<void> {
  const { format: _, output, ...options } = flags;
  const name = formatName(flags);
  const format = FORMATS[name];
  const stray = Object.keys(options).find((option) => !format.options.includes(option));
  if (stray) throw new CopseError('BAD_OPTION', `\`${stray}\` does not apply to --format ${name}.`);
  if (name === 'onnx' && (output ?? '-') === '-' && process.stdout.isTTY) {
    throw new CopseError('BAD_OPTION', 'ONNX is not text. Name a file for it: --output model.onnx');
  }
  await checkOutput(output, [modelPath]);
  const model = await readModel(modelPath);
  await writeOutput(output, format.write(model, options));
  if (format.options === DISPLAY && model.treeCount > 1 && options.tree === undefined) {
    say('note', `This is tree 0 of a forest of ${model.treeCount}. Choose another with --tree.`);
  }
}
