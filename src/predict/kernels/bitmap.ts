import { MISSING } from '../../table/column.js';
import {
  GAPS_LAST,
  sideBit,
  TABLE_ENTRIES,
  TABLE_ENTRY_COUNT,
  TABLE_OTHERS_RIGHT,
  type Tree,
  tableOf,
  testOf,
} from '../../tree/layout.js';

/** The words in a bitmap of a feature's codes. */
export const bitmapLength = (categoryCount: number): number => (sideBit(categoryCount) + 31) >> 5;

/** 1 if a subset sends the categories that it does not list to the right. */
export const othersSideOf = (tree: Tree, node: number): number =>
  tree.tables[tableOf(tree, node) + TABLE_OTHERS_RIGHT];

/** In the bitmap at `words[first]`, flips the bit of each code that a subset sends away from the others. */
export function toggleOpposites(tree: Tree, node: number, words: Int32Array, first: number): void {
  const { tables } = tree;
  const others = othersSideOf(tree, node);
  const table = tableOf(tree, node);
  const end = table + TABLE_ENTRIES + tables[table + TABLE_ENTRY_COUNT];
  words[first] ^= ((testOf(tree, node) & GAPS_LAST) ^ others) << sideBit(MISSING);
  for (let at = table + TABLE_ENTRIES; at < end; at++) {
    const entry = tables[at];
    const bit = sideBit(entry >> 1);
    words[first + (bit >> 5)] ^= ((entry & 1) ^ others) << bit;
  }
}
