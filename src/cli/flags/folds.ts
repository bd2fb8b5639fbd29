import { type Command, Option } from 'commander';
import type { Judging } from '../../evaluate/folds/study.js';
import { number } from './values.js';

export function addFoldFlags(command: Command, foldsHelp: string): Command {
  const options = [
    new Option('--folds <n>', foldsHelp).argParser((text) => (text === 'out-of-bag' ? text : number(text))),
    new Option('--group-by <column>', 'hold out the rows that share a value here together'),
    new Option('--order-by <column>', 'predict each period from earlier rows only'),
    new Option('--in-order', 'the same, for rows that stand in order of time'),
  ];
  for (const option of options) command.addOption(option.helpGroup('Folds:'));
  return command;
}

/** `--seed` is the learner's, which the folds use too. */
export function foldOptions<Flags extends Judging>({ folds, groupBy, orderBy, inOrder }: Flags) {
  return { folds: folds as Flags['folds'], groupBy, orderBy, inOrder };
}
