import { CopseError } from '../../core/errors.js';
import type { Message } from '../../core/message.js';
import { phrase, setting } from '../../core/message.js';
import { counted, quote } from '../../core/words.js';
import type { Copies } from '../../grow/recipe.js';
import { checkHasTarget } from '../../options/learner.js';
import type { LearnerOptions, Task } from '../../options/types.js';
import { columnNamed, columnNamesOf, requireColumn } from '../../table/choose-columns.js';
import type { Column } from '../../table/column.js';
import { countGaps, isGap } from '../../table/column.js';
import { asTable } from '../../table/from-data.js';
import type { Data, Table } from '../../table/table.js';
import { checkedWeights } from '../../tasks/weights.js';
import { copiesText } from './copies/copies.js';
import { leakNotices } from './leaks.js';
import { type LeftOut, type Sifted, siftColumns } from './sift.js';
import { doubtsAbout, readTarget } from './target.js';

/** What is to be learned from what. Every row of the data is still here, with or without a target. */
export interface Problem {
  readonly rowCount: number;
  readonly task: Task;
  readonly features: readonly Column[];
  /** Categorical for classification, its categories being the classes; finite numbers for regression. */
  readonly target: Column;
  /** From `weightColumn` alone: finite, and 0 or more. */
  readonly rowWeights: Float64Array | null;
  /** Null unless rows repeat, in features and target, far more than chance allows. */
  readonly copies: Copies | null;
  readonly notices: Message[];
  /** Columns that were left out without being asked. Each has a notice too. */
  readonly leftOut: LeftOut[];
}

export function untargetedNotice(rowCount: number, target: string): string {
  return `Left out ${counted(rowCount, 'row')} with no value for the target ${quote(target)}.`;
}

const copiesNotice = (copies: Copies): string =>
  `${copiesText(copies)}. Random draws and folds keep a row with its copies, so that they do not flatter the scores.`;

export function frameProblem(data: Data, options: LearnerOptions): Problem {
  checkHasTarget(options);
  const table = asTable(data, options);
  const { rowCount } = table;
  if (rowCount === 0) throw new CopseError('BAD_DATA', 'The data has no rows to learn from.');
  const notices = [...table.messages];

  const targetColumn = columnNamed(table, options.target, 'target');
  const gaps = countGaps(targetColumn);
  const targetName = quote(targetColumn.name);
  if (gaps === rowCount)
    throw new CopseError('BAD_DATA', `The target ${targetName} is empty in every row.`, {
      column: targetColumn.name,
    });
  if (gaps > 0) notices.push(untargetedNotice(gaps, targetColumn.name));
  const { task, target } = readTarget(targetColumn, options);
  notices.push(...doubtsAbout(target, rowCount - gaps));

  const weights =
    options.weightColumn === undefined ? null : columnNamed(table, options.weightColumn, 'weightColumn');
  if (weights === targetColumn)
    throw new CopseError('BAD_OPTION', phrase`${setting('weightColumn')} cannot be the target.`);
  const rowWeights = weights && weightsIn(weights, target);

  const { features, leftOut, copies, ...sifted } = chooseFeatures(table, options, target, [
    targetColumn,
    weights,
  ]);
  const problem = { rowCount, task, features, target, rowWeights, copies, leftOut };
  notices.push(...sifted.notices, ...(copies ? [copiesNotice(copies)] : []), ...leakNotices(problem));
  return { ...problem, notices };
}

/** The columns to learn from. Those that are `taken` for something else are not among them, and the target is the first. */
export function chooseFeatures(
  table: Table,
  options: LearnerOptions,
  target: Column | null = null,
  taken: readonly (Column | null)[] = [],
): Sifted {
  // A C4.5 tree is Weka's J48, which takes every attribute that an ARFF file declares.
  const isWanted = ({ declared }: Column): boolean =>
    !!options.features || declared === 'user' || (!!declared && options.algorithm === 'c45');
  const candidates = candidateFeatures(table, options, taken);
  const sifted = siftColumns(candidates, target, table.rowCount, isWanted);
  if (sifted.features.length > 0) return sifted;
  const reasons = sifted.leftOut
    .map(({ name, reason }) => ` ${quote(name)} was left out, as ${reason}.`)
    .join('');
  const cures = reasons
    ? [phrase`name a column in ${setting('features')} to use it anyway`, phrase`set its ${setting('types')}`]
    : [];
  const aim = target ? `predict ${quote(target.name)} from` : 'seek outliers in';
  throw new CopseError('BAD_DATA', `No column is left to ${aim}.${reasons}`, { cures });
}

function candidateFeatures(
  table: Table,
  { features, ignore = [] }: LearnerOptions,
  taken: readonly (Column | null)[],
): Column[] {
  const names = columnNamesOf(table);
  const ignored = new Set(ignore.map((name) => names[requireColumn(names, name, 'ignore')]));
  const chosen = features
    ? [...new Set(features.map((name) => columnNamed(table, name, 'features', names)))]
    : table.contents.filter((column) => !taken.includes(column));
  const [target] = taken;
  if (target && chosen.includes(target)) {
    throw new CopseError(
      'BAD_OPTION',
      phrase`${setting('features')} names the target, ${quote(target.name)}.`,
      { column: target.name, cures: ['leave it out'] },
    );
  }
  return chosen.filter(({ name }) => !ignored.has(name));
}

function weightsIn(column: Column, target: Column): Float64Array {
  const { name } = column;
  if (column.type === 'numeric') return checkedWeights(name, column.values, (row) => !isGap(target, row));
  throw new CopseError('BAD_DATA', `The weight column ${quote(name)} must hold numbers.`, {
    column: name,
    option: 'weightColumn',
  });
}
