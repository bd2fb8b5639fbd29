import { PROBLEM_OPTIONS } from '../options/learner-options.js';
import { checked, type OptionsOf, option } from '../options/option.js';
import { BOOLEAN, listOf, oneOf, rule, words } from '../options/rules.js';
import type { ColumnChoice } from '../table/choose-columns.js';
import type { Feature } from '../table/column.js';
import { DATE_ORDERS } from '../table/infer/survey.js';

export const FORMATS = [
  'csv',
  'tsv',
  'json',
  'jsonl',
  'arff',
  'parquet',
  'arrow',
  'feather',
  'xlsx',
] as const;
export type Format = (typeof FORMATS)[number];

/** The part of a model that reading needs. */
export interface Schema {
  readonly features: readonly Feature[];
  readonly targetFeature: Feature;
}

/** The options that are about the file, rather than about which columns to take. */
export const FILE_OPTIONS = {
  /** The spellings of a missing value. In text columns they replace the usual ones; a blank is always missing. */
  missing: option(listOf(words('a string', 'word'), 'an array of strings', 'NA,-999'), {
    label: 'Words for a gap',
    help: 'the spellings of a missing value',
  }),
  /** False names the columns `x0`, `x1`, …; true accepts a first row that looks like data. */
  header: option(BOOLEAN, {
    label: 'First row',
    help: 'the first row is names, even if it looks like data',
    off: { help: 'the first row is data; columns are x0, x1, …' },
    choiceLabels: { true: 'Names', false: 'Data' },
  }),
  /** Calls the second column named `a` `a (2)`, and so on. Otherwise a repeated name is an error. */
  numberRepeats: option(BOOLEAN, {
    label: 'Number repeated names',
    help: 'tell columns with one name apart: a, a (2), …',
  }),
  /** One character, or `'tab'`. */
  delimiter: option(
    rule<string>(
      'one ASCII character, or "tab"',
      (value) => typeof value === 'string' && /^([\t -!#-~]|tab|\\t)$/.test(value),
      { placeholder: 'mark' },
    ),
    { label: 'Delimiter', help: 'one character, or tab', usual: 'detected' },
  ),
  decimal: option(oneOf('.', ','), {
    label: 'Decimal mark',
    help: 'the decimal mark',
    choiceLabels: { '.': 'Point', ',': 'Comma' },
    usual: 'detected',
  }),
  dateOrder: option(oneOf(...DATE_ORDERS), {
    label: 'Date order',
    help: 'the order of day, month and year',
    choiceLabels: { dmy: 'Day, month, year', mdy: 'Month, day, year', ymd: 'Year, month, day' },
    usual: 'detected',
  }),
  /** A WHATWG label such as `windows-1252`. A byte-order mark overrides it. */
  encoding: option(words('a string', 'name'), {
    label: 'Encoding',
    help: 'such as windows-1252 or gbk',
    usual: 'utf-8',
  }),
  /** A workbook's sheet, by name or counted from 1. */
  sheet: option(
    rule<string | number>(
      'a name or a number',
      (value) => typeof value === 'string' || Number.isInteger(value),
      {
        placeholder: 'name',
      },
    ),
    { label: 'Sheet', help: "a workbook's sheet, by name or number" },
  ),
  /** By default, the file's first bytes and its extension decide. */
  format: option(oneOf(...FORMATS), { label: 'Format', help: "the file's format", usual: 'detected' }),
};

const { types, features, ignore, target, weightColumn } = PROBLEM_OPTIONS;
const schema = rule<Schema>('a model', (value) => Array.isArray(Object(value).features));

export const READ_OPTIONS = { ...FILE_OPTIONS, types, features, ignore, target, weightColumn, schema };

export interface FileOptions extends OptionsOf<typeof FILE_OPTIONS> {}

export interface ReadOptions extends FileOptions, ColumnChoice {
  /** A model: its columns are read as its training file's were. */
  readonly schema?: Schema;
}

export function checkReadOptions(options: ReadOptions): void {
  checked(READ_OPTIONS, options);
}
