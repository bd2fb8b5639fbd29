import type { Command } from 'commander';
import { CopseError } from '../../core/errors.js';
import { phrase, setting, worded } from '../../core/message.js';
import { bits, counted, grouped, printable, quote } from '../../core/words.js';
import { type ColumnSummary, summarizeColumn, valuesText } from '../../describe/column-summary.js';
import { gainRows } from '../../describe/gains/gain-text.js';
import { type RankOptions, rankProblem } from '../../describe/gains/rank-features.js';
import { frameProblem } from '../../learn/problem/problem.js';
import { checkOptions } from '../../options/learner.js';
import type { Task } from '../../options/types.js';
import { columnNamed } from '../../table/choose-columns.js';
import type { Table } from '../../table/table.js';
import { addReadFlags, DATA_HELP, type ReadFlags, readData } from '../flags/read.js';
import { list, number } from '../flags/values.js';
import { columns } from '../output/layout.js';
import { bold, print, printJson, printNotices, say } from '../output/terminal.js';

interface Flags extends ReadFlags, Partial<Omit<RankOptions, 'types'>> {
  task?: Task;
  json?: boolean;
}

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
  const facts = table.contents.map(summarizeColumn);
  const { messages, ranking } =
    flags.target === undefined ? { messages: table.messages } : rank(table, flags);
  printNotices(messages);
  const notices = messages.map((message) => worded(message));
  if (flags.json) return printJson({ rowCount: table.rowCount, columns: facts, ...ranking, notices });
  const title = bold(`${counted(table.rowCount, 'row')}, ${counted(facts.length, 'column')}`);
  const gainTitle =
    ranking && `Gain about ${quote(ranking.target)}, whose entropy is ${bits(ranking.entropy)} bits`;
  await print(
    [
      title,
      ...columns([['column', 'type', 'missing', 'distinct', 'values'], ...facts.map(factsRow)], 'llrrl'),
    ],
    ranking && gainTitle
      ? [bold(printable(gainTitle)), ...columns(gainRows(ranking.gains, table.columns))]
      : [],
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
    return { messages: problem.notices };
  }
  return { messages: problem.notices, ranking: { target: name, ...rankProblem(problem, options) } };
}

function factsRow(facts: ColumnSummary): string[] {
  const { name, type, gaps, distinct, identifier } = facts;
  return [name, type, grouped(gaps), grouped(distinct), identifier ? '(an identifier)' : valuesText(facts)];
}
