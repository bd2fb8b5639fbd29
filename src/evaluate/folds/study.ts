/** From the user's data and options to a table that is encoded once and dealt into folds. */
import { sharedCopy } from '../../core/arrays.js';
import { quote } from '../../core/words.js';
import { encodeTable } from '../../encode/encode.js';
import { frameProblem, type Problem } from '../../learn/problem/problem.js';
import { rowsToLearnFrom } from '../../learn/training-set.js';
import type { Judging } from '../../options/folds.js';
import { DEFAULT_SEED } from '../../options/learner-options.js';
import type { LearnerOptions } from '../../options/types.js';
import { checkFoldsCanValidate } from '../../options/validation.js';
import type { Plan } from '../../parallel/plan.js';
import { findColumn } from '../../table/cells.js';
import type { ColumnChoice } from '../../table/choose-columns.js';
import { columnNamed } from '../../table/choose-columns.js';
import type { Column } from '../../table/column.js';
import { asTable } from '../../table/from-data.js';
import type { Data } from '../../table/table.js';
import {
  type Deal,
  type Folds,
  foldsOfCopies,
  groupedFolds,
  noFolds,
  orderedFolds,
  randomFolds,
} from './deal.js';
import type { Study } from './fit-fold.js';

/** The columns to read: the learner's, and the one that lays out the folds. */
export function columnsFor<Choice extends ColumnChoice>(
  options: Choice,
  { groupBy, orderBy }: Judging,
): Choice {
  const name = groupBy ?? orderBy;
  if (name === undefined) return options;
  const { features, ignore } = options;
  return {
    ...options,
    features: features && [...features, name],
    ignore: ignore?.filter((ignored) => findColumn([ignored], name) < 0),
  };
}

interface Framed {
  readonly problem: Problem;
  readonly folds: Folds;
  /** The learner, with the groups' column left out. */
  readonly options: LearnerOptions;
}

export function frameStudy(
  data: Data,
  given: LearnerOptions,
  judging: Judging,
  defaultCount: number,
): Framed {
  const { groupBy, orderBy, inOrder, folds: wanted, seed = given.seed ?? DEFAULT_SEED } = judging;
  checkFoldsCanValidate(given);
  const table = asTable(data, columnsFor(given, judging));
  const groups = groupBy === undefined ? null : columnNamed(table, groupBy, 'groupBy');
  const times = orderBy === undefined ? null : columnNamed(table, orderBy, 'orderBy');
  // A held-out row's group is always new to the model, so splits on the groups could only mislead.
  const hidesGroups = groups && !given.features && findColumn(given.ignore ?? [], groups.name) < 0;
  const options = hidesGroups ? { ...given, ignore: [...(given.ignore ?? []), groups.name] } : given;
  const problem = frameProblem(table, options);
  if (hidesGroups)
    problem.notices.push({
      says: `Left out ${quote(groups.name)}: it names the groups.`,
      details: { column: groups.name },
    });

  const deal: Deal = {
    rowCount: problem.rowCount,
    rows: rowsToLearnFrom(problem, problem.rowWeights),
    classes: problem.target.type === 'categorical' ? problem.target : null,
    wanted: wanted === 'out-of-bag' ? undefined : wanted,
    defaultCount,
    seed,
  };
  if (wanted === 'out-of-bag') return { problem, options, folds: noFolds(deal) };
  if (groups) return { problem, options, folds: groupedFolds(deal, groups) };
  if (times || inOrder) return { problem, options, folds: orderedFolds(deal, times) };
  return {
    problem,
    options,
    folds: problem.copies ? foldsOfCopies(deal, problem.copies) : randomFolds(deal),
  };
}

function withCells(
  column: Column,
  change: <Cells extends Int32Array | Float32Array | Float64Array>(cells: Cells) => Cells,
): Column {
  if (column.type === 'categorical') return { ...column, codes: change(column.codes) };
  return { ...column, values: change(column.values), origin: undefined };
}

/** A study is sent to a worker with each small fit, so its large parts are in shared memory. */
export function* encodeStudy({ problem, folds }: Framed): Plan<Study> {
  const { features, target, rowCount, rowWeights, copies } = problem;
  return {
    table: yield* encodeTable(features, rowCount),
    folds,
    problem: {
      ...problem,
      features: features.map((column) => withCells(column, (cells) => cells.slice(0, 0) as typeof cells)),
      target: withCells(target, sharedCopy),
      rowWeights: rowWeights && sharedCopy(rowWeights),
      copies: copies && { ...copies, originals: sharedCopy(copies.originals) },
    },
  };
}
