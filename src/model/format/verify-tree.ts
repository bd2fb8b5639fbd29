/** What exports and explanations take for granted in a tree, beyond what `buildTrees` needs for prediction. */
import {
  childCountOf,
  GAPS_SPREAD,
  isLeaf,
  isTwoWay,
  MULTIWAY,
  SUBSET,
  TABLE_ENTRIES,
  TABLE_ENTRY_COUNT,
  type Tree,
  type TreeShape,
  tableOf,
  testOf,
} from '../../tree/layout.js';
import { weighNodes } from '../../tree/totals.js';
import { verify } from './validate.js';

function hasAscendingEntries({ tables }: Tree, table: number): boolean {
  const first = table + TABLE_ENTRIES;
  for (let at = first + 1; at < first + tables[table + TABLE_ENTRY_COUNT]; at++) {
    if (tables[at] >> 1 <= tables[at - 1] >> 1) return false;
  }
  return true;
}

export function verifyTree(tree: Tree, { classCount }: TreeShape): void {
  const { weights } = weighNodes(tree);
  // Only ID3 and C4.5, which do not regress, spread rows or leave a leaf empty.
  verify(classCount > 0 || (tree.flags & (GAPS_SPREAD | MULTIWAY)) === 0);
  const mayHaveEmptyLeaves = classCount > 0 && !isTwoWay(tree);
  verify(weights[0] > 0 && Number.isFinite(weights[0]));
  for (let node = 0; node < tree.nodeCount; node++) {
    verify(weights[node] > 0 || (mayHaveEmptyLeaves && isLeaf(tree, node)));
    if (testOf(tree, node) & (SUBSET | MULTIWAY)) {
      verify(childCountOf(tree, node) > 0 && hasAscendingEntries(tree, tableOf(tree, node)));
    }
  }
  verify(tree.cuts.every((cuts) => cuts.every(Number.isFinite)));
}
