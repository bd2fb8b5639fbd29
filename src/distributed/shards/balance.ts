/** Each tree sees one shard, so a class or a range of the target that few shards have is outvoted by the rest. */
import { sum } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { countBelow } from '../../core/search.js';
import { quote } from '../../core/words.js';
import { countByCode } from '../../table/categories.js';
import type { Column } from '../../table/column.js';

const PROFILE_POINTS = 1000;
const RANGES = 5;
/** The share of a class's rows that may lie in other shards than an even deal would put them, beyond chance. */
const MOST_MISPLACED = 0.2;

/** The rows of each class or, in regression, evenly spaced quantiles. */
export function targetProfile(target: Column): Float64Array {
  if (target.type === 'categorical')
    return Float64Array.from(countByCode(target.codes, target.categories.length));
  const sorted = target.values.filter((value) => !Number.isNaN(value)).sort();
  const length = Math.min(PROFILE_POINTS, sorted.length);
  return Float64Array.from({ length }, (_, i) => sorted[Math.floor(((i + 0.5) * sorted.length) / length)]);
}

interface ShardSize {
  readonly path: string;
  readonly rowCount: number;
}

const rounded = (value: number, digits: number): number => Number(value.toPrecision(digits));

/** `counts` has each shard's rows of one kind, and `observed` says how many values those counts rest on. */
export function checkSpread(
  kind: string,
  shards: readonly ShardSize[],
  counts: readonly number[],
  observed = sum(counts),
): void {
  const total = sum(counts);
  const rowCount = sum(shards.map((shard) => shard.rowCount));
  const misplaced =
    sum(shards.map((shard, i) => Math.abs(counts[i] / total - shard.rowCount / rowCount))) / 2;
  // Shuffling alone misplaces about 0.4 of this.
  const chance = Math.sqrt(shards.length / observed);
  if (!(misplaced > MOST_MISPLACED + chance)) return;
  const shares = shards
    .map((shard, i) => ({ path: shard.path, share: counts[i] / shard.rowCount }))
    .sort((a, b) => a.share - b.share);
  const [least, most] = [shares[0], shares[shares.length - 1]].map(
    ({ path, share }) => `${rounded(100 * share, 3)}% of ${quote(path)}`,
  );
  throw new CopseError(
    'BAD_DATA',
    `The shards' targets differ too much: ${kind} is ${most} but ${least}. Each tree sees one shard, so the forest would be wrong.`,
    { cures: ['shuffle the rows before cutting them into files'] },
  );
}

/** Checks the spread of each fifth of a numeric target. */
export function checkRanges(shards: readonly (ShardSize & { readonly profile: Float64Array })[]): void {
  const points = Float64Array.from(shards.flatMap(({ profile }) => [...profile])).sort();
  const inner = Array.from(
    { length: RANGES - 1 },
    (_, i) => points[Math.floor(((i + 1) * points.length) / RANGES)],
  );
  // The second least value is an edge too, which sets apart a target that is mostly one value, such as 0.
  const edges = [
    ...new Set([-Infinity, ...inner, points.find((point) => point > points[0]) ?? Infinity, Infinity]),
  ].sort((a, b) => a - b);
  for (const [i, high] of edges.slice(1).entries()) {
    const low = edges[i];
    const below = (profile: Float64Array, edge: number): number =>
      countBelow(profile, 0, profile.length, edge);
    const inside = shards.map(({ profile }) => below(profile, high) - below(profile, low));
    const counts = shards.map(({ profile, rowCount }, shard) => (inside[shard] * rowCount) / profile.length);
    const bounds = [
      low > -Infinity && `from ${rounded(low, 6)}`,
      high < Infinity && `below ${rounded(high, 6)}`,
    ].filter(Boolean);
    checkSpread(`a target ${bounds.join(' and ')}`, shards, counts, sum(inside));
  }
}
