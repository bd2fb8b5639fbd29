import type { Command } from 'commander';
import { CopseError } from '../../core/errors.js';
import { phrase, setting, worded } from '../../core/message.js';
import { printable } from '../../core/printable.js';
import { bits, counted, grouped } from '../../core/words.js';
import { valueText } from '../../describe/bounds.js';
import { type RankOptions, rankProblem } from '../../describe/rank-features.js';
import { identifierReason } from '../../learn/problem/identifiers.js';
import { columnNamed, frameProblem } from '../../learn/problem/problem.js';
import { checkOptions } from '../../options/learner.js';
import type { Task } from '../../options/types.js';
import { countByCode } from '../../table/categories.js';
import { quote } from '../../table/cells.js';
import type { CategoricalColumn, Column, ColumnType, Label, NumericColumn } from '../../table/column.js';
import { countGaps } from '../../table/gaps.js';
import type { Table } from '../../table/table.js';
import { addReadFlags, DATA_HELP, type ReadFlags, readData } from '../flags/read.js';
import { list, number } from '../flags/values.js';
import { gainLines } from '../output/gains.js';
import { columns } from '../output/layout.js';
import { bold, print, printJson, printNotices, say } from '../output/terminal.js';

interface Flags extends ReadFlags, Partial<Omit<RankOptions, 'types'>> {
  task?: Task;
  json?: boolean;
}

interface ColumnFacts {
  readonly name: string;
  readonly type: ColumnType;
  readonly gaps: number;
  readonly distinct: number;
  /** Whether `train` would leave the column out unless it is named. */
  readonly identifier: boolean;
  readonly min?: number;
  readonly max?: number;
  readonly commonest?: readonly { readonly value: Label; readonly rows: number }[];
}

const COMMONEST_COUNT = 5;
const EXAMPLES_WIDTH = 40;

export function define(command: Command): void {
  command
    .argument('<data>', DATA_HELP)
    .option('-t, --target <column>', "add each feature's gain about this column's classes")
    .option('--task <task>', 'classification takes a numeric target for classes')
    .option('--features <columns>', 'only these columns: a,b', list)
    .option('--ignore <columns>', 'leave these columns out: a,b', list)
    .option('--weight-column <column>', 'a column of row weights')
    .option('--equal-width-bins <n>', 'cut numeric columns into intervals, not in two', number)
    .option('--json', 'print JSON');
  addReadFlags(command).action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const table = await readData(path, flags, flags);
  for (const name of flags.features ?? []) columnNamed(table, name, 'features');
  const facts = table.contents.map(factsOf);
  const { notices, ranking } = flags.target === undefined ? { notices: table.messages } : rank(table, flags);
  printNotices(notices);
  if (flags.json)
    return printJson({
      rowCount: table.rowCount,
      columns: facts,
      ...ranking,
      notices: notices.map((notice) => worded(notice)),
    });
  const title = bold(`${counted(table.rowCount, 'row')}, ${counted(facts.length, 'column')}`);
  const gainTitle =
    ranking && `Gain about ${quote(ranking.target)}, whose entropy is ${bits(ranking.entropy)} bits`;
  await print(
    [
      title,
      ...columns([['column', 'type', 'missing', 'distinct', 'values'], ...facts.map(factsRow)], 'llrrl'),
    ],
    ranking && gainTitle ? [bold(printable(gainTitle)), ...gainLines(ranking.gains, table.columns)] : [],
  );
}

function rank(table: Table, { target, task, features, ignore, weightColumn, equalWidthBins }: Flags) {
  const { options } = checkOptions({ target, task, features, ignore, weightColumn, equalWidthBins });
  let problem: ReturnType<typeof frameProblem>;
  try {
    problem = frameProblem(table, options);
  } catch (error) {
    // Gain has a meaning only for classes, so that is what a few whole numbers are here.
    if (!(error instanceof CopseError) || error.code !== 'AMBIGUOUS_TASK') throw error;
    problem = frameProblem(table, { ...options, task: 'classification' });
  }
  const { name } = problem.target;
  if (problem.task === 'regression') {
    say('note', {
      says: `Gain is about classes, and ${quote(name)} is an amount.`,
      cures: [phrase`if it is not, pass ${setting('task', 'classification')}`],
    });
    return { notices: problem.notices };
  }
  return { notices: problem.notices, ranking: { target: name, ...rankProblem(problem, options) } };
}

function factsOf(column: Column): ColumnFacts {
  const { name, type, declared } = column;
  const gaps = countGaps(column);
  const identifier = !declared && identifierReason(column) !== undefined;
  const values = column.type === 'categorical' ? categoryFacts(column) : numberFacts(column, gaps);
  return { name, type, gaps, identifier, ...values };
}

function numberFacts({ values }: NumericColumn, gaps: number) {
  // NaN sorts last.
  const sorted = values.toSorted().subarray(0, values.length - gaps);
  let distinct = 0;
  for (let i = 0; i < sorted.length; i++) if (i === 0 || sorted[i] !== sorted[i - 1]) distinct++;
  return { distinct, min: sorted.at(0), max: sorted.at(-1) };
}

function categoryFacts({ codes, categories }: CategoricalColumn) {
  const counts = countByCode(codes, categories.length);
  const present = categories
    .map((value, code) => ({ value, rows: counts[code] }))
    .filter(({ rows }) => rows > 0);
  return {
    distinct: present.length,
    commonest: present.sort((a, b) => b.rows - a.rows).slice(0, COMMONEST_COUNT),
  };
}

function factsRow(facts: ColumnFacts): string[] {
  const { name, type, gaps, distinct, identifier } = facts;
  return [name, type, grouped(gaps), grouped(distinct), identifier ? '(an identifier)' : examples(facts)];
}

function examples({ type, min, max, commonest, distinct }: ColumnFacts): string {
  if (min !== undefined && max !== undefined) return `${valueText(type, min)} to ${valueText(type, max)}`;
  const shown = (commonest ?? []).map(({ value }) => String(value).slice(0, EXAMPLES_WIDTH));
  while (shown.length > 1 && shown.join(', ').length > EXAMPLES_WIDTH) shown.pop();
  return [...shown, ...(shown.length < distinct ? ['…'] : [])].join(', ');
}
