import { memoized } from '../core/memoized.js';
import type { DecimalMark } from './column.js';

/** Gaps in a column of any type. `Na` and `None` are left out: they are real categories. */
export const GAP = /^(|NA|na|#?N\/A|n\/a|N\/a|\?|null|NULL|Null|NaN|nan|NaT|<NA>|\\N)$/;
/** Gaps among numbers and dates, where these cannot be values. */
export const NUMERIC_GAP = /^(|n\.?\/?a\.?|nan|nat|null|none|<na>|\\n|[-–—.?*:'…]+|#n\/a|#[a-z/0]+[!?])$/i;

export const PLAIN_NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** A currency or percent sign. */
export const SIGN = /\s?([A-Z]{0,2}\p{Sc}|%|EUR|USD|GBP|CHF)\s?/u;
const GROUPED = /^[-+]?[1-9]\d{0,2}(,\d\d)*([,\s'’]\d{3})+(\.\d*)?$/;

/** A number as people write it (`1.234,50 €`, `(12)`, `12-`, `45%`), or NaN. Signs are dropped, not applied. */
export function parseNumber(text: string, decimal?: DecimalMark): number {
  if (decimal !== ',' && PLAIN_NUMBER.test(text)) return +text;
  let bare = text.replace(SIGN, '').replace(/^\((.*)\)$|^[−–]|^(.*)-$/, '-$1$2');
  if (decimal === ',') bare = bare.replace(/[.,]/g, (mark) => (mark === ',' ? '.' : ','));
  if (GROUPED.test(bare)) bare = bare.replace(/[,\s'’]/g, '');
  if (/^[-+]?inf(inity)?$/i.test(bare)) return bare[0] === '-' ? -Infinity : Infinity;
  return PLAIN_NUMBER.test(bare) ? +bare : NaN;
}

/** `12 kg` as `12`, where `kg` is among the units. */
export function withoutUnit(text: string, units?: readonly string[]): string {
  const unit = units?.find((unit) => text.endsWith(unit));
  return unit ? text.slice(0, -unit.length).trim() : text;
}

/** Equal for two spellings of one category. Single letters keep their case, as `m` and `M` may differ. */
export function foldCategory(text: string): string {
  const composed = text.trim().normalize('NFKC');
  return composed.length > 1 ? composed.toLowerCase().replace(/(..)\.$/, '$1') : composed;
}

const foldName = (name: string): string => name.trim().normalize().toLowerCase();

/** Where two names are the same, the first counts. */
const positionsOf = (names: readonly string[]) =>
  new Map(names.map((name, index) => [name, index] as const).reverse());
const exactPositions = memoized(positionsOf);
const foldedPositions = memoized((names: readonly string[]) => positionsOf(names.map(foldName)));

/**
 * The position of a name: exact first, then regardless of case and outer spaces; -1 if none. Each list of
 * names is indexed once, so pass the same one for every look-up.
 */
export const findColumn = (names: readonly string[], wanted: string): number =>
  exactPositions(names).get(wanted) ?? foldedPositions(names).get(foldName(wanted)) ?? -1;
