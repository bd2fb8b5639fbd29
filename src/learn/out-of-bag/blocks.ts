/** The rows that were learned from, dealt into blocks, and those of a block that a tree left out. */
import { pick } from '../../core/arrays.js';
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
export function openBlock(
  set: TrainingSet,
  { index, count }: Block,
): { rows: Int32Array; cells: FeatureColumns } {
  const positions = new Int32Array(Math.ceil(set.rows.length / count) + ROWS_PER_WORD);
  let size = 0;
  for (let first = index * ROWS_PER_WORD; first < set.rows.length; first += count * ROWS_PER_WORD) {
    const end = Math.min(first + ROWS_PER_WORD, set.rows.length);
    for (let position = first; position < end; position++) positions[size++] = position;
  }
  const rows = pick(set.rows, positions.subarray(0, size));
  return { rows, cells: { rowCount: size, columns: decodeRows(set.table, rows) } };
}

/** The places in the block of the rows that a tree did not draw, as a view of `into`. */
export function leftOutOf(bag: Bag, { index, count }: Block, into: Int32Array): Int32Array {
  let size = 0;
  for (let word = index, first = 0; word < bag.length; word += count, first += ROWS_PER_WORD) {
    for (let bits = bag[word]; bits !== 0; bits &= (bits - 1) | 0) {
      into[size++] = first + 31 - Math.clz32(bits & (0 - bits));
    }
  }
  return into.subarray(0, size);
}

/** Classes beyond this many share their slots, which bounds the work for a node. */
export const MOST_CLASS_SLOTS = 32;

/** As `nodeTotals` takes it: two classes are one number, as an amount is. */
export const classSlotsOf = ({ classCount }: TrainingSet): number =>
  classCount > 2 ? Math.min(classCount, MOST_CLASS_SLOTS) : 0;

/** A row's class or amount. */
export const truthOf = (set: TrainingSet, row: number): number =>
  set.classCount > 0 ? set.labels[row] : set.targets[row];
