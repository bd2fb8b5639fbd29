import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { type OptionsOf, option } from './option.js';
import { BOOLEAN, COLUMN, whole } from './rules.js';

export const SEED = { ...whole(), aliases: ['random_state'] };

export const FOLD_OPTIONS = {
  /** How many; 10 by default. */
  folds: option(whole(2), {
    label: 'Folds',
    help: 'how many',
    usual: '10',
    aliases: ['cv', 'k', 'n_splits'],
  }),
  /** Deals the rows; the learner's seed by default. */
  seed: SEED,
  /** A column, such as a patient's number, whose rows are held out together. It is no feature unless `features` names it. */
  groupBy: option(COLUMN, {
    label: 'Group by',
    help: 'hold out the rows that share a value here together',
    aliases: ['groups'],
  }),
  /** A column of dates or numbers: each fold is predicted from earlier rows only. */
  orderBy: option(COLUMN, { label: 'Order by', help: 'predict each period from earlier rows only' }),
  /** As `orderBy`, for rows that already stand in order of time. */
  inOrder: option(BOOLEAN, {
    label: 'In order',
    help: 'the rows stand in order of time: predict from earlier ones',
  }),
};

export const FOLD_ADVICE = { stratify: 'leave it out, as the folds are always stratified by class' };

export interface FoldOptions extends OptionsOf<typeof FOLD_OPTIONS> {}
export type Judging = Omit<FoldOptions, 'folds'> & { folds?: number | 'out-of-bag' };

export function checkOneLayout({ folds, groupBy, orderBy, inOrder }: Judging): void {
  const [first, second] = [
    groupBy !== undefined && setting('groupBy'),
    orderBy !== undefined && setting('orderBy'),
    inOrder && setting('inOrder'),
    folds === 'out-of-bag' && setting('folds', folds),
  ].filter((layout) => !!layout);
  if (second) throw new CopseError('BAD_OPTION', phrase`Give only one of ${first} and ${second}.`);
}
