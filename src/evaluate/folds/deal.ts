/** Deals rows into folds: at random and stratified, by group, or in order. */
import { sharedArray } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { Random } from '../../core/random.js';
import { STREAMS, stratifiedOrder } from '../../core/sample.js';
import { counted, quote } from '../../core/words.js';
import type { Copies } from '../../grow/recipe.js';
import type { CategoricalColumn, Column } from '../../table/column.js';
import { groupsIn, groupsOfCopies, inTimeOrder } from './layouts.js';

/** The fold of a row that has no target or no weight. */
const UNUSED = -2;
/** The fold of a row that is learned from but never held out, as the earliest of ordered rows are. */
export const NEVER_HELD_OUT = -1;

export interface Folds {
  readonly count: number;
  readonly foldOfRow: Int32Array;
  /** A fold's model learns from the earlier folds only. */
  readonly isOrdered: boolean;
}

export interface Deal {
  readonly rowCount: number;
  /** The rows to deal, ascending. */
  readonly rows: Int32Array;
  /** Null in regression. */
  readonly classes: CategoricalColumn | null;
  /** The number of folds that the user asked for. */
  readonly wanted: number | undefined;
  readonly defaultCount: number;
  readonly seed: number;
}

const randomOf = ({ seed }: Deal): Random => new Random(seed, STREAMS.folds);

export function heldOutRows({ foldOfRow }: Folds, fold: number): Int32Array {
  return rowsBetween(foldOfRow, fold, fold + 1, UNUSED);
}

export function trainingRows({ foldOfRow, isOrdered, count }: Folds, fold: number): Int32Array {
  return rowsBetween(foldOfRow, NEVER_HELD_OUT, isOrdered ? fold : count, fold);
}

function rowsBetween(foldOfRow: Int32Array, first: number, end: number, except: number): Int32Array {
  const rows = new Int32Array(foldOfRow.length);
  let count = 0;
  for (let row = 0; row < foldOfRow.length; row++) {
    const fold = foldOfRow[row];
    if (fold >= first && fold < end && fold !== except) rows[count++] = row;
  }
  return rows.slice(0, count);
}

function emptyFolds({ rowCount, wanted, defaultCount }: Deal, most: number, units: string): Folds {
  const count = wanted ?? Math.max(2, Math.min(defaultCount, most));
  if (count > most) {
    const says = `${units} cannot fill ${count} folds.`;
    if (most < 2) throw new CopseError('BAD_DATA', says);
    throw new CopseError('BAD_OPTION', says, {
      option: 'folds',
      cures: [phrase`set ${setting('folds')} to ${most} or less`],
    });
  }
  return { count, foldOfRow: sharedArray(Int32Array, rowCount).fill(UNUSED), isOrdered: false };
}

/** Every row is learned from, in a single fit that is judged out of bag. */
export function noFolds({ rowCount, rows }: Deal): Folds {
  const foldOfRow = sharedArray(Int32Array, rowCount).fill(UNUSED);
  for (const row of rows) foldOfRow[row] = NEVER_HELD_OUT;
  return { count: 1, foldOfRow, isOrdered: false };
}

/** The folds' sizes, and their counts of each class, differ by one row at most. */
export function randomFolds(deal: Deal): Folds {
  const { rows, classes } = deal;
  const folds = emptyFolds(deal, rows.length, `${counted(rows.length, 'row')} with a target`);
  const order = stratifiedOrder(rows, classes?.codes ?? null, randomOf(deal));
  for (let i = 0; i < order.length; i++) folds.foldOfRow[order[i]] = i % folds.count;
  return folds;
}

export function groupedFolds(deal: Deal, column: Column): Folds {
  const groups = groupsIn(column, deal.rows, randomOf(deal));
  const units = `${counted(groups.length, 'group')} in ${quote(column.name)}`;
  return dealGroups(deal, groups, emptyFolds(deal, groups.length, units));
}

/** A fold for each row becomes a fold for each distinct row. */
export function foldsOfCopies(deal: Deal, copies: Copies): Folds {
  const groups = groupsOfCopies(copies, deal.rows, randomOf(deal));
  const wanted = deal.wanted === deal.rows.length ? Math.max(2, groups.length) : deal.wanted;
  const folds = emptyFolds({ ...deal, wanted }, groups.length, counted(groups.length, 'distinct row'));
  return dealGroups(deal, groups, folds);
}

/** Keeps each group in one fold. The largest go first, each to the fold that most lacks its classes. */
function dealGroups({ rows, classes }: Deal, groups: number[][], folds: Folds): Folds {
  const classOf = (row: number): number => classes?.codes[row] ?? 0;
  const totals = new Float64Array(classes?.categories.length ?? 1);
  for (const row of rows) totals[classOf(row)]++;
  const states = Array.from({ length: folds.count }, () => ({ size: 0, shares: totals.map(() => 0) }));
  for (const group of groups.toSorted((a, b) => b.length - a.length)) {
    const crowding = states.map(({ shares }) => group.reduce((sum, row) => sum + shares[classOf(row)], 0));
    let best = 0;
    for (let fold = 1; fold < folds.count; fold++) {
      if ((crowding[fold] - crowding[best] || states[fold].size - states[best].size) < 0) best = fold;
    }
    states[best].size += group.length;
    for (const row of group) {
      folds.foldOfRow[row] = best;
      states[best].shares[classOf(row)] += 1 / totals[classOf(row)];
    }
  }
  return folds;
}

/**
 * Cuts the rows, sorted by `column` or else as they stand, into one period more than there are folds.
 * Rows of the same time stay together.
 */
export function orderedFolds(deal: Deal, column: Column | null): Folds {
  const { rows } = deal;
  const { order, starts } = inTimeOrder(column, rows, [
    phrase`if the rows are sorted already, use ${setting('inOrder', true)}`,
  ]);
  const units = column
    ? `${counted(starts.length + 1, 'time')} in ${quote(column.name)}`
    : counted(rows.length, 'row');
  const folds = emptyFolds(deal, starts.length, units);
  for (let i = 0, next = 0, fold = NEVER_HELD_OUT; i < order.length; i++) {
    if (i === starts[next]) {
      const foldsLeft = folds.count - 1 - fold;
      const isDue = i * (folds.count + 1) >= (fold + 2) * rows.length;
      if (foldsLeft > 0 && (isDue || starts.length - next === foldsLeft)) fold++;
      next++;
    }
    folds.foldOfRow[order[i]] = fold;
  }
  return { ...folds, isOrdered: true };
}
