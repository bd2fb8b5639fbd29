/** Where the kernels for many rows keep a block and a tree, in arrays that V8 knows to be constant. */
import { staggered } from '../../core/arrays.js';
import { STANDING_ROWS, scratch } from '../../core/scratch.js';
import type { FeatureColumns } from '../../table/column.js';
import { MOST_BLOCK_CELLS, MOST_BLOCK_ROWS } from '../blocks.js';
import type { Forest } from '../forest.js';

const CELLS_PER_ROOM = MOST_BLOCK_CELLS / STANDING_ROWS;
const NODES_PER_ROOM = 4;
export const MOST_STAGED_NODES = NODES_PER_ROOM * STANDING_ROWS;
/** Copying so many cells costs about as much as it saves on one walk. */
const CELLS_WORTH_A_WALK = 6;

const held = scratch((room) => {
  const nodes = new ArrayBuffer(16 * NODES_PER_ROOM * room);
  const cells = staggered(Float64Array, CELLS_PER_ROOM * room);
  return {
    /** A copy of a tree's nodes, with a view that starts at each field. */
    links: new Int32Array(nodes),
    thresholds: new Float64Array(nodes),
    tests: new Int32Array(nodes, 8),
    children: new Int32Array(nodes, 12),
    /** A block, in the order that its kernel wants. `codes` is the same memory. */
    cells,
    codes: new Int32Array(cells.buffer, cells.byteOffset),
  };
});
export const stage = held.arrays;

/** What a LeafFinder returns. */
export const leavesOfRows = staggered(Int32Array, MOST_BLOCK_ROWS);

export const fitStage = (cellCount: number, nodeCount: number): void =>
  held.fit(Math.max(cellCount / CELLS_PER_ROOM, nodeCount / NODES_PER_ROOM));

/** In a wide table, walks read too few of the cells to pay for copying them all. */
export const isWorthCopying = ({ columns }: FeatureColumns, { trees }: Forest): boolean =>
  columns.length <= CELLS_WORTH_A_WALK * trees.length;
