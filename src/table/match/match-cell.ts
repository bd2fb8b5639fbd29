import { foldCategory, GAP, NUMERIC_GAP, parseNumber } from '../cells.js';
import { type Feature, MISSING, UNSEEN } from '../column.js';
import { formatDate } from '../format-date.js';
import { parseDate } from '../infer/parse-date.js';

/** Turns a cell into a feature's number or category code; undefined if it cannot be one. */
export type CellMatcher = (cell: unknown) => number | undefined;

function numberMatcher({ type, spelling }: Feature, gaps: readonly string[]): CellMatcher {
  const gapNumbers = gaps.map((gap) => parseNumber(gap));
  return (cell) => {
    if (cell instanceof Date) return type === 'date' ? +cell : undefined;
    const text = String(cell ?? '').trim();
    if (gaps.includes(text) || NUMERIC_GAP.test(text)) return NaN;
    let value = type === 'date' ? parseDate(text, spelling?.dateOrder) : parseNumber(text, spelling?.decimal);
    // A program's own numbers, and its plain strings, are not bound by the training file's spelling.
    if (typeof cell !== 'string' || (Number.isNaN(value) && type !== 'date')) value = parseNumber(text);
    return Number.isNaN(value) ? undefined : gapNumbers.includes(value) ? NaN : value;
  };
}

function categoryMatcher({ categories = [], spelling }: Feature, gaps: readonly string[]): CellMatcher {
  const exact = new Map<unknown, number>(categories.map((label, code) => [label, code]));
  const loose = new Map<unknown, number>(categories.map((label, code) => [foldCategory(`${label}`), code]));
  return (cell) => {
    const code = exact.get(cell);
    if (code !== undefined) return code;
    const text = cell instanceof Date ? formatDate(+cell) : String(cell ?? '').trim();
    const found = exact.get(text) ?? exact.get(parseNumber(text, spelling?.decimal));
    if (found !== undefined) return found;
    if (!text || Number.isNaN(cell) || (spelling?.missing ? gaps.includes(text) : GAP.test(text)))
      return MISSING;
    return loose.get(foldCategory(text)) ?? UNSEEN;
  };
}

const matchers = new WeakMap<Feature, CellMatcher>();

export function cellMatcher(feature: Feature): CellMatcher {
  let matcher = matchers.get(feature);
  if (!matcher) {
    const gaps = (feature.spelling?.missing ?? []) as readonly string[];
    matcher = (feature.type === 'categorical' ? categoryMatcher : numberMatcher)(feature, gaps);
    matchers.set(feature, matcher);
  }
  return matcher;
}
