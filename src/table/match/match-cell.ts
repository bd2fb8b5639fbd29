import { memoized } from '../../core/memoized.js';
import { foldCategory, GAP, NUMERIC_GAP, parseNumber, withoutUnit } from '../cells.js';
import { type Feature, MISSING, type Spelling, UNSEEN } from '../column.js';
import { formatDate } from '../format-date.js';
import { parseDate } from '../infer/parse-date.js';

/** Turns a cell into a feature's number or category code; undefined if it cannot be one. */
type CellMatcher = (cell: unknown) => number | undefined;

/** Whether the user named this text as a missing value. */
export const isNamedMissing = (text: string, { missing, alsoMissing }: Spelling): boolean | undefined =>
  missing?.includes(text) || alsoMissing?.includes(foldCategory(text));

/** All the texts that the user named so, of which some may be numbers, such as -999. */
export const namedMissing = ({ missing = [], alsoMissing = [] }: Spelling = {}): string[] => [
  ...missing,
  ...alsoMissing,
];

function numberMatcher({ type, spelling = {} }: Feature): CellMatcher {
  const missingNumbers = namedMissing(spelling).map((text) => parseNumber(text));
  return (cell) => {
    if (cell instanceof Date) return type === 'date' ? +cell : undefined;
    const whole = String(cell ?? '').trim();
    const text = withoutUnit(whole, spelling.units);
    if (isNamedMissing(whole, spelling) || NUMERIC_GAP.test(text)) return NaN;
    let value = type === 'date' ? parseDate(text, spelling.dateOrder) : parseNumber(text, spelling.decimal);
    // A program's own numbers, and its plain strings, are not bound by the training file's spelling.
    if (typeof cell !== 'string' || (Number.isNaN(value) && type !== 'date')) value = parseNumber(text);
    return Number.isNaN(value) ? undefined : missingNumbers.includes(value) ? NaN : value;
  };
}

function categoryMatcher({ categories = [], spelling = {} }: Feature): CellMatcher {
  const exact = new Map<unknown, number>(categories.map((label, code) => [label, code]));
  let folded: Map<string, number>;
  return (cell) => {
    const code = exact.get(cell);
    if (code !== undefined) return code;
    const text = cell instanceof Date ? formatDate(+cell) : String(cell ?? '').trim();
    const found = exact.get(text) ?? exact.get(parseNumber(text, spelling.decimal));
    if (found !== undefined) return found;
    if (
      !text ||
      Number.isNaN(cell) ||
      isNamedMissing(text, spelling) ||
      (!spelling.missing && GAP.test(text))
    )
      return MISSING;
    folded ??= new Map(categories.map((label, code) => [foldCategory(`${label}`), code]));
    return folded.get(foldCategory(text)) ?? UNSEEN;
  };
}

export const cellMatcher = memoized((feature: Feature) =>
  (feature.type === 'categorical' ? categoryMatcher : numberMatcher)(feature),
);
