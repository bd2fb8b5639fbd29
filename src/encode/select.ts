/** Some rows of an encoded table, just as encoding those rows alone would give them, but in linear time. */
import { pick } from '../core/arrays.js';
import { type Job, type Plan, perform, type Range, ranges } from '../parallel/plan.js';
import { UNSEEN } from '../table/column.js';
import { type EncodedGroup, joinGroups, shareFeatures } from './assemble.js';
import { bucketColumn } from './bucket.js';
import { column, fitColumn } from './column.js';
import type { EncodedTable } from './encoded.js';
import { renumber } from './rank.js';

const MOST_GROUPS = 16;
const LEAST_CELLS_IN_GROUP = 200_000;

interface Selection {
  readonly table: EncodedTable;
  readonly rows: Int32Array;
  /** For each feature, whether it keeps the levels that none of the rows has. */
  readonly keepsLevels: readonly boolean[];
}

/** For each feature, each old category's new code, or UNSEEN; null for numbers. */
export type Recoding = readonly (Int32Array | null)[];

function gatherRanks({ table, rows }: Selection, feature: number): void {
  const { ranks: into } = column;
  const { ranks, levelCount } = table.features[feature];
  const { buckets } = table;
  const first = feature * table.rowCount;
  if (ranks) for (let i = 0; i < rows.length; i++) into[i] = ranks[rows[i]];
  else for (let i = 0; i < rows.length; i++) into[i] = Math.min(buckets[first + rows[i]], levelCount);
}

/** Renumbers the column's ranks over the levels that they have. Returns those levels, and each old level's new rank. */
function closeRanks(rowCount: number, levelCount: number, keepsAll: boolean) {
  const { ranks } = column;
  const newRanks = new Int32Array(levelCount + 1).fill(keepsAll ? 0 : UNSEEN);
  for (let i = 0; i < rowCount; i++) newRanks[ranks[i]] = 0;
  const kept = new Int32Array(levelCount);
  let count = 0;
  for (let level = 0; level < levelCount; level++) {
    if (newRanks[level] === UNSEEN) continue;
    newRanks[level] = count;
    kept[count++] = level;
  }
  newRanks[levelCount] = count;
  if (count < levelCount) renumber(rowCount, newRanks);
  return { kept: kept.subarray(0, count), newRanks };
}

export const selectJob: Job<Selection, Range, EncodedGroup & { recoding: Recoding }> = {
  name: 'select',
  run(selection, { start, end }) {
    const rowCount = selection.rows.length;
    const buckets = new Uint8Array(rowCount * (end - start));
    const recoding: (Int32Array | null)[] = [];
    const features = selection.table.features.slice(start, end).map((feature, index) => {
      const { isCategorical, levelCount, values } = feature;
      fitColumn(Math.max(rowCount, levelCount));
      gatherRanks(selection, start + index);
      const { kept, newRanks } = closeRanks(rowCount, levelCount, selection.keepsLevels[start + index]);
      recoding.push(isCategorical ? newRanks : null);
      const levels = {
        isCategorical,
        levelCount: kept.length,
        values: isCategorical ? values : pick(values, kept),
      };
      return bucketColumn(levels, buckets.subarray(index * rowCount, (index + 1) * rowCount));
    });
    return { features: shareFeatures(features), buckets, recoding };
  },
};

export function* selectRows(selection: Selection): Plan<{ table: EncodedTable; recoding: Recoding }> {
  const featureCount = selection.table.features.length;
  const rowCount = selection.rows.length;
  const groups = yield* perform({
    job: selectJob,
    context: selection,
    inputs: ranges(
      featureCount,
      Math.ceil(Math.max(featureCount / MOST_GROUPS, LEAST_CELLS_IN_GROUP / rowCount)),
    ),
    cost: 8 * rowCount * featureCount,
  });
  return { table: joinGroups(groups, rowCount), recoding: groups.flatMap((group) => group.recoding) };
}
