/** The studio's names for options, and the library's messages in those names. */
import { camelCase } from '../../core/words.js';
import type { ColumnType, LearnerOptions, ReadOptions } from '../../index.js';

export const TYPE_NAMES: Readonly<Record<ColumnType, string>> = {
  numeric: 'Number',
  categorical: 'Category',
  date: 'Date',
};

export const LABELS = {
  header: 'First row',
  delimiter: 'Delimiter',
  decimal: 'Decimal mark',
  dateOrder: 'Date order',
  missing: 'Words for a gap',
  encoding: 'Encoding',
  sheet: 'Sheet',
  format: 'Format',
  types: 'Type',
  ignore: 'Leave out',
  target: 'Column to predict',
  task: 'Kind of answer',
  algorithm: 'Learner',
  trees: 'Trees',
  base: 'Kind of tree',
  sampleRows: 'Rows for each tree',
  featuresPerSplit: 'Features for each split',
  maxDepth: 'Greatest depth',
  minRowsPerLeaf: 'Fewest rows in a leaf',
  criterion: 'Split by',
  equalWidthBins: 'Bins for numbers',
  prune: 'Pruning',
  costComplexity: 'Cost of a leaf',
  classWeights: 'Class weights',
  weightColumn: 'Row weights',
  positive: 'Class of interest',
  seed: 'Seed',
} satisfies Partial<Record<keyof LearnerOptions | keyof ReadOptions, string>>;

export type OptionName = keyof typeof LABELS;

const isOption = (name: string): name is OptionName => Object.hasOwn(LABELS, name);

/** Cures that take another form here than on the command line. */
const CURES: readonly (readonly [RegExp, string])[] = [
  [/--types (?:"(?:[^"\\]|\\.)*"|\S+?=\w+)/, 'another type for the column'],
  [/pass (?=another type)/, 'choose '],
  [/Pass (?=another type)/, 'Choose '],
  [/Name (it|a column) in `features`( or `types`)? to use it/, 'Choose its type under “Table” to use it'],
  [/Pass `task: 'classification'` or `task: 'regression'`/, 'Choose the `task`'],
  [/[Uu]se `task: 'classification'`/, 'Set `task` to “A class”'],
  [/use `task: 'regression'`/, 'set `task` to “A number”'],
  [/Pass --no-header to name .* the names/, 'Say which it is under --header'],
  [/pass --no-header/, 'set --header to “Data”'],
  [/Pass --decimal \. or --decimal , to name the decimal mark/, 'Choose the --decimal'],
  [/ \(or, to predict, the model's schema\)/, ''],
  [/Pass --decimal ,/, 'Set --decimal to “Comma”'],
  [/Pass (--date-order \w+( or )?)+/, 'Choose the --date-order'],
  [/Pass the file's encoding, such as --encoding/, "Give the file's --encoding, such as"],
];

/** Quoted text is matched first, and kept, because it is the user's own. */
const MENTION = /"(?:[^"\\]|\\.)*"|`(\w+)`|--([a-z-]+)/g;

/** A message with fields' labels for its options and flags, and the options that it named. */
export function inStudioWords(message: string): { text: string; options: OptionName[] } {
  const options: OptionName[] = [];
  const cured = CURES.reduce((text, [cure, words]) => text.replace(cure, words), message);
  const text = cured.replace(MENTION, (whole, option?: string, flag?: string) => {
    const name = option ?? camelCase(flag ?? '');
    if (!isOption(name)) return whole;
    options.push(name);
    return `“${LABELS[name]}”`;
  });
  return { text, options };
}
