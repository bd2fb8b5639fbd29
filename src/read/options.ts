import { CopseError } from '../core/errors.js';
import { checkOptionNames } from '../options/names.js';
import type { DecimalMark } from '../table/cells.js';
import type { ColumnChoice } from '../table/choose-columns.js';
import type { Feature } from '../table/column.js';
import type { DateOrder } from '../table/infer/parse-date.js';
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

export interface ReadOptions extends ColumnChoice {
  /** By default, the file's first bytes and its extension decide. */
  readonly format?: Format;
  /** False names the columns `x0`, `x1`, …; true accepts a first row that looks like data. */
  readonly header?: boolean;
  readonly delimiter?: string;
  /** A WHATWG label such as `windows-1252`. A byte-order mark overrides it. */
  readonly encoding?: string;
  /** The spellings of a gap. In text columns they replace the usual ones; a blank is always a gap. */
  readonly missing?: readonly string[];
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
  /** A workbook's sheet, by name or counted from 1. */
  readonly sheet?: string | number;
  /** A model: its columns are read as its training file's were. */
  readonly schema?: Schema;
}

/** The options that are about the file, rather than about which columns to take. */
export const FILE_OPTION_NAMES = [
  'format',
  'header',
  'delimiter',
  'encoding',
  'missing',
  'decimal',
  'dateOrder',
  'sheet',
] as const;

type Rule = readonly [accepts: (value: unknown) => boolean, expected: string];

const oneOf = (values: readonly unknown[]): Rule => [
  (value) => values.includes(value),
  `one of ${values.map((value) => JSON.stringify(value)).join(', ')}`,
];
const isText = (value: unknown): value is string => typeof value === 'string';
const TEXT: Rule = [isText, 'a string'];
const TEXTS: Rule = [(value) => Array.isArray(value) && value.every(isText), 'an array of strings'];

/** Checked by hand, since loading a validator would take longer than reading a small file. */
const RULES: Record<keyof ReadOptions, Rule> = {
  format: oneOf(FORMATS),
  header: oneOf([true, false]),
  delimiter: [
    (value) => isText(value) && /^([\t -!#-~]|tab|\\t)$/.test(value),
    'one ASCII character, or "tab"',
  ],
  encoding: TEXT,
  missing: TEXTS,
  decimal: oneOf(['.', ',']),
  dateOrder: oneOf(DATE_ORDERS),
  sheet: [(value) => isText(value) || Number.isInteger(value), 'a name or a number'],
  schema: [(value) => Array.isArray((value as Schema | null)?.features), 'a model'],
  types: [
    (value) => typeof value === 'object' && !Array.isArray(value),
    "an object such as { zip: 'categorical' }",
  ],
  features: TEXTS,
  ignore: TEXTS,
  target: TEXT,
  weightColumn: TEXT,
};

export function checkReadOptions(options: ReadOptions): void {
  checkOptionNames(options, Object.keys(RULES));
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const [accepts, expected] = RULES[name as keyof ReadOptions];
    if (!accepts(value)) throw new CopseError('BAD_OPTION', `\`${name}\` must be ${expected}.`);
  }
}
