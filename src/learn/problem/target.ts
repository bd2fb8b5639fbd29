import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { MAX_CLASSES } from '../../grow/recipe.js';
import { treeKindOf } from '../../options/applicability.js';
import { checkOptionsApply } from '../../options/learner.js';
import type { LearnerOptions, Task } from '../../options/types.js';
import { asCategorical } from '../../table/categories.js';
import type { Column, NumericColumn } from '../../table/column.js';

/** Whole numbers with up to this many distinct values may be classes as well as amounts. */
const MOST_NUMBERED_CLASSES = 20;

/** The task, and the target's column in the form that the task needs. */
export function readTarget(column: Column, options: LearnerOptions): { task: Task; target: Column } {
  const task = options.task ?? inferTask(column, options);
  if (!options.task) checkOptionsApply(options, task, column.name);
  return { task, target: task === 'classification' ? asClasses(column) : asAmounts(column) };
}

/** Notices for a target that trains, but is more likely the wrong column or the wrong task. */
export function doubtsAbout(target: Column, rowCount: number): string[] {
  if (target.type !== 'categorical') return [];
  const { length } = target.categories;
  const name = quote(target.name);
  if (length === 1) return [`The target ${name} has only one class, so the model always answers it.`];
  if (length <= MOST_NUMBERED_CLASSES || length <= rowCount / 2) return [];
  return [
    `The target ${name} has ${length} classes in ${rowCount} rows: too few rows to learn most of them.`,
  ];
}

function inferTask(column: Column, options: LearnerOptions): Task {
  if (column.type === 'categorical' || treeKindOf(options) !== 'cart') return 'classification';
  const distinct = new Set<number>();
  let present = 0;
  for (const value of column.values) {
    if (Number.isNaN(value)) continue;
    present++;
    if (distinct.add(value).size > MOST_NUMBERED_CLASSES) return 'regression';
  }
  if (distinct.size <= 2) return 'classification';
  if (column.type === 'date') return 'regression';
  if (present < 2 * distinct.size || ![...distinct].every(Number.isInteger)) return 'regression';
  throw new CopseError(
    'AMBIGUOUS_TASK',
    `The target ${quote(column.name)} has ${distinct.size} different whole numbers, which could be classes or amounts.`,
    {
      column: column.name,
      option: 'task',
      cures: [phrase`use ${setting('task', 'classification')} or ${setting('task', 'regression')}`],
    },
  );
}

function asClasses(column: Column): Column {
  if (column.type !== 'categorical') checkFinite(column);
  const target = asCategorical(column);
  if (target.categories.length <= MAX_CLASSES) return target;
  const cure =
    column.type === 'categorical'
      ? 'check that it is the column you mean to predict'
      : phrase`to predict an amount, use ${setting('task', 'regression')} with CART trees`;
  throw new CopseError(
    'LIMIT',
    `The target ${quote(column.name)} has ${target.categories.length} classes, and the limit is ${MAX_CLASSES}.`,
    { column: column.name, cures: [cure] },
  );
}

function asAmounts(column: Column): Column {
  if (column.type !== 'categorical') return checkFinite(column);
  const row = column.codes.findIndex((code) => code >= 0);
  throw new CopseError(
    'BAD_DATA',
    `Regression needs numbers, but the target ${quote(column.name)} is categorical: row ${row + 1} has ` +
      `${quote(column.categories[column.codes[row]])}.`,
    { column: column.name, row: row + 1, cures: [phrase`use ${setting('task', 'classification')}`] },
  );
}

function checkFinite(column: NumericColumn): NumericColumn {
  const { name, values } = column;
  const row = Math.max(values.indexOf(Infinity), values.indexOf(-Infinity));
  if (row < 0) return column;
  throw new CopseError(
    'BAD_DATA',
    `Column ${quote(name)}, row ${row + 1}: a target cannot be ${values[row]}.`,
    { column: name, row: row + 1, cures: ['fix the cell', 'leave it empty'] },
  );
}
