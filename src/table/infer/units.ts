/** Numbers that are followed by a unit, such as `1.21kg` and `61.5 bhp`. */
import { NUMERIC_GAP, parseNumber } from '../cells.js';
import type { Label } from '../column.js';

/** One word, or one of the few forms with two: `sq ft`, `per day`, `m2`. */
const UNIT = /(?:(?:sq|cu|fl|per)\.? )?[\p{L}°℃℉"'′″][^\d\s]{0,11}(?:(?<=m|ft|in|s)[23])?/iu;
const MEASURE = new RegExp(`^[-+−]?\\p{Sc}?[\\d.,]*\\d ?(${UNIT.source})$`, 'iu');
/** Such as `2Story`, beside `1.5Fin`. */
const LABEL = /\d\p{Lu}\p{Ll}{2}/u;
const ORDINAL = /^(st|nd|rd|th)\b/i;
/** This many more other cells than measures show that a column has no unit, whatever follows. */
const ENOUGH_OTHERS = 100;

/** The cells that have one unit. */
interface UnitUse {
  readonly cell: string;
  /** Such as `year` and `Years`. */
  readonly spellings: Set<string>;
}

export interface Measures {
  readonly uses: readonly UnitUse[];
  /** The number of distinct cells that have a unit. */
  readonly count: number;
  readonly hasDecimals: boolean;
}

/** A short unit keeps its case and its last letter: `m`, `M` and `ms` are three units. */
const foldUnit = (unit: string): string =>
  unit.length > 1 ? unit.toLowerCase().replace(/(?<=..)s?\.?$/, '') : unit;

/** A column's units, if most of its distinct cells have one. `1, 2, 5more` is a scale, and has none. */
export function findMeasures(cells: readonly (Label | null)[]): Measures | undefined {
  const uses = new Map<string, UnitUse>();
  let [count, others, hasDecimals] = [0, 0, false];
  for (const cell of cells) {
    const text = String(cell ?? '');
    const unit = MEASURE.exec(text)?.[1];
    // A currency is a sign, which `parseNumber` knows.
    if (unit && !ORDINAL.test(unit) && Number.isNaN(parseNumber(`1${unit}`))) {
      const use = uses.get(foldUnit(unit)) ?? { cell: text, spellings: new Set() };
      uses.set(foldUnit(unit), use);
      use.spellings.add(unit);
      hasDecimals ||= /\d\.\d/.test(text);
      count++;
    } else if (!NUMERIC_GAP.test(text) && ++others > count + ENOUGH_OTHERS) return undefined;
  }
  const areLabels = uses.size > 1 && [...uses.values()].every(({ cell }) => LABEL.test(cell));
  return count > others && !areLabels ? { uses: [...uses.values()], count, hasDecimals } : undefined;
}

/** For `Spelling.units`. */
export const spellingsOf = ({ spellings }: UnitUse): string[] =>
  [...spellings].sort((a, b) => b.length - a.length || (a < b ? -1 : 1));
