/** What a model remembers of its inputs' values, for `checkData`. It is too coarse to give any row away. */
import { fixedSample } from '../core/sample.js';
import { type EncodedFeature, type EncodedTable, GAP_BUCKET } from '../encode/encoded.js';
import type { Profile } from '../grow/isolation/cells.js';
import type { InputSummary } from '../model/header.js';
import type { Column } from '../table/column.js';

const SAMPLED_ROWS = 300;
/** With fewer values than these, a range or a quartile would say too much of one row and too little of the next. */
const FEWEST_FOR_RANGE = 10;
const FEWEST_FOR_MIDDLE = 100;

type Span = readonly [number, number];

/** Outward, to so many digits of its width. */
function widened(low: number, high: number, digits: number): Span | undefined {
  const width = high - low || Math.abs(high);
  const step = Number(`1e${Number(width.toExponential().split('e')[1]) + 1 - digits}`);
  const rounded = (steps: number): number => Number((steps * step).toPrecision(15)) + 0;
  const span = [rounded(Math.floor(low / step)), rounded(Math.ceil(high / step))] as const;
  return span.every(Number.isFinite) ? span : undefined;
}

const missingShare = (gaps: number, rows: number): number =>
  Math.max(1, Math.round((100 * gaps) / rows)) / 100;

function countBuckets(buckets: Uint8Array, start: number, rows: Int32Array, counts: Int32Array): void {
  counts.fill(0);
  for (let i = 0; i < rows.length; i++) counts[buckets[start + rows[i]]]++;
}

/** The bucket of the row at `place`, counted from 0 in the feature's order. */
function bucketAt(counts: Int32Array, place: number): number {
  let bucket = 0;
  for (let passed = counts[0]; passed <= place; passed += counts[bucket]) bucket++;
  return bucket;
}

function middleHalf({ values, bucketStarts }: EncodedFeature, counts: Int32Array, known: number) {
  const firstLevel = (bucket: number): number => bucketStarts?.[bucket] ?? bucket;
  const [low, high] = [bucketAt(counts, known / 4), bucketAt(counts, (3 * known) / 4)];
  return widened(values[firstLevel(low)], values[firstLevel(high + 1) - 1], 2);
}

/** `table` holds the `columns`. A date has no range, as new rows are always later. */
export function summarizeInputs(columns: readonly Column[], table: EncodedTable): InputSummary[] {
  const rows = fixedSample(table.rowCount, SAMPLED_ROWS);
  const counts = new Int32Array(GAP_BUCKET + 1);
  return table.features.map((feature, index) => {
    const { values, hasGaps } = feature;
    const isNumeric = columns[index].type === 'numeric';
    if (!isNumeric && !hasGaps) return {};
    countBuckets(table.buckets, index * table.rowCount, rows, counts);
    const known = rows.length - counts[GAP_BUCKET];
    const hasRange = isNumeric && known >= FEWEST_FOR_RANGE && values.length > 1;
    return {
      missing: hasGaps ? missingShare(counts[GAP_BUCKET], rows.length) : undefined,
      range: hasRange ? widened(values[0], values[values.length - 1], 1) : undefined,
      middle: hasRange && known >= FEWEST_FOR_MIDDLE ? middleHalf(feature, counts, known) : undefined,
    };
  });
}

/** For a column that was never encoded. */
export function summarizeProfile(
  { type }: Column,
  { rowCount, gapCount, lowest, highest }: Profile,
): InputSummary {
  const hasRange = type === 'numeric' && rowCount - gapCount >= FEWEST_FOR_RANGE && lowest < highest;
  return {
    missing: gapCount > 0 ? missingShare(gapCount, rowCount) : undefined,
    range: hasRange ? widened(lowest, highest, 1) : undefined,
  };
}

/** Of a table's parts, with so many rows each. */
export function mergeSummaries(
  parts: readonly { inputs: readonly InputSummary[]; rowCount: number }[],
): InputSummary[] {
  const total = parts.reduce((rows, { rowCount }) => rows + rowCount, 0);
  return parts[0].inputs.map((_, index) => {
    const around = (name: 'range' | 'middle'): Span | undefined => {
      const ends = parts.flatMap(({ inputs }) => inputs[index][name] ?? []);
      return ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : undefined;
    };
    const missing = parts.reduce((rows, part) => rows + (part.inputs[index].missing ?? 0) * part.rowCount, 0);
    return { missing: missing / total || undefined, range: around('range'), middle: around('middle') };
  });
}
