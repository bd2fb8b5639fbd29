/**
 * Trees, copied into constant arrays (see `blockCells`) in a form that can be walked without a branch.
 * A row goes right if its cell exceeds the node's number, or if the node's bitmap has its cell's code.
 */
import { staggered } from '../../core/arrays.js';
import { UNSEEN } from '../../table/column.js';
import {
  FLAG_BITS,
  GAPS_LAST,
  SUBSET,
  TABLE_BITMAP,
  TABLE_WORD_COUNT,
  type Tree,
} from '../../tree/layout.js';
import { BLOCK_CELLS, currentBlock, MOST_BLOCK_ROWS } from './block.js';

const MOST_NODES = 1 << 20;
const BITMAP_WORDS = 16;
const GAP_CODE = 32 * BITMAP_WORDS - 1;
/** Thresholds share two bitmaps: an empty one at 0, and here one that holds only GAP_CODE. */
const GAPS_RIGHT_BITMAP = BITMAP_WORDS;
const FIRST_FREE_WORD = 2 * BITMAP_WORDS;

export const stage = {
  /** By node, as in Tree. `stagedCells` is the tested cell's place in its row, and 0 in a leaf. */
  stagedNumbers: staggered(Float64Array, MOST_NODES),
  stagedCells: staggered(Int32Array, MOST_NODES),
  stagedChildren: staggered(Int32Array, MOST_NODES),
  stagedBitmaps: staggered(Int32Array, MOST_NODES),
  bitmapWords: staggered(Int32Array, MOST_NODES),
  /** Beside each of `blockCells`: a category's bit, GAP_CODE for NaN, and some other bit for a number. */
  blockCodes: staggered(Uint16Array, BLOCK_CELLS),
  stagedRoots: staggered(Int32Array, MOST_BLOCK_ROWS),
} as const;

stage.bitmapWords[GAPS_RIGHT_BITMAP + BITMAP_WORDS - 1] = 1 << 31;

export function stageCodes(cellCount: number): void {
  const { blockCells } = currentBlock;
  const { blockCodes } = stage;
  for (let at = 0; at < cellCount; at++) {
    const cell = blockCells[at];
    blockCodes[at] = Number.isNaN(cell) ? GAP_CODE : (((cell | 0) - UNSEEN) >>> 0) % GAP_CODE;
  }
}

function stageNodes({ numbers, links, nodeCount }: Tree, root: number): void {
  const { stagedNumbers, stagedCells, stagedChildren } = stage;
  for (let node = 0; node < nodeCount; node++) {
    const at = (root + node) | 0;
    stagedNumbers[at] = numbers[node << 1];
    stagedCells[at] = links[(node << 2) + 2] >> FLAG_BITS;
    stagedChildren[at] = root + links[(node << 2) + 3];
  }
}

/** Returns the next free word, or -1 if there is no room or a subset has more categories than its bitmap. */
function stageBitmaps({ links, tables, nodeCount }: Tree, root: number, firstWord: number): number {
  const { stagedNumbers, stagedBitmaps, bitmapWords } = stage;
  let free = firstWord;
  for (let node = 0; node < nodeCount; node++) {
    const at = (root + node) | 0;
    const test = links[(node << 2) + 2];
    stagedBitmaps[at] = (test & GAPS_LAST) * GAPS_RIGHT_BITMAP;
    if ((test & SUBSET) === 0) continue;
    const table = stagedNumbers[at] | 0;
    const wordCount = tables[table + TABLE_WORD_COUNT];
    if (wordCount >= BITMAP_WORDS || free + wordCount > MOST_NODES) return -1;
    stagedBitmaps[at] = free;
    stagedNumbers[at] = Number.POSITIVE_INFINITY;
    for (let word = 0; word < wordCount; word++) bitmapWords[free++] = tables[table + TABLE_BITMAP + word];
  }
  return free;
}

/** Replaces whatever was staged with `trees`, one after the other. False if they cannot be staged. */
export function stageTrees(trees: readonly Tree[], withBitmaps: boolean): boolean {
  let root = 0;
  let firstWord = FIRST_FREE_WORD;
  if (trees.length > MOST_BLOCK_ROWS) return false;
  for (const [index, tree] of trees.entries()) {
    stage.stagedRoots[index] = root;
    if (root + tree.nodeCount > MOST_NODES) return false;
    stageNodes(tree, root);
    if (withBitmaps) firstWord = stageBitmaps(tree, root, firstWord);
    if (firstWord < 0) return false;
    root += tree.nodeCount;
  }
  return true;
}
