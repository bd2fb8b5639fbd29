import { CopseError } from '../../core/errors.js';
import type { Message } from '../../core/message.js';
import { phrase, setting } from '../../core/message.js';
import { counted } from '../../core/words.js';
import type { LearnerOptions, Task } from '../../options/types.js';
import { quote } from '../../table/cells.js';
import { listNames, requireColumn } from '../../table/choose-columns.js';
import type { Column } from '../../table/column.js';
import { asTable } from '../../table/from-data.js';
import { countGaps, isGap } from '../../table/gaps.js';
import type { Data, Table } from '../../table/table.js';
import { checkedWeights } from '../../tasks/weights.js';
import { countsRows, identifierReason } from './identifiers.js';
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
  readonly notices: Message[];
  /** Columns that were left out without being asked. Each has a notice too. */
  readonly leftOut: LeftOut[];
}

export interface LeftOut {
  readonly name: string;
  readonly reason: string;
}

export const EMPTY_REASON = 'it is empty';

/** A short run of 1, 2, 3 is as likely a real feature as a row counter. */
const FEWEST_COUNTED_ROWS = 10;

export function untargetedNotice(rowCount: number, target: string): string {
  return `Left out ${counted(rowCount, 'row')} with no value for the target ${quote(target)}.`;
}

export function frameProblem(data: Data, options: LearnerOptions): Problem {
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
  const rowWeights = weights && readWeights(weights, target);

  const candidates = candidateFeatures(table, options, targetColumn, weights);
  const leftOut: LeftOut[] = [];
  const features = options.features
    ? candidates
    : dropUseless(candidates, options, rowCount, leftOut, notices);
  if (features.length === 0) {
    const reasons = leftOut.map(({ name, reason }) => ` ${quote(name)} was left out, as ${reason}.`).join('');
    const cures = reasons
      ? [
          phrase`name a column in ${setting('features')} to use it anyway`,
          phrase`set its ${setting('types')}`,
        ]
      : [];
    throw new CopseError('BAD_DATA', `No column is left to predict ${targetName} from.${reasons}`, { cures });
  }
  return { rowCount, task, features, target, rowWeights, notices, leftOut };
}

const namesOf = ({ columns, skipped }: Table): string[] => [...columns.map(({ name }) => name), ...skipped];

/** The column that an option names, or an error that suggests one. */
export function columnNamed(table: Table, name: string, option: string, names = namesOf(table)): Column {
  const column = table.contents[requireColumn(names, name, option)];
  if (column) return column;
  throw new CopseError(
    'MISSING_COLUMN',
    phrase`${setting(option)} names ${quote(name)}, which was left unread.`,
    { column: name },
  );
}

function candidateFeatures(
  table: Table,
  { features, ignore = [] }: LearnerOptions,
  target: Column,
  weights: Column | null,
): Column[] {
  const names = namesOf(table);
  const ignored = new Set(ignore.map((name) => names[requireColumn(names, name, 'ignore')]));
  const chosen = features
    ? [...new Set(features.map((name) => columnNamed(table, name, 'features', names)))]
    : table.contents.filter((column) => column !== target && column !== weights);
  if (chosen.includes(target)) {
    throw new CopseError(
      'BAD_OPTION',
      phrase`${setting('features')} names the target, ${quote(target.name)}.`,
      { column: target.name, cures: ['leave it out'] },
    );
  }
  return chosen.filter(({ name }) => !ignored.has(name));
}

/** Drops identifiers and empty columns, unless the user declared them. */
function dropUseless(
  columns: Column[],
  { algorithm }: LearnerOptions,
  rowCount: number,
  leftOut: LeftOut[],
  notices: Message[],
): Column[] {
  const empty: string[] = [];
  const kept = columns.filter((column) => {
    // A C4.5 tree is Weka's J48, which takes every attribute that an ARFF file declares.
    if (column.declared === 'user' || (column.declared && algorithm === 'c45')) return true;
    const { name } = column;
    if (!column.declared && isEmpty(column, rowCount)) {
      leftOut.push({ name, reason: EMPTY_REASON });
      empty.push(name);
      return false;
    }
    const reason = identifierReason(column);
    if (reason) {
      leftOut.push({ name, reason });
      notices.push({
        says: `Left out ${quote(name)}: ${reason}.`,
        cures: [
          phrase`use it with ${setting('types', { [name]: column.type })}`,
          phrase`name it in ${setting('features')}`,
        ],
        details: { column: name },
      });
    } else if (column.type === 'numeric' && rowCount >= FEWEST_COUNTED_ROWS && countsRows(column)) {
      notices.push({
        says: `${quote(name)} counts the rows.`,
        cures: [phrase`if it is only an identifier, use ${setting('ignore', [name])}`],
        details: { column: name },
      });
    }
    return !reason;
  });
  if (empty.length > 0) notices.push(`Left out ${listNames(empty)}: empty in every row.`);
  return kept;
}

function isEmpty(column: Column, rowCount: number): boolean {
  for (let row = 0; row < rowCount; row++) if (!isGap(column, row)) return false;
  return true;
}

function readWeights(column: Column, target: Column): Float64Array {
  const { name } = column;
  if (column.type === 'numeric') return checkedWeights(name, column.values, (row) => !isGap(target, row));
  throw new CopseError('BAD_DATA', `The weight column ${quote(name)} must hold numbers.`, {
    column: name,
    option: 'weightColumn',
  });
}
