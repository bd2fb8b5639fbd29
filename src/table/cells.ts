export type DecimalMark = '.' | ',';

/** Gaps in a column of any type. `Na` and `None` are left out: they are real categories. */
export const GAP = /^(|NA|na|#?N\/A|n\/a|N\/a|\?|null|NULL|Null|NaN|nan|NaT|<NA>|\\N)$/;
/** Gaps among numbers and dates, where these cannot be values. */
export const NUMERIC_GAP = /^(|n\.?\/?a\.?|nan|nat|null|none|<na>|\\n|[-–—.?]+|#n\/a|#[a-z/0]+[!?])$/i;

export const PLAIN_NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
export const UNIT = /\s?([A-Z]{0,2}\p{Sc}|%|EUR|USD|GBP|CHF)\s?/u;
const GROUPED = /^[-+]?[1-9]\d{0,2}(,\d\d)*([,\s'’]\d{3})+(\.\d*)?$/;

/** A number as people write it (`1.234,50 €`, `(12)`, `45%`), or NaN. Units are dropped, not applied. */
export function parseNumber(text: string, decimal?: unknown): number {
  if (decimal !== ',' && PLAIN_NUMBER.test(text)) return +text;
  let bare = text.replace(UNIT, '').replace(/^\((.*)\)$|^[−–]/, '-$1');
  if (decimal === ',') bare = bare.replace(/[.,]/g, (mark) => (mark === ',' ? '.' : ','));
  if (GROUPED.test(bare)) bare = bare.replace(/[,\s'’]/g, '');
  if (/^[-+]?inf(inity)?$/i.test(bare)) return bare[0] === '-' ? -Infinity : Infinity;
  return PLAIN_NUMBER.test(bare) ? +bare : NaN;
}

/** Equal for two spellings of one category. Single letters keep their case, as `m` and `M` may differ. */
export function foldCategory(text: string): string {
  const composed = text.trim().normalize('NFKC');
  return composed.length > 1 ? composed.toLowerCase().replace(/(..)\.$/, '$1') : composed;
}

const foldName = (name: string): string => name.trim().normalize().toLowerCase();

/** The position of a name: exact first, then regardless of case and outer spaces; -1 if none. */
export function findColumn(names: readonly string[], wanted: string): number {
  const exact = names.indexOf(wanted);
  return exact < 0 ? names.map(foldName).indexOf(foldName(wanted)) : exact;
}

/** Text for a message: quoted, on one line and short. */
export const quote = (value: unknown): string => JSON.stringify(String(value).slice(0, 80));
