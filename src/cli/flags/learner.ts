import { type Command, Option } from 'commander';
import { simplify } from '../../core/suggest.js';
import { FOREIGN_OPTIONS } from '../../options/foreign-names.js';
import { checkOptions, LEARNER_OPTION_NAMES } from '../../options/learner.js';
import type { LearnerOptions } from '../../options/types.js';
import { withFlagNames } from './names.js';
import { amount, list, number, pairs } from './values.js';

type Parser = (text: string, earlier: never) => unknown;
type Flag = readonly [flags: string, help: string, parse?: Parser];

const featureAmount: Parser = (text) => (text === 'sqrt' || text === 'all' ? text : amount(text));
const classWeights: Parser = (text, earlier) =>
  text === 'balanced' ? text : pairs(number, 'yes=5,no=1, or as balanced')(text, earlier);
const treeKind: Parser = (text) => text.toLowerCase().replace('c4.5', 'c45');

/** `types` is among the read flags. No flag has a default here: the library fills those in. */
const GROUPS: Readonly<Record<string, readonly Flag[]>> = {
  'What to learn:': [
    ['-t, --target <column>', 'the column to predict (required)'],
    ['--task <task>', 'classification or regression (default: inferred)'],
    ['-a, --algorithm <name>', 'forest (default), extra-trees, id3, c45 or cart', treeKind],
    ['--features <columns>', 'use only these columns: a,b', list],
    ['--ignore <columns>', 'leave these columns out: a,b', list],
    ['--positive <class>', 'the class of interest (default: the rarer of two)'],
    ['--weight-column <column>', 'a column of row weights'],
    ['--class-weights <weights>', 'balanced, or yes=5,no=1', classWeights],
    ['--seed <n>', 'the same seed gives the same model', number],
  ],
  'Forests:': [
    ['--trees <n>', 'how many trees (default: 100)', number],
    ['--base <name>', 'the kind of tree: cart (default), id3 or c45', treeKind],
    ['--sample-rows <amount>', 'rows drawn for each tree: 500 or 30%', amount],
    ['--with-replacement', 'a row may be drawn more than once'],
    ['--without-replacement', 'a row is drawn at most once for each tree'],
    ['--features-per-split <amount>', 'drawn at each node: 3, 30%, sqrt or all', featureAmount],
    ['--features-per-tree <amount>', 'drawn once for each tree', featureAmount],
    ['--voting <kind>', 'soft (default) or hard'],
    ['--shrinkage <rows>', "pull each node's answer toward its parent's", number],
    ['--quantiles', 'keep what prediction intervals need'],
    ['--out-of-bag', 'compute out-of-bag scores (default)'],
    ['--no-out-of-bag', 'skip them, and what is tuned on them'],
  ],
  'Trees:': [
    ['--max-depth <n>', 'the root has depth 0', number],
    ['--min-rows-per-leaf <n>', 'the smallest leaf', number],
    ['--min-rows-per-split <n>', 'the smallest node that is split', number],
    ['--min-gain <gain>', 'the least gain worth a split', number],
    ['--criterion <name>', 'CART: gini, entropy; ID3: gain, gain-ratio'],
    ['--equal-width-bins <n>', 'cut numeric columns into equal intervals', number],
    ['--prune', 'prune C4.5 trees (default for a single tree)'],
    ['--no-prune', 'leave C4.5 trees unpruned'],
    ['--prune-confidence <p>', 'C4.5: lower prunes more (default: 0.25)', number],
    ['--cost-complexity <alpha>', 'CART: higher prunes more (default: 0)', number],
  ],
};

export function addLearnerFlags(command: Command): Command {
  for (const [heading, flags] of Object.entries(GROUPS)) {
    for (const [names, help, parse] of flags) {
      const option = new Option(names, help).helpGroup(heading);
      if (parse) option.argParser(parse as (text: string, earlier: unknown) => unknown);
      command.addOption(names === '--without-replacement' ? option.conflicts('withReplacement') : option);
    }
  }
  return command.configureOutput({ outputError: (message, write) => write(withAdvice(message)) });
}

/** Answers another library's name for an option, such as --n-estimators, with ours. */
function withAdvice(message: string): string {
  const [complaint, name = ''] = message.match(/^error: unknown option '--([^'=]+).*/) ?? [];
  const advice = FOREIGN_OPTIONS.get(simplify(name));
  return advice ? `${complaint}. ${withFlagNames(advice)}\n` : message;
}

/** The learner that the flags describe, checked before any data is read. */
export function learnerOptions(flags: object): LearnerOptions {
  const given: Record<string, unknown> = { ...flags };
  if (given.withoutReplacement) given.withReplacement = false;
  return checkOptions(Object.fromEntries(LEARNER_OPTION_NAMES.map((name) => [name, given[name]]))).options;
}

/** Text as the flag of the option `name` would read it, such as `30%` for `sampleRows`. */
export function parseLearnerValue(name: string, text: string): unknown {
  const flag = Object.values(GROUPS)
    .flat()
    .find(([names]) => new Option(names).attributeName() === name);
  if (flag && !flag[0].includes('<') && /^(true|false)$/.test(text)) return text === 'true';
  return flag?.[2] ? flag[2](text, undefined as never) : text;
}
