import { PROBLEM_OPTIONS } from '../options/learner-options.js';
import { checked, type OptionsOf, option } from '../options/option.js';
import { BOOLEAN, COUNT, listOf, oneOf, rule, words } from '../options/rules.js';
import type { ColumnChoice } from '../table/choose-columns.js';
import type { Feature } from '../table/column.js';
import { DATE_ORDERS } from '../table/infer/survey.js';

const FORMATS = [
  'csv',
  'tsv',
  'json',
  'jsonl',
  'arff',
  'libsvm',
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
  /** Further spellings of a missing value, in any case. */
  missing: option(listOf(words('a string', 'word'), 'an array of strings', 'NA,-999'), {
    label: 'Words for a missing value',
    help: 'further spellings of a missing value',
  }),
  /** False keeps `NA`, `null`, `?` and the like as categories in text columns. A blank is always missing. */
  usualMissing: option(BOOLEAN, {
    label: 'NA, null and ? in text',
    help: 'NA, null, ? and the like are missing values',
    off: { help: 'in text columns, NA, null, ? and the like are categories' },
    choiceLabels: { true: 'Missing', false: 'Categories' },
    usual: 'yes',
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
  /** The line of the header or, with `header: false`, of the first row. What is above it is skipped. */
  headerLine: option(COUNT, {
    label: 'Line of the first row',
    help: "the header's line; those above it are skipped",
    usual: 'detected',
  }),
  /** One character, `'tab'`, or `'whitespace'` for runs of spaces and tabs. */
  delimiter: option(
    rule<string>(
      'one ASCII character, "tab" or "whitespace"',
      (value) => typeof value === 'string' && /^([\t -!#-~]|tab|whitespace|\\t)$/.test(value),
      { placeholder: 'mark' },
    ),
    { label: 'Delimiter', help: 'one character, tab or whitespace', usual: 'detected' },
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
  /** A file in a zip archive, by its path or its name. */
  entry: option(words('a string', 'name'), {
    label: 'File in the archive',
    help: 'the file to read in a zip archive',
  }),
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
