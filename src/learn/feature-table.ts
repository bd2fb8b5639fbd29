/** From the encoded columns to the encoded features that trees are grown on. */
import { indices } from '../core/arrays.js';
import { type EncodedGroup, joinGroups } from '../encode/assemble.js';
import { decodeRows } from '../encode/decode.js';
import { encodeTable } from '../encode/encode.js';
import type { EncodedTable } from '../encode/encoded.js';
import { chooseParts, sourcesOf } from '../features/choose.js';
import { partsOf } from '../features/columns.js';
import type { Source, Sourced } from '../features/parts.js';
import type { LearnerOptions } from '../options/types.js';
import type { Plan } from '../parallel/plan.js';
import type { Column } from '../table/column.js';
import type { Problem } from './problem/problem.js';

function groupOf({ features, buckets, rowCount }: EncodedTable, at: number): EncodedGroup {
  return { features: [features[at]], buckets: buckets.subarray(at * rowCount, (at + 1) * rowCount) };
}

function datesIn(table: EncodedTable, column: number): Float64Array {
  return decodeRows({ ...table, ...groupOf(table, column) }, indices(table.rowCount))[0] as Float64Array;
}

/** `table` holds the problem's columns. */
export function chooseSources(
  { features, target }: Problem,
  table: EncodedTable,
  options: LearnerOptions,
): Source[] | undefined {
  return sourcesOf(
    features.map(({ name, type }, column) =>
      type === 'date' ? chooseParts(name, datesIn(table, column), target, options) : [],
    ),
  );
}

/** As `withParts`, for an encoded table. */
export function* featureTable({ sources }: Sourced, table: EncodedTable): Plan<EncodedTable> {
  if (!sources) return table;
  const derived = sources.filter(({ part }) => part);
  const dates: Float64Array[] = [];
  const columns = derived.map(({ column, part }): Column => {
    dates[column] ??= datesIn(table, column);
    return { name: '', type: 'numeric', values: partsOf(dates[column], part) as Float64Array };
  });
  const parts = yield* encodeTable(columns, table.rowCount);
  return joinGroups(
    sources.map((source) =>
      source.part ? groupOf(parts, derived.indexOf(source)) : groupOf(table, source.column),
    ),
    table.rowCount,
  );
}
