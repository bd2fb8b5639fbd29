/** The code of an exported module. It follows the data `FEATURES`, `MODEL` and `TREES`. */
import { GAP, NUMERIC_GAP, PLAIN_NUMBER } from '../../table/cells.js';
import { UNSEEN_CODE } from '../steps.js';

/** Reads cells as `cellMatcher` does, but raises an error for the spellings that need a parser of their own. */
export const cellReading = (): string => String.raw`
const GAP = ${GAP};
const NUMERIC_GAP = ${NUMERIC_GAP};
const PLAIN_NUMBER = ${PLAIN_NUMBER};
const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[-+]\d\d:\d\d)?)?$/;

function parseNumber(text, decimal) {
  if (/^[-+]?inf(inity)?$/i.test(text)) return text[0] === '-' ? -Infinity : Infinity;
  const plain = decimal === ',' ? text.replace(/[.,]/g, (mark) => (mark === ',' ? '.' : ',')) : text;
  return PLAIN_NUMBER.test(plain) ? Number(plain) : NaN;
}

function parseDate(text) {
  const [, day, time = '00:00', zone = 'Z'] = ISO_DATE.exec(text) ?? [];
  return day ? Date.parse(day + 'T' + time + zone) : NaN;
}

function numberReader({ name, type, gaps = [], decimal }) {
  const gapNumbers = gaps.map((gap) => parseNumber(gap));
  return (cell) => {
    let value = cell;
    if (typeof cell === 'bigint' || (cell instanceof Date && type === 'date')) value = Number(cell);
    else if (typeof cell !== 'number') {
      const text = String(cell ?? '').trim();
      if (gaps.includes(text) || NUMERIC_GAP.test(text)) return NaN;
      value = type === 'date' ? parseDate(text) : parseNumber(text, decimal);
      if (Number.isNaN(value)) {
        const wanted = type === 'date' ? 'an ISO date' : 'a number';
        throw new TypeError('Column ' + JSON.stringify(name) + ': ' + JSON.stringify(text) + ' is not ' + wanted + '.');
      }
    }
    return gapNumbers.includes(value) ? NaN : value;
  };
}

function fold(text) {
  const composed = text.trim().normalize('NFKC');
  return composed.length > 1 ? composed.toLowerCase().replace(/(..)\.$/, '$1') : composed;
}

function categoryReader({ categories, gaps, decimal }) {
  const exact = new Map(categories.map((label, code) => [label, code]));
  const loose = new Map(categories.map((label, code) => [fold(String(label)), code]));
  return (cell) => {
    if (exact.has(cell)) return exact.get(cell);
    const given = cell instanceof Date ? cell.toJSON()?.replace(/T00:00:00\.000Z|\.000/, '') : cell;
    const text = String(given ?? '').trim();
    const code = exact.get(text) ?? exact.get(parseNumber(text, decimal));
    if (code !== undefined) return code;
    if (!text || Number.isNaN(cell) || (gaps ? gaps.includes(text) : GAP.test(text))) return NaN;
    return loose.get(fold(text)) ?? ${UNSEEN_CODE};
  };
}

const READERS = FEATURES.map((feature) => (feature.categories ? categoryReader : numberReader)(feature));

function cellOf(record, { name, hasGaps }) {
  const cell = record[name];
  if (cell !== undefined && typeof cell !== 'function' && cell !== Object.prototype) return cell;
  const foldName = (key) => key.trim().normalize().toLowerCase();
  const key = Object.keys(record).find((own) => foldName(own) === foldName(name));
  if (key === name || (key !== undefined && !FEATURES.some((other) => other.name === key))) return record[key];
  if (hasGaps) return null;
  throw new TypeError('The record has no ' + JSON.stringify(name) + '. Pass null for a gap.');
}

function rowOf(record) {
  const isRow = Array.isArray(record) || ArrayBuffer.isView(record);
  if (isRow ? record.length !== FEATURES.length : !record || typeof record !== 'object') {
    throw new TypeError('The record must be an object or ' + FEATURES.length + ' values.');
  }
  return FEATURES.map((feature, at) => READERS[at](isRow ? record[at] : cellOf(record, feature)));
}
`;

/** Does the arithmetic of `Walker` and `Tally`, in their order. */
export const WALKING = `
for (const { sets } of TREES) for (const set of sets) set.codes = new Set(set.codes);

function isAmong(value, { codes, cuts }) {
  if (!cuts) return codes.has(value);
  let bin = 0;
  while (cuts[bin] < value) bin++;
  return codes.has(bin);
}

// A fork is four numbers: 4 × feature + 2 × (tests a set) + (gaps pass); the threshold or the set; where
// to go on passing; and on failing. A negative place is ~(a position in ends).
function addAnswer({ root, forks, sets, ends }, row, answer) {
  const pending = [root, 1];
  while (pending.length > 0) {
    const share = pending.pop();
    let at = pending.pop();
    while (at >= 0) {
      const kind = forks[at];
      const value = row[kind >> 2];
      const test = forks[at + 1];
      const passes = Number.isNaN(value) ? kind & 1 : kind & 2 ? isAmong(value, sets[test]) : value <= test;
      at = forks[passes ? at + 2 : at + 3];
    }
    // An end is one number, or pairs (class, probability), or the branches that share a fractional row.
    const end = ends[~at];
    if (typeof end === 'number') answer[0] += share * end;
    else if (end.parts) for (const [place, weight] of end.parts) pending.push(place, (share * weight) / end.weight);
    else for (let i = 0; i < end.length; i += 2) answer[end[i]] += share * end[i + 1];
  }
}

function likeliest(shares) {
  let best = 0;
  for (let k = 1; k < shares.length; k++) if (shares[k] - shares[best] > MODEL.tieMargin) best = k;
  return best;
}

function sumsOf(record) {
  const row = rowOf(record);
  const { width, hardVoting, tieMargin } = MODEL;
  const sums = new Array(width).fill(0);
  const answer = new Float64Array(width);
  for (const tree of TREES) {
    for (let k = 0; k < width; k++) answer[k] = 0;
    addAnswer(tree, row, answer);
    if (!hardVoting) for (let k = 0; k < width; k++) sums[k] += answer[k];
    else if (width > 1) sums[likeliest(answer)]++;
    else if (2 * answer[0] - 1 > tieMargin) sums[0]++;
  }
  return sums;
}

/** The columns that a record needs. */
export const features = Object.freeze(FEATURES.map(({ name }) => name));
`;

export const REGRESSING = `
/** The predicted number for one record. */
export function predict(record) {
  return sumsOf(record)[0] / TREES.length;
}
`;

export const CLASSIFYING = `
export const classes = Object.freeze(MODEL.classes);

/** The probability of each class for one record, in the order of \`classes\`. */
export function probabilities(record) {
  const sums = sumsOf(record);
  const totals = classes.length > 2 ? sums : [TREES.length - sums[0], sums[0]].slice(0, classes.length);
  return totals.map((total) => total / TREES.length);
}

/** The predicted class for one record. */
export function predict(record) {
  const shares = probabilities(record);
  const { threshold, positive } = MODEL;
  if (threshold === undefined) return classes[likeliest(shares)];
  return classes[shares[positive] >= threshold ? positive : 1 - positive];
}
`;
