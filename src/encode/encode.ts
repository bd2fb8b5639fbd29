import { CopseError } from '../core/errors.js';
import { grouped } from '../core/words.js';
import { groupsOf, type Job, type Plan, perform } from '../parallel/plan.js';
import { type Column, type FeatureValues, MISSING } from '../table/column.js';
import { type EncodedGroup, joinGroups, shareFeatures } from './assemble.js';
import { bucketColumn } from './bucket.js';
import { column as current, fitColumn } from './column.js';
import type { EncodedTable } from './encoded.js';
import { rankNumbers } from './rank.js';

/** Rows share a 32-bit word with their class and draw count, and cells are indexed by 32-bit integers. */
const MAX_ROWS = 2 ** 26;
const MAX_CELLS = 2e9;
const MOST_GROUPS = 64;
const LEAST_CELLS_IN_GROUP = 30_000;

interface RawColumn {
  readonly cells: FeatureValues;
  /** -1 for numbers. */
  readonly categoryCount: number;
}

function rankCategories(codes: FeatureValues, categoryCount: number): void {
  const { ranks } = current;
  const rowCount = codes.length | 0;
  ranks.set(codes);
  for (let row = 0; row < rowCount; row++) if (ranks[row] === MISSING) ranks[row] = categoryCount;
}

export const encodeJob: Job<{ rowCount: number }, readonly RawColumn[], EncodedGroup> = {
  name: 'encode',
  run({ rowCount }, columns) {
    const buckets = new Uint8Array(rowCount * columns.length);
    const features = columns.map(({ cells, categoryCount }, index) => {
      const isCategorical = categoryCount >= 0;
      fitColumn(Math.max(rowCount, categoryCount));
      if (isCategorical) rankCategories(cells, categoryCount);
      else current.numbers.set(cells);
      const distinct = isCategorical ? [] : rankNumbers(rowCount);
      const values = cells instanceof Float32Array ? new Float32Array(distinct) : new Float64Array(distinct);
      const levels = { isCategorical, levelCount: isCategorical ? categoryCount : values.length, values };
      return bucketColumn(levels, buckets.subarray(index * rowCount, (index + 1) * rowCount));
    });
    return { features: shareFeatures(features), buckets };
  },
};

export function cellsOf(column: Column): FeatureValues {
  return column.type === 'categorical' ? column.codes : column.values;
}

function rawColumn(column: Column): RawColumn {
  const cells = cellsOf(column);
  // A message carries the whole buffer behind a view.
  const isSmallView = cells.buffer instanceof ArrayBuffer && cells.buffer.byteLength > 2 * cells.byteLength;
  const categoryCount = column.type === 'categorical' ? column.categories.length : -1;
  return {
    categoryCount,
    // Read as the message is sent, so that only a few such copies exist at a time.
    get cells() {
      return isSmallView ? cells.slice() : cells;
    },
  };
}

export function* encodeTable(columns: readonly Column[], rowCount: number): Plan<EncodedTable> {
  const cellCount = rowCount * columns.length;
  if (rowCount > MAX_ROWS || cellCount > MAX_CELLS) {
    const limits = `${grouped(MAX_ROWS)} rows and ${grouped(MAX_CELLS)} cells`;
    throw new CopseError('LIMIT', `One table may have ${limits}. Use fewer, or train from shards.`);
  }
  const groupSize = Math.ceil(Math.max(columns.length / MOST_GROUPS, LEAST_CELLS_IN_GROUP / rowCount));
  const groups = yield* perform({
    job: encodeJob,
    context: { rowCount },
    inputs: groupsOf(columns.map(rawColumn), groupSize),
    cost: 30 * cellCount,
  });
  return joinGroups(groups, rowCount);
}
