/** The `validation` option holds either a share of the training rows or a table of its own. */
import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import type { Data } from '../table/data.js';
import { type Rule, share } from './rules.js';

type Validation = { readonly fraction: number } | Data;

interface Pruning {
  readonly prune?: boolean | string;
  readonly validation?: Validation;
}

const SHARE = share();
const isShare = (value: unknown): value is { fraction: number } => SHARE.accepts(value) && value.fraction < 1;
const isData = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && typeof Object(value).fraction !== 'number';

/** Data is not copied, and its shape is checked when it is read. */
export const VALIDATION = {
  expected: 'data, or a share below 1 such as { fraction: 0.3 }',
  accepts: (value: unknown) => isShare(value) || isData(value),
  copy: (value: Validation) => (isShare(value) ? { ...value } : value),
  text: SHARE.text,
} as Rule<Validation>;

export const validationShare = ({ validation }: Pruning): number | undefined =>
  isShare(validation) ? validation.fraction : undefined;

export const validationData = ({ validation }: Pruning): Data | undefined =>
  isShare(validation) ? undefined : validation;

const USE_A_SHARE = phrase`hold out some of the training rows with ${setting('validation', { fraction: 0.3 })}`;

export function checkHasValidation({ prune, validation }: Pruning): void {
  if (typeof prune !== 'string' || validation !== undefined) return;
  throw new CopseError('BAD_OPTION', phrase`${setting('prune', prune)} needs rows to judge the splits on.`, {
    option: 'validation',
    cures: [USE_A_SHARE, phrase`give other data as ${setting('validation')}`],
  });
}

/** Every fold would be pruned on the same rows, which may be among those that it is then tested on. */
export function checkFoldsCanValidate(options: Pruning): void {
  if (!validationData(options)) return;
  const says = phrase`Each fold is pruned on rows of its own, so ${setting('validation')} cannot be data here.`;
  throw new CopseError('BAD_OPTION', says, { cures: [USE_A_SHARE] });
}
