/**
 * Finds leaves in any tree, for the rows that reach exactly one. Each node sorts its rows by a key, such as their
 * category, and asks for the branch of each key once.
 */
import { countBelow } from '../../core/search.js';
import { UNSEEN } from '../../table/column.js';
import {
  BINNED,
  featureOf,
  firstChildOf,
  isLeaf,
  MULTIWAY,
  numberOf,
  SUBSET,
  TABLE_CUTS,
  type Tree,
  tableOf,
  testOf,
} from '../../tree/layout.js';
import { MOST_BLOCK_ROWS } from '../blocks.js';
import { branchOf } from '../route.js';

/** The row is spread, or has no branch: it needs the walker. */
export const NO_LEAF = -1;
const END = -1;
/** Rows with higher keys are left to the walker. */
const MOST_KEYS = 1 << 14;
const FEW_CUTS = 8;

/** The rows at a node are a linked list, so that sorting them takes one pass and no counting. */
const lists = {
  nextRow: new Int32Array(MOST_BLOCK_ROWS),
  /** By key, the row that was listed last; END between uses. */
  heads: new Int32Array(MOST_KEYS + 1).fill(END),
  listedKeys: new Int32Array(MOST_KEYS + 2),
  /** Pairs of a node and its first row. */
  pending: new Int32Array(2 * MOST_BLOCK_ROWS),
  leaves: new Int32Array(MOST_BLOCK_ROWS),
} as const;

/** Puts a row on its key's list, and returns the count of keys. */
function enlist(row: number, key: number, keyCount: number): number {
  const { nextRow, heads, listedKeys } = lists;
  const head = heads[key];
  nextRow[row] = head;
  heads[key] = row;
  listedKeys[keyCount] = key;
  return (keyCount + (head >>> 31)) | 0;
}

function listByCategory(first: number, codes: ArrayLike<number>): number {
  const { nextRow } = lists;
  let keyCount = 0;
  for (let row = first, next = 0; row !== END; row = next) {
    next = nextRow[row];
    keyCount = enlist(row, Math.min(MOST_KEYS, (codes[row] - UNSEEN) | 0), keyCount);
  }
  return keyCount;
}

/** A missing value's key is 0. */
function listByCuts(first: number, values: ArrayLike<number>, cuts: readonly number[]): number {
  const { nextRow } = lists;
  let keyCount = 0;
  for (let row = first, next = 0; row !== END; row = next) {
    next = nextRow[row];
    const value = values[row];
    let key = +(value >= -Infinity);
    if (cuts.length > FEW_CUTS) key += countBelow(cuts, 0, cuts.length, value);
    else for (let at = 0; at < cuts.length; at++) key += +(value > cuts[at]);
    keyCount = enlist(row, Math.min(MOST_KEYS, key), keyCount);
  }
  return keyCount;
}

const oneCut = [0.5];

function listByKey(tree: Tree, node: number, first: number, column: ArrayLike<number>): number {
  const test = testOf(tree, node);
  if (test & BINNED)
    return listByCuts(first, column, tree.cuts[tree.tables[tableOf(tree, node) + TABLE_CUTS]]);
  if (test & (SUBSET | MULTIWAY)) return listByCategory(first, column);
  oneCut[0] = numberOf(tree, node);
  return listByCuts(first, column, oneCut);
}

function settle(first: number, leaf: number): void {
  const { nextRow, leaves } = lists;
  for (let row = first; row !== END; row = nextRow[row]) leaves[row] = leaf;
}

/** By row; it lasts until the next call. `weights` are the nodes'. */
export function multiwayLeaves(
  tree: Tree,
  weights: Float64Array,
  rows: Int32Array,
  columns: readonly ArrayLike<number>[],
): Int32Array {
  const { nextRow, heads, listedKeys, pending, leaves } = lists;
  pending[0] = 0;
  pending[1] = END;
  for (let i = 0; i < rows.length; pending[1] = rows[i++]) nextRow[rows[i]] = pending[1];
  for (let size = 2; size > 0; ) {
    const first = pending[--size];
    const node = pending[--size];
    if (isLeaf(tree, node)) {
      settle(first, node);
      continue;
    }
    const column = columns[featureOf(tree, node)];
    for (let at = listByKey(tree, node, first, column) - 1; at >= 0; at--) {
      const key = listedKeys[at];
      const head = heads[key];
      heads[key] = END;
      const branch = key < MOST_KEYS ? branchOf(tree, node, column[head], false) : NO_LEAF;
      const child = firstChildOf(tree, node) + branch;
      if (branch < 0 || weights[child] === 0) settle(head, NO_LEAF);
      else {
        pending[size++] = child;
        pending[size++] = head;
      }
    }
  }
  return leaves;
}
