import type { Command } from 'commander';
import { readTable } from '../../files/read-table.js';
import type { Model } from '../../model/model.js';
import { pickOptions } from '../../options/option.js';
import { FILE_OPTIONS, type FileOptions, READ_OPTIONS, type ReadOptions } from '../../read/options.js';
import type { Table } from '../../table/table.js';
import { addFlags } from './flags.js';

export const MODEL_HELP = 'a file that `copse train --output` wrote';
export const DATA_HELP = 'a CSV, JSON, ARFF, Parquet, Arrow or xlsx file, or - for standard input';

export type ReadFlags = FileOptions & Pick<ReadOptions, 'types'>;

const WITH_TYPES = { types: READ_OPTIONS.types, ...FILE_OPTIONS };

/** `withModel`: a model's schema settles the types, so there is no `--types`. */
export function addReadFlags(command: Command, { withModel = false } = {}): Command {
  return addFlags(command, withModel ? FILE_OPTIONS : WITH_TYPES, 'Reading the data');
}

export const readOptions = (flags: ReadFlags): ReadOptions => pickOptions(WITH_TYPES, flags);

/** Reads only the columns that `choice` needs. It may be a learner's options, or `{ schema: model }`. */
export function readData(path: string, flags: ReadFlags, choice: ReadOptions = {}): Promise<Table> {
  const { schema, target, features, ignore, weightColumn } = choice;
  return readTable(path, { ...readOptions(flags), schema, target, features, ignore, weightColumn });
}

/** Reads a model's features, target and weights, as its training file's were read. */
export function readModelData(path: string, flags: ReadFlags, model: Model): Promise<Table> {
  return readData(path, flags, { schema: model, features: [], weightColumn: model.options.weightColumn });
}
