/** From the shards' surveys to the one schema that all their trees share. */
import { sum } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { type Phrase, phrase, setting } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { EMPTY_REASON, type LeftOut } from '../../learn/problem/sift.js';
import { sortCategories } from '../../table/categories.js';
import { foldCategory } from '../../table/cells.js';
import type { Feature, Label, Spelling } from '../../table/column.js';
import type { ShardSurvey } from './tasks.js';

export type Surveyed = ShardSurvey & { readonly path: string };

/** What one shard has of a column. */
interface Sighting {
  readonly path: string;
  readonly feature: Feature;
}

/** A column is kept if the shards that keep it have more rows than those that take it for an identifier. */
export function agreeOnColumns(shards: readonly Surveyed[]): { names: string[]; leftOut: LeftOut[] } {
  const votes = new Map<string, number>();
  const vote = (name: string, rows: number): unknown => votes.set(name, (votes.get(name) ?? 0) + rows);
  for (const { features, rowCount } of shards) for (const { name } of features) vote(name, rowCount);
  const reasons = new Map<string, string>();
  for (const { leftOut, rowCount } of shards) {
    for (const { name, reason } of leftOut) {
      vote(name, reason === EMPTY_REASON ? 0 : -rowCount);
      if (reason !== EMPTY_REASON || !reasons.has(name)) reasons.set(name, reason);
    }
  }
  const isKept = (name: string): boolean => (votes.get(name) ?? 0) > 0;
  const leftOut = [...reasons].filter(([name]) => !isKept(name)).map(([name, reason]) => ({ name, reason }));
  return { names: [...votes.keys()].filter(isKept), leftOut };
}

function disagreement(name: string, first: string, second: string, cure: Phrase): CopseError {
  return new CopseError(
    'AMBIGUOUS_DATA',
    `The shards disagree on ${quote(name)}: it is ${first}, but ${second}.`,
    { column: name, cures: [cure] },
  );
}

function mergeSpellings(sightings: readonly Sighting[]): Spelling | undefined {
  const merged = new Map<string, { path: string; value: Spelling[keyof Spelling] }>();
  for (const { path, feature } of sightings) {
    for (const [key, value] of Object.entries(feature.spelling ?? {})) {
      const known = merged.get(key) ?? { path, value };
      merged.set(key, known);
      if (String(known.value) === String(value)) continue;
      const reading = (text: unknown, file: string): string => `read with ${key} "${text}" in ${quote(file)}`;
      throw disagreement(
        feature.name,
        reading(known.value, known.path),
        reading(value, path),
        'write every shard in the same way',
      );
    }
  }
  return merged.size > 0
    ? Object.fromEntries([...merged].map(([key, { value }]) => [key, value]))
    : undefined;
}

/** The union, and for each list the positions of its labels there. Spellings merge across shards as they do within one. */
export function mergeCategories(lists: readonly (readonly Label[])[]): {
  categories: readonly Label[];
  codes: Int32Array[];
} {
  const [first] = lists;
  // An order that every file declares is kept.
  if (
    lists.every((list) => list.length === first.length && list.every((label, code) => label === first[code]))
  ) {
    return { categories: first, codes: lists.map(() => Int32Array.from(first.keys())) };
  }
  const foldedOf = (label: Label): string => foldCategory(String(label));
  const folds = lists.every((list) => new Set(list.map(foldedOf)).size === list.length);
  const isMixed = new Set(lists.flatMap((list) => list.map((label) => typeof label))).size > 1;
  const spellings = new Map<string, Label>();
  const labels = lists.flat().map((label) => {
    const key = folds ? foldedOf(label) : String(label);
    if (!spellings.has(key)) spellings.set(key, isMixed ? String(label) : label);
    return spellings.get(key) as Label;
  });
  const all = Int32Array.from(labels.keys());
  const categories = sortCategories(all, labels);
  let end = 0;
  const codes = lists.map(({ length }) => {
    end += length;
    return all.subarray(end - length, end);
  });
  return { categories, codes };
}

/** `cure` is what to do if the shards give the column different types. */
function mergeFeature(sightings: readonly Sighting[], hasGaps: boolean, cure: Phrase): Feature {
  const [{ path, feature }] = sightings;
  const { name, type } = feature;
  const odd = sightings.find((other) => other.feature.type !== type);
  if (odd)
    throw disagreement(name, `${type} in ${quote(path)}`, `${odd.feature.type} in ${quote(odd.path)}`, cure);
  const lists = sightings.map((sighting) => sighting.feature.categories ?? []);
  const categories = type === 'categorical' ? mergeCategories(lists).categories : undefined;
  return { name, type, categories, hasGaps: hasGaps || undefined, spelling: mergeSpellings(sightings) };
}

export function mergeTarget(shards: readonly Surveyed[]): Feature {
  return mergeFeature(
    shards.map(({ path, target }) => ({ path, feature: target })),
    false,
    phrase`set ${setting('task')}, and check that the rows were shuffled`,
  );
}

/** Every shard must have the same features, in the same order. */
export function mergeFeatures(shards: readonly Surveyed[]): Feature[] {
  return shards[0].features.map((_, index) => {
    const all = shards.map(({ path, features, empty }) => ({
      path,
      feature: features[index],
      isEmpty: empty.includes(features[index].name),
    }));
    const filled = all.filter(({ isEmpty }) => !isEmpty);
    return mergeFeature(
      filled.length > 0 ? filled : all,
      all.some(({ feature }) => feature.hasGaps),
      phrase`set its type with ${setting('types')}`,
    );
  });
}

/** For each class, its rows in each shard. */
export function classCounts(shards: readonly Surveyed[]): number[][] {
  const { categories, codes } = mergeCategories(shards.map(({ target }) => target.categories ?? []));
  const counts = categories.map(() => shards.map(() => 0));
  for (const [shard, { profile }] of shards.entries()) {
    for (const [own, code] of codes[shard].entries()) counts[code][shard] += profile[own];
  }
  return counts;
}

/** In proportion to the rows, but one at least. */
export function shareTrees(trees: number, shards: readonly Surveyed[]): number[] {
  const rowCount = sum(shards.map((shard) => shard.rowCount));
  const owed = shards.map((shard) => (trees * shard.rowCount) / rowCount);
  const shares = owed.map((amount) => Math.max(1, Math.floor(amount)));
  for (let spare = trees - sum(shares); spare !== 0; spare -= Math.sign(spare)) {
    const claims = shares.map((share, i) =>
      spare > 0 ? owed[i] - share : share > 1 ? share - owed[i] : -Infinity,
    );
    shares[claims.indexOf(Math.max(...claims))] += Math.sign(spare);
  }
  return shares;
}
