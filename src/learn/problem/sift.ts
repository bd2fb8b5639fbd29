/** Leaves out the columns that a tree could not use, or could only memorise, and finds the rows that are copies. */
import { type Message, phrase, setting } from '../../core/message.js';
import { listNames, quote } from '../../core/words.js';
import type { Copies } from '../../grow/recipe.js';
import type { Column } from '../../table/column.js';
import { isGap } from '../../table/column.js';
import { Table, takeRows } from '../../table/table.js';
import { findCopies } from './copies/copies.js';
import { firstRows } from './copies/equal-rows.js';
import { ALL_DIFFERENT, countsRows, identifierReason } from './identifiers.js';

export interface LeftOut {
  readonly name: string;
  readonly reason: string;
}

export const EMPTY_REASON = 'it is empty';

/** A short run of 1, 2, 3 is as likely a real feature as a row counter. */
const FEWEST_COUNTED_ROWS = 10;

export interface Sifted {
  readonly features: Column[];
  readonly leftOut: LeftOut[];
  /** Among the rows of `features` and the target. */
  readonly copies: Copies | null;
  /** About the columns. */
  readonly notices: Message[];
}

function isEmpty(column: Column, rowCount: number): boolean {
  for (let row = 0; row < rowCount; row++) if (!isGap(column, row)) return false;
  return true;
}

/**
 * Identifiers and copies hide each other: copies with new identifiers are not equal, and an identifier that was copied
 * with its row is not unique. So identifiers are judged before the copies are sought, and again on the distinct rows.
 */
export function siftColumns(
  columns: readonly Column[],
  target: Column | null,
  rowCount: number,
  isWanted: (column: Column) => boolean,
): Sifted {
  const doubted = columns.filter((column) => !isWanted(column));
  let reasons = doubted.map((column) =>
    !column.declared && isEmpty(column, rowCount) ? EMPTY_REASON : identifierReason(column),
  );
  const keptBy = (given: typeof reasons): Column[] => {
    const dropped = new Set(doubted.filter((_, index) => given[index]));
    return columns.filter((column) => !dropped.has(column));
  };
  let features = keptBy(reasons);
  if (features.length === 0) {
    // A small table with nothing else to learn from is a lookup table, and its words are the keys.
    reasons = reasons.map((reason) => (reason === ALL_DIFFERENT ? undefined : reason));
    features = keptBy(reasons);
  }
  let copies = findCopies(features, target, rowCount);
  if (copies) {
    const distinct = takeRows(new Table(rowCount, doubted), firstRows(copies)).contents;
    const stricter = reasons.map((reason, index) => reason ?? identifierReason(distinct[index]));
    const fewer = keptBy(stricter);
    if (fewer.length > 0 && fewer.length < features.length) {
      reasons = stricter;
      features = fewer;
      copies = findCopies(features, target, rowCount);
    }
  }
  const leftOut = reasons.flatMap((reason, index) => (reason ? { name: doubted[index].name, reason } : []));
  const empty = leftOut.filter(({ reason }) => reason === EMPTY_REASON).map(({ name }) => name);
  const notices = doubted.flatMap((column, index) => noticesAbout(column, reasons[index], rowCount));
  if (empty.length > 0) notices.push(`Left out ${listNames(empty)}: empty in every row.`);
  return { features, leftOut, copies, notices };
}

function noticesAbout(column: Column, reason: string | undefined, rowCount: number): Message[] {
  const { name } = column;
  const details = { column: name };
  if (reason === EMPTY_REASON) return [];
  if (reason) {
    const cures = [
      phrase`use it with ${setting('types', { [name]: column.type })}`,
      phrase`name it in ${setting('features')}`,
    ];
    return [{ says: `Left out ${quote(name)}: ${reason}.`, cures, details }];
  }
  if (column.type !== 'numeric' || rowCount < FEWEST_COUNTED_ROWS || !countsRows(column)) return [];
  const cures = [phrase`if it is only an identifier, use ${setting('ignore', [name])}`];
  return [{ says: `${quote(name)} counts the rows.`, cures, details }];
}
