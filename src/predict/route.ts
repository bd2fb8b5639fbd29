import { countBelow } from '../core/search.js';
import { MISSING, UNSEEN } from '../table/column.js';
import {
  BINNED,
  GAPS_LAST,
  GAPS_SPREAD,
  MULTIWAY,
  numberOf,
  SUBSET,
  TABLE_CUTS,
  TABLE_ENTRIES,
  TABLE_ENTRY_COUNT,
  TABLE_OTHERS_RIGHT,
  TABLE_POOLED,
  type Tree,
  tableOf,
  testOf,
} from '../tree/layout.js';

/** The row goes down every branch, in proportion to the training weight there. */
export const EVERY_BRANCH = -1;
/** The row stops here, and gets this node's own answer. */
export const NO_BRANCH = -2;
/** The tree gives no answer. */
export const ABSTAIN = -3;

const binOf = (cuts: readonly number[], value: number): number =>
  Number.isNaN(value) ? MISSING : countBelow(cuts, 0, cuts.length, value);

/**
 * The definition of routing: which branch of `node` a value takes, counted from 0, or one of the
 * constants above. Numbers have NaN for a gap; categories are codes, MISSING or UNSEEN.
 */
export function branchOf(tree: Tree, node: number, value: number, abstains: boolean): number {
  const test = testOf(tree, node);
  if ((test & (SUBSET | MULTIWAY)) === 0) {
    if (Number.isNaN(value)) return test & GAPS_SPREAD ? EVERY_BRANCH : test & GAPS_LAST;
    return +(value > numberOf(tree, node));
  }
  const { tables } = tree;
  const table = tableOf(tree, node);
  const entryCount = tables[table + TABLE_ENTRY_COUNT];
  const category = test & BINNED ? binOf(tree.cuts[tables[table + TABLE_CUTS]], value) : value | 0;
  if (category === MISSING) {
    if (test & GAPS_SPREAD) return EVERY_BRANCH;
    if (test & SUBSET) return test & GAPS_LAST;
    if (test & GAPS_LAST) return entryCount;
  }
  const entries = table + TABLE_ENTRIES;
  const position = countBelow(tables, entries, entries + entryCount, category << 1);
  if (position < entryCount && tables[entries + position] >> 1 === category) {
    return test & SUBSET ? tables[entries + position] & 1 : position;
  }
  if (abstains && (category === UNSEEN || !tables[table + TABLE_POOLED])) return ABSTAIN;
  if (test & SUBSET) return tables[table + TABLE_OTHERS_RIGHT];
  return test & GAPS_SPREAD ? EVERY_BRANCH : NO_BRANCH;
}
