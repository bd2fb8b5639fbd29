import { UNSEEN } from '../../table/column.js';
import {
  FLAG_BITS,
  GAPS_LAST,
  SUBSET,
  TABLE_BITMAP,
  TABLE_WORD_COUNT,
  type Tree,
} from '../../tree/layout.js';
import { branchOf } from '../route.js';

function subsetSide(tree: Tree, node: number, code: number): number {
  const table = tree.numbers[node << 1] | 0;
  const bit = code - UNSEEN;
  if (bit >> 5 >= tree.tables[table + TABLE_WORD_COUNT]) return branchOf(tree, node, code, false);
  return (tree.tables[table + TABLE_BITMAP + (bit >> 5)] >> bit) & 1;
}

const step = (tree: Tree, cells: Float64Array, row: number, node: number): number => {
  const test = tree.links[(node << 2) + 2];
  const value = cells[(row + (test >> FLAG_BITS)) | 0];
  const side =
    test & SUBSET
      ? subsetSide(tree, node, value | 0)
      : +(value > tree.numbers[node << 1]) | (+Number.isNaN(value) & test & GAPS_LAST);
  return (tree.links[(node << 2) + 3] + side) | 0;
};

/** Many rows through one tree, or one row through many trees, three walks at a time, for when staging does not pay. */
export function walkInPlace(
  trees: readonly Tree[],
  cells: Float64Array,
  rows: Int32Array,
  stride: number,
  leaves: Int32Array | Float64Array,
): void {
  const last = Math.max(trees.length, rows.length) - 1;
  const byTree = +(trees.length > 1);
  const byRow = 1 - byTree;
  for (let i = 0; i <= last; i += 3) {
    const j = Math.min(i + 1, last);
    const k = Math.min(i + 2, last);
    const treeA = trees[i * byTree];
    const treeB = trees[j * byTree];
    const treeC = trees[k * byTree];
    const rowA = rows[i * byRow] * stride;
    const rowB = rows[j * byRow] * stride;
    const rowC = rows[k * byRow] * stride;
    let a = 0;
    let b = 0;
    let c = 0;
    // A step raises a node's number unless it is a leaf, so an unchanged sum means three leaves.
    for (let before = -1; before !== a + b + c; ) {
      before = a + b + c;
      a = step(treeA, cells, rowA, a);
      b = step(treeB, cells, rowB, b);
      c = step(treeC, cells, rowC, c);
    }
    leaves[i] = a;
    leaves[j] = b;
    leaves[k] = c;
  }
}
