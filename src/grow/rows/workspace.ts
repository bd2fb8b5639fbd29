/** The arrays that the hot loops read, held as core/scratch.ts explains. Tables that fit are copied into the standing set. */
import { staggered } from '../../core/arrays.js';
import { releaseScratch, STANDING_ROWS } from '../../core/scratch.js';
import { BATCH_SIZE } from '../feature-draw.js';
import type { TrainingSet } from '../recipe.js';

/** The histogram has a lane of slots for each feature of a batch, and after them a slot for each rank. */
export const LANE_SLOTS = 256;
export const FIRST_RANK_SLOT = BATCH_SIZE * LANE_SLOTS;

const STANDING_BYTES = 1 << 25;

/** Weighted things to be divided by a split: a node's rows, or its rows summed by category. */
export interface Items {
  readonly weights: Float64Array;
  /** How many drawn rows each stands for. */
  readonly draws: Int32Array;
  /** In classification: positions in the node's `classes`. */
  readonly labels: Int32Array;
  /** Weight times target, where a target is a number relative to the node's, or the class bit. */
  readonly sums: Float64Array;
}

/** The Items here are the open node's rows. */
interface Workspace extends Items {
  /** As in EncodedTable. */
  readonly buckets: Uint8Array;
  /** By row of the table: its class, its target times the set's scale, and its weight. */
  readonly rowLabels: Int32Array;
  readonly rowTargets: Float64Array;
  readonly rowWeights: Float64Array;
  /** Two halves, each with room for a tree's words: a split moves its node's words to the other half. */
  readonly words: Int32Array;
  /** See Keys. */
  readonly keys: Int32Array;
  /** The keys in ascending order, and the position of each one's row. */
  readonly sortedKeys: Int32Array;
  readonly sortedRows: Int32Array;
  /** Indexed by a category's key: scratch, and a table that Groups leaves zeroed. */
  readonly byKey: Int32Array;
  readonly groupOfKey: Int32Array;
  /**
   * The histogram, zero between uses. For each slot: the draws of each of a pair of classes, or else its
   * weight and its sum of weight times target.
   */
  readonly pairCounts: Int32Array;
  readonly slotWeights: Float64Array;
  readonly slotSums: Float64Array;
  /** A bit for each slot with rows, and a bit for each word of those: small nodes must not pay for all. */
  readonly occupancy: Int32Array;
  readonly touchedWords: Int32Array;
  /** The buckets that have rows, ascending, with the weight and the sum in each. */
  readonly listedBuckets: Int32Array;
  readonly listedWeights: Float64Array;
  readonly listedSums: Float64Array;
}

export const workspace = {} as Workspace;

export function newItems(capacity: number): Items {
  return {
    weights: new Float64Array(capacity),
    draws: new Int32Array(capacity),
    labels: new Int32Array(capacity),
    sums: new Float64Array(capacity),
  };
}

function newWorkspace(buckets: Uint8Array, rowCount: number): Workspace {
  // A level for each row, the gaps, and the place after the last.
  const levels = rowCount + 2;
  const slots = FIRST_RANK_SLOT + levels;
  return {
    weights: staggered(Float64Array, rowCount),
    draws: staggered(Int32Array, rowCount),
    labels: staggered(Int32Array, rowCount),
    sums: staggered(Float64Array, rowCount),
    buckets,
    rowLabels: staggered(Int32Array, rowCount),
    rowTargets: staggered(Float64Array, rowCount),
    rowWeights: staggered(Float64Array, rowCount),
    words: staggered(Int32Array, 2 * rowCount),
    keys: staggered(Int32Array, rowCount),
    sortedKeys: staggered(Int32Array, rowCount),
    sortedRows: staggered(Int32Array, rowCount),
    byKey: staggered(Int32Array, rowCount),
    groupOfKey: staggered(Int32Array, rowCount),
    pairCounts: staggered(Int32Array, 2 * slots),
    slotWeights: staggered(Float64Array, slots),
    slotSums: staggered(Float64Array, slots),
    occupancy: staggered(Int32Array, (slots >> 5) + 1),
    touchedWords: staggered(Int32Array, (slots >> 10) + 1),
    listedBuckets: staggered(Int32Array, levels),
    listedWeights: staggered(Float64Array, levels),
    listedSums: staggered(Float64Array, levels),
  };
}

let standing: Workspace | undefined;
/** Holds the loaded set, without keeping it from the garbage collector. */
let loaded = new WeakSet<TrainingSet>();

/** Makes the workspace serve `set`, with room for `capacity` words in a tree. */
export function loadWorkspace(set: TrainingSet, capacity: number): void {
  if (loaded.has(set) && capacity <= workspace.keys.length) return;
  releaseScratch();
  const { table, labels, targets, targetScale, weights } = set;
  const rowCount = set.categoryCounts.reduce(
    (most, count) => Math.max(most, count + 1),
    Math.max(capacity, table.rowCount, STANDING_ROWS),
  );
  if (rowCount <= STANDING_ROWS && table.buckets.length <= STANDING_BYTES) {
    standing ??= newWorkspace(new Uint8Array(STANDING_BYTES), STANDING_ROWS);
    standing.buckets.set(table.buckets);
    Object.setPrototypeOf(workspace, standing);
  } else Object.setPrototypeOf(workspace, newWorkspace(table.buckets, rowCount));
  workspace.rowLabels.set(labels);
  workspace.rowTargets.set(targets.map((target) => target * targetScale));
  workspace.rowWeights.set(weights ?? []);
  loaded = new WeakSet([set]);
}

/** Lets go of a large table's arrays, if this thread has any. */
export function releaseWorkspace(): void {
  releaseScratch();
  if (Object.getPrototypeOf(workspace) === (standing ?? Object.prototype)) return;
  Object.setPrototypeOf(workspace, standing ?? Object.prototype);
  loaded = new WeakSet();
}
