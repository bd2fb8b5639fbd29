/** What exports and explanations take for granted in trees, beyond what `buildTrees` needs for prediction. */
import { ByteReader } from '../../core/bytes.js';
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
import { nodeWeights } from '../../tree/totals.js';
import { verify } from './build-trees.js';

function hasAscendingEntries({ tables }: Tree, table: number): boolean {
  const first = table + TABLE_ENTRIES;
  for (let at = first + 1; at < first + tables[table + TABLE_ENTRY_COUNT]; at++) {
    if (tables[at] >> 1 <= tables[at - 1] >> 1) return false;
  }
  return true;
}

/** A leaf answers as its parent does if it is empty, which only the general walker knows, and no split can be. */
function verifyWeights(tree: Tree): void {
  const reader = new ByteReader(tree.leaves);
  let hasEmptyLeaf = false;
  let total = 0;
  for (let leaf = 0; leaf < tree.leafCount; leaf++) {
    const count = reader.count();
    hasEmptyLeaf ||= count === 0;
    for (let entry = 0; entry < count; entry++) {
      reader.number();
      total += reader.number();
    }
  }
  verify(total > 0 && Number.isFinite(total));
  if (hasEmptyLeaf)
    verify(!isTwoWay(tree) && nodeWeights(tree).every((weight, node) => weight > 0 || isLeaf(tree, node)));
}

function verifyTree(tree: Tree, { classCount }: TreeShape): void {
  // Only ID3 and C4.5, which do not regress, spread rows or have a branch for each category.
  verify(classCount > 0 || (tree.flags & (GAPS_SPREAD | MULTIWAY)) === 0);
  verifyWeights(tree);
  verify(tree.cuts.every((cuts) => cuts.every(Number.isFinite)));
  for (let node = 0; tree.tables.length > 0 && node < tree.nodeCount; node++) {
    if (testOf(tree, node) & (SUBSET | MULTIWAY)) {
      verify(childCountOf(tree, node) > 0 && hasAscendingEntries(tree, tableOf(tree, node)));
    }
  }
}

export function verifyTrees(trees: readonly Tree[], shape: TreeShape): void {
  for (const tree of trees) verifyTree(tree, shape);
  // The trees are of one kind, and one that spreads rows at all does so at its root.
  if (trees.some(({ flags }) => flags & GAPS_SPREAD))
    verify(trees.every((tree) => isLeaf(tree, 0) || testOf(tree, 0) & GAPS_SPREAD));
}
