import { type Command, Option } from 'commander';
import { readTable } from '../../files/read-table.js';
import type { Model } from '../../model/model.js';
import { FILE_OPTION_NAMES, FORMATS, type ReadOptions } from '../../read/options.js';
import type { Table } from '../../table/table.js';
import { list, pairs } from './values.js';

export const DATA_HELP = 'a CSV, JSON, ARFF, Parquet, Arrow or xlsx file, or - for standard input';

export type ReadFlags = Pick<ReadOptions, (typeof FILE_OPTION_NAMES)[number] | 'types'>;

/** `withModel`: a model's schema settles the types, so there is no `--types`. */
export function addReadFlags(command: Command, { withModel = false } = {}): Command {
  const types = new Option('--types <types>', 'numeric, categorical or date: zip=categorical');
  const options = [
    ...(withModel ? [] : [types.argParser(pairs(String, 'zip=categorical'))]),
    new Option('--missing <words>', 'the spellings of a gap: NA,-999').argParser(list),
    new Option('--header', 'the first row is names, even if it looks like data'),
    new Option('--no-header', 'the first row is data; columns are x0, x1, …'),
    new Option('--delimiter <mark>', 'one character, or tab (default: detected)'),
    new Option('--decimal <mark>', '. or , (default: detected)'),
    new Option('--date-order <order>', 'dmy, mdy or ymd (default: detected)'),
    new Option('--encoding <name>', 'such as windows-1252 or gbk (default: utf-8)'),
    new Option('--sheet <name>', "a workbook's sheet, by name or number"),
    new Option('--format <name>', FORMATS.join(', ')),
  ];
  for (const option of options) command.addOption(option.helpGroup('Reading the data:'));
  return command;
}

export function readOptions(flags: ReadFlags): ReadOptions {
  return Object.fromEntries([...FILE_OPTION_NAMES, 'types' as const].map((name) => [name, flags[name]]));
}

/** Reads only the columns that `choice` needs. It may be a learner's options, or `{ schema: model }`. */
export function readData(path: string, flags: ReadFlags, choice: ReadOptions = {}): Promise<Table> {
  const { schema, target, features, ignore, weightColumn } = choice;
  return readTable(path, { ...readOptions(flags), schema, target, features, ignore, weightColumn });
}

/** Reads a model's features, target and weights, as its training file's were read. */
export function readModelData(path: string, flags: ReadFlags, model: Model): Promise<Table> {
  return readData(path, flags, { schema: model, features: [], weightColumn: model.options.weightColumn });
}
