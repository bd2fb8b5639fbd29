/** One row through many two-way trees. Each takes a step in turn, so that their cache misses overlap. */
import { UNSEEN } from '../../table/column.js';
import {
  FLAG_BITS,
  GAPS_LAST,
  SUBSET,
  TABLE_BITMAP,
  TABLE_OTHERS_RIGHT,
  TABLE_WORD_COUNT,
  type Tree,
} from '../../tree/layout.js';
import { branchOf } from '../route.js';
import { walks } from './partition.js';

function subsetSide(tree: Tree, node: number, code: number): number {
  const { tables } = tree;
  const table = tree.numbers[node << 1] | 0;
  const bit = code - UNSEEN;
  if (tables[table + TABLE_WORD_COUNT] === 0) return branchOf(tree, node, code, false);
  return ((tables[table + TABLE_BITMAP + (bit >> 5)] >> bit) & 1) ^ tables[table + TABLE_OTHERS_RIGHT];
}

/** As a LeafFinder, but by tree, of which there are at most MOST_BLOCK_ROWS. Feature f is `cells[f + 1]`, after a NaN. */
export function leavesOfRow(trees: readonly Tree[], cells: Float64Array): Int32Array {
  const { order: walking, leaves: nodes } = walks;
  let count = trees.length;
  for (let index = 0; index < count; index++) {
    walking[index] = index;
    nodes[index] = 0;
  }
  for (let kept = 0; count > 0; count = kept, kept = 0) {
    for (let i = 0; i < count; i++) {
      const index = walking[i];
      const node = nodes[index];
      const tree = trees[index];
      const test = tree.links[(node << 2) + 2];
      const value = cells[test >> FLAG_BITS];
      const threshold = tree.numbers[node << 1];
      const side =
        test & SUBSET
          ? subsetSide(tree, node, value | 0)
          : +(value > threshold) | (test & GAPS_LAST & ~+(value <= threshold));
      nodes[index] = tree.links[(node << 2) + 3] + side;
      walking[kept] = index;
      kept = (kept + ((0 - test) >>> 31)) | 0;
    }
  }
  return nodes;
}
