import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { EXPORT_FORMATS, type ExportFormat, type FormatOptions } from '../../export/formats.js';
import { readModel } from '../../files/model-files.js';
import { alternatives } from '../../options/rules.js';
import { MODEL_HELP } from '../flags/read.js';
import { list, number } from '../flags/values.js';
import { checkOutput, writeOutput } from '../output/output-file.js';
import { say } from '../output/terminal.js';

interface Flags extends FormatOptions {
  format?: string;
  output?: string;
}

const namesOf = (formats: readonly ExportFormat[]): string[] => formats.map(({ name }) => name);

export function define(command: Command): void {
  const format = new Option('--format <format>', "what to write (default: by --output's extension)");
  command
    .argument('<model>', MODEL_HELP)
    .addOption(format.choices(namesOf(EXPORT_FORMATS)))
    .option('-o, --output <file>', 'write here instead of to standard output')
    .option('--tree <n>', "one of a forest's trees, counted from 0 (default: 0)", number)
    .option('--max-depth <n>', 'fold the tree below this depth', number)
    .option('--threshold <p>', 'two classes: answer the positive one from this probability up', number)
    .option('--dialect <name>', 'postgresql (default), sqlite or duckdb')
    .option('--table <name>', 'the table or view to read (default: data)')
    .option('--schema <name>', 'the schema that the table is in')
    .option('--keep <columns>', 'columns to return before the prediction, such as a key', list)
    .option('--probabilities', 'add a column for each class')
    .action(run);
  for (const option of command.options) {
    const takers = EXPORT_FORMATS.filter(({ optionNames }) => optionNames.includes(option.attributeName()));
    if (takers.length > 0) option.helpGroup(`For ${namesOf(takers).join(', ')}:`);
  }
}

function formatOf({ format, output = '' }: Flags): ExportFormat {
  const found = EXPORT_FORMATS.find(({ name, extensions }) =>
    format ? name === format : extensions.includes(extname(output).toLowerCase()),
  );
  if (found) return found;
  const choices = alternatives(namesOf(EXPORT_FORMATS));
  throw new CopseError('BAD_OPTION', phrase`Say what to write with ${setting('format')}: ${choices}.`);
}

async function run(modelPath: string, flags: Flags): Promise<void> {
  const { format: _, output, ...options } = flags;
  const { name, purpose, extensions, optionNames, isBinary, write } = formatOf(flags);
  const stray = Object.keys(options).find((option) => !optionNames.includes(option));
  if (stray) {
    throw new CopseError(
      'BAD_OPTION',
      phrase`${setting(stray)} does not apply to ${setting('format', name)}.`,
    );
  }
  if (isBinary && (output ?? '-') === '-' && process.stdout.isTTY) {
    throw new CopseError('BAD_OPTION', phrase`${setting('format', name)} is not text.`, {
      cures: [phrase`name a file for it with ${setting('output', `model${extensions[0]}`)}`],
    });
  }
  await checkOutput(output, [modelPath]);
  const model = await readModel(modelPath);
  await writeOutput(output, write(model, options));
  if (purpose === 'show' && model.treeCount > 1 && options.tree === undefined) {
    say('note', {
      says: `This is tree 0 of a forest of ${model.treeCount}.`,
      cures: [phrase`choose another with ${setting('tree')}`],
    });
  }
}
