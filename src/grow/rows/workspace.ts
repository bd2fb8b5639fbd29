/** The arrays that the hot loops read, held as core/scratch.ts explains. They serve one training set at a time. */
import { staggered } from '../../core/arrays.js';
import { releaseScratch, STANDING_ROWS, scratch } from '../../core/scratch.js';
import { BATCH_SIZE } from '../feature-draw.js';
import type { TrainingSet } from '../recipe.js';

/** The histogram has a lane of slots for each feature of a batch, and after them a slot for each key. */
export const LANE_SLOTS = 256;
export const FIRST_KEY_SLOT = BATCH_SIZE * LANE_SLOTS;

const BUCKETS_PER_ROW = 128;

export const { arrays: workspace, fit: fitWorkspace } = scratch((rowCount) => {
  // A level for each row, the gaps, and the place after the last.
  const levels = rowCount + 2;
  const slots = FIRST_KEY_SLOT + levels;
  return {
    /** Written by `loadWorkspace`. By row of the table: its class, its target times the set's scale, and its weight. */
    rowLabels: staggered(Int32Array, rowCount),
    rowTargets: staggered(Float64Array, rowCount),
    rowWeights: staggered(Float64Array, rowCount),

    /** Written by Sampler and the partitions. Two halves: a split moves its node's words to the other. */
    words: staggered(Int32Array, 2 * rowCount),
    /** Written by Sampler: how often each of the set's rows was drawn. */
    timesDrawn: staggered(Int32Array, rowCount),

    /** Written by Node, for the open node's rows in the order of its words. */
    weights: staggered(Float64Array, rowCount),
    draws: staggered(Int32Array, rowCount),
    /** Positions in the node's `classes`. */
    labels: staggered(Int32Array, rowCount),
    /** Weight times target, where a target is a number relative to the node's origin, or 1 for one class. */
    sums: staggered(Float64Array, rowCount),

    /** Written by Keys: one feature of those rows; the same in ascending order, and the position of each one's row. */
    keys: staggered(Int32Array, rowCount),
    sortedKeys: staggered(Int32Array, rowCount),
    sortedRows: staggered(Int32Array, rowCount),
    /** Written by `childRows`: the branch that each of them takes. */
    branches: staggered(Int32Array, rowCount),

    /** A table by key, for whichever function is running; none relies on what another left there. */
    byKey: staggered(Int32Array, levels),
    /** Groups's, zero between uses. */
    groupOfKey: staggered(Int32Array, levels),

    /**
     * The histogram, zero between uses. For each slot: the draws of each of a pair of classes, or else its
     * weight and its sum of weight times target.
     */
    pairCounts: staggered(Int32Array, 2 * slots),
    slotWeights: staggered(Float64Array, slots),
    slotSums: staggered(Float64Array, slots),
    /** A bit for each slot with rows, and a bit for each word of those: small nodes must not pay for all. */
    occupancy: staggered(Int32Array, (slots >> 5) + 1),
    touchedWords: staggered(Int32Array, (slots >> 10) + 32),
    /** Written by histogram/list.ts: the keys that have rows, with the weight and the sum in each. */
    listedKeys: staggered(Int32Array, levels),
    listedWeights: staggered(Float64Array, levels),
    listedSums: staggered(Float64Array, levels),
  };
});

/** The loaded set's buckets, as in EncodedTable. */
export const {
  arrays: loadedTable,
  fit: fitTable,
  borrow: borrowTable,
} = scratch((room) => ({
  buckets: new Uint8Array(BUCKETS_PER_ROW * room) as Uint8Array,
}));

/** Holds the loaded set, without keeping it from the garbage collector. */
let loaded = new WeakSet<TrainingSet>();

/** Makes the workspace serve `set`, with room for `wordCount` words in a tree. Call it before each tree. */
export function loadWorkspace(set: TrainingSet, wordCount: number): void {
  if (loaded.has(set) && wordCount <= workspace.keys.length) return;
  releaseScratch();
  const { table, labels, targets, targetScale, weights, categoryCounts } = set;
  fitWorkspace(
    categoryCounts.reduce((most, count) => Math.max(most, count), Math.max(wordCount, table.rowCount)),
  );
  const { buckets } = table;
  if (buckets.length > BUCKETS_PER_ROW * STANDING_ROWS) borrowTable({ buckets });
  else {
    fitTable(buckets.length / BUCKETS_PER_ROW);
    loadedTable.buckets.set(buckets);
  }
  workspace.rowLabels.set(labels);
  workspace.rowTargets.set(targets.map((target) => target * targetScale));
  workspace.rowWeights.set(weights ?? []);
  loaded = new WeakSet([set]);
}

/** Lets go of a large table's arrays, if this thread has any. */
export function releaseWorkspace(): void {
  releaseScratch();
  loaded = new WeakSet();
}
