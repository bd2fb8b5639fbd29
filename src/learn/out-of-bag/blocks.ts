import { decodeRows } from '../../encode/decode.js';
import type { TrainingSet } from '../../grow/recipe.js';
import { type Bag, ROWS_PER_WORD } from '../../grow/rows/sample.js';
import type { Forest } from '../../predict/forest.js';
import type { FeatureColumns } from '../../table/column.js';

export interface BaggedForest {
  readonly set: TrainingSet;
  readonly forest: Forest;
  readonly bags: readonly Bag[];
}

/** It has every `count`th word of a bag, so that it is a fair sample even of a sorted table. */
export interface Block {
  readonly index: number;
  readonly count: number;
}

/** They must not depend on the threads, as sums over them are stored. Their count is even, for two threads. */
export function blocksOf(rowCount: number, mostRows: number): Block[] {
  const words = Math.ceil(rowCount / ROWS_PER_WORD);
  const mostWords = Math.max(1, Math.floor(mostRows / ROWS_PER_WORD));
  const count =
    words < 64 && words <= mostWords ? 1 : Math.min(words, 2 * Math.ceil(words / (2 * mostWords)));
  return Array.from({ length: count }, (_, index) => ({ index, count }));
}

/** The block's rows of the table, and their cells. */
export function openBlock(set: TrainingSet, block: Block): { rows: Int32Array; cells: FeatureColumns } {
  const room = new Int32Array(Math.ceil(set.rows.length / block.count) + ROWS_PER_WORD);
  const rows = room.subarray(0, listRows(set.rows, block, room));
  return { rows, cells: { rowCount: rows.length, columns: decodeRows(set.table, rows) } };
}

function listRows(all: Int32Array, { index, count }: Block, into: Int32Array): number {
  let size = 0;
  for (let first = index * ROWS_PER_WORD; first < all.length; first += count * ROWS_PER_WORD) {
    const end = Math.min(first + ROWS_PER_WORD, all.length);
    for (let position = first; position < end; position++) into[size++] = all[position];
  }
  return size;
}

/** The places in the block of the rows that a tree did not draw, as a view of `into`. */
export const leftOutOf = (bag: Bag, block: Block, into: Int32Array): Int32Array =>
  into.subarray(0, listLeftOut(bag, block, into));

function listLeftOut(bag: Bag, { index, count }: Block, into: Int32Array): number {
  let size = 0;
  for (let word = index, first = 0; word < bag.length; word += count, first += ROWS_PER_WORD) {
    for (let bits = bag[word]; bits !== 0; bits &= (bits - 1) | 0) {
      into[size++] = first + 31 - Math.clz32(bits & (0 - bits));
    }
  }
  return size;
}
