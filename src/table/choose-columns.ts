import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { closest } from '../core/suggest.js';
import { listNames, quote } from '../core/words.js';
import { findColumn } from './cells.js';
import type { Column, ColumnType } from './column.js';
import type { ColumnPlan } from './infer/column-plan.js';
import { checkLimit, LIMITS } from './limits.js';
import type { Table } from './table.js';

/** Which columns to read, and as what. A learner's options can be passed as they are. */
export interface ColumnChoice {
  /** Overrides the inferred types, such as `{ zip: 'categorical' }`. */
  readonly types?: Readonly<Record<string, ColumnType>>;
  /** Read only these, with `target` and `weightColumn`. */
  readonly features?: readonly string[];
  /** Leave these unread, so that nothing in them is an error. */
  readonly ignore?: readonly string[];
  readonly target?: string;
  readonly weightColumn?: string;
}

const TYPES: readonly unknown[] = ['numeric', 'categorical', 'date'];

export function requireColumn(
  names: readonly string[],
  wanted: string,
  option: string,
  noun = 'column',
): number {
  const index = findColumn(names, String(wanted));
  if (index >= 0) return index;
  const near = closest(String(wanted), names);
  const cure = near === undefined ? `The ${noun}s are ${listNames(names)}.` : `Did you mean ${quote(near)}?`;
  const says = phrase`${setting(option)} names ${quote(wanted)}, but no ${noun} has that name. ${cure}`;
  throw new CopseError('MISSING_COLUMN', says, { column: wanted });
}

/** A plan for each column, or undefined where it is not to be read. */
export function chooseColumns(names: readonly string[], choice: ColumnChoice): (ColumnPlan | undefined)[] {
  checkLimit(names.length, LIMITS.columns, 'columns');
  const plans = names.map((name): ColumnPlan => ({ name }));
  for (const [name, type] of Object.entries(choice.types ?? {})) {
    if (!TYPES.includes(type)) {
      throw new CopseError(
        'BAD_OPTION',
        `The type of ${quote(name)} must be numeric, categorical or date, not ${quote(type)}.`,
        { option: 'types', column: name },
      );
    }
    const index = requireColumn(names, name, 'types');
    plans[index] = { name: names[index], type, declared: 'user' };
  }
  // Names that match nothing are for the learner to report, with its suggestions.
  const positions = (wanted: readonly (string | undefined)[] = []): Set<number> =>
    new Set(wanted.map((name) => (name === undefined ? -1 : findColumn(names, name))));
  const needed = positions([choice.target, choice.weightColumn, ...(choice.features ?? [])]);
  const ignored = positions(choice.ignore);
  return plans.map((plan, index) =>
    needed.has(index) || !(choice.features || ignored.has(index)) ? plan : undefined,
  );
}

export const columnNamesOf = ({ columns, skipped }: Table): string[] => [
  ...columns.map(({ name }) => name),
  ...skipped,
];

/** The column that an option names, or an error that suggests one. */
export function columnNamed(
  table: Table,
  name: string,
  option: string,
  names = columnNamesOf(table),
): Column {
  const column = table.contents[requireColumn(names, name, option)];
  if (column) return column;
  throw new CopseError(
    'MISSING_COLUMN',
    phrase`${setting(option)} names ${quote(name)}, which was left unread.`,
    { column: name },
  );
}
