/** A categorical feature's column as a category's code. */

import { foldCategory, PLAIN_NUMBER } from '../../../table/cells.js';
import type { Feature, Label } from '../../../table/column.js';
import { namedMissing } from '../../../table/match/match-cell.js';
import { UNSEEN_CODE } from '../../steps.js';
import { sqlNumber, sqlText } from '../dialect.js';
import { type Engine, firstOf } from './engine.js';
import { isMissing, missingWords } from './missing.js';

/** A category's position, or NULL for a missing value. */
type Code = number | 'NULL';
type Entry<Key> = readonly [Key, Code];

/** What a database's importer turns into booleans, false first. */
const TRUTH_WORDS = [
  ['false', 'true'],
  ['no', 'yes'],
  ['off', 'on'],
  ['f', 't'],
  ['n', 'y'],
];

/** Of two entries with one key, the later counts. */
function lookUp(subject: string, entries: readonly Entry<string>[], otherwise: string): string {
  const cases = Array.from(new Map(entries), ([literal, code]) => ` WHEN ${literal} THEN ${code}`);
  return cases.length > 0 ? `CASE ${subject}${cases.join('')} ELSE ${otherwise} END` : otherwise;
}

function lookUpText(
  engine: Engine,
  text: string,
  entries: readonly Entry<string>[],
  otherwise: string,
): string {
  const literals = entries.map(([key, code]): Entry<string> => [sqlText(engine, key), code]);
  return lookUp(`${text} ${engine.bytewise}`, literals, otherwise);
}

function lookUpNumber(
  engine: Engine,
  number: string,
  entries: readonly Entry<number>[],
  otherwise: string,
): string {
  const literals = entries.map(([key, code]): Entry<string> => [sqlNumber(engine, key), code]);
  return lookUp(number, literals, otherwise);
}

/** 0 and 1 as the categories that say no and yes. A letter counts only beside its opposite: F may be female. */
function truthEntries(categories: readonly Label[]): Entry<number>[] {
  const words = categories.map((label) => `${label}`.toLowerCase());
  const isKnown = (word: string): boolean => words.includes(word);
  const pair =
    TRUTH_WORDS.find((both) => both.every(isKnown)) ??
    TRUTH_WORDS.find((both) => both[0].length > 1 && both.some(isKnown));
  return (pair ?? []).flatMap((word, truth) =>
    isKnown(word) ? [[truth, words.indexOf(word)] as const] : [],
  );
}

/** A column of numbers has lost their spelling, so 7 stands for the category "007" unless another is 7 more exactly. */
function numberEntries(feature: Feature, exact: readonly Entry<Label>[]): Entry<number>[] {
  const declared = namedMissing(feature.spelling).filter((word) => isMissing(feature, word));
  const spelled = [...declared.map((word): Entry<Label> => [word, 'NULL']), ...exact].filter(
    ([label]) =>
      typeof label === 'number' || (PLAIN_NUMBER.test(`${label}`) && Math.abs(Number(label)) < 2 ** 53),
  );
  const canonical = spelled.filter(([label]) => `${label}` === `${Number(label)}`);
  return [...spelled, ...canonical].map(([label, code]) => [Number(label), code]);
}

/** The keys of the lookup in any case. SQL has no Unicode forms, so the commonest ones are listed. */
function foldedEntries(feature: Feature, exact: readonly Entry<Label>[]): Entry<string>[] {
  const anyCase = namedMissing(feature.spelling).filter(
    (word) => isMissing(feature, word.toUpperCase()) && isMissing(feature, word.toLowerCase()),
  );
  return [...exact, ...anyCase.map((word): Entry<Label> => [word, 'NULL'])].flatMap(([label, code]) => {
    const folded = foldCategory(`${label}`);
    if (folded.length < 2 && code !== 'NULL') return [];
    const asWritten = `${label}`
      .trim()
      .toLowerCase()
      .replace(/(..)\.$/, '$1');
    // Σ has two small forms, of which a letter-by-letter lowering gives one.
    const forms = [folded, folded.normalize('NFD'), asWritten].flatMap((form) => [
      form,
      form.replaceAll('ς', 'σ'),
    ]);
    return forms.map((form): Entry<string> => [form, code]);
  });
}

/** As `foldCategory` does to `cell`, for the letters that `keys` have. An engine's `lower` may know only ASCII. */
function foldedText(engine: Engine, keys: readonly string[]): string {
  const letters = [...new Set(keys.join(''))].filter((letter) => {
    const capital = letter.toUpperCase();
    return letter > '\x7f' && capital !== letter && capital.toLowerCase() === letter;
  });
  let text = 'lower(cell)';
  if (letters.length > 0) {
    const capitals = letters.map((letter) => letter.toUpperCase());
    text = engine.translate(text, sqlText(engine, capitals.join('')), sqlText(engine, letters.join('')));
  }
  if (keys.some((key) => key.includes(' '))) text = engine.withPlainSpaces(text);
  return text;
}

/** PostgreSQL refuses a query with a character that the database's encoding lacks, as Latin-1 lacks separate accents. */
function lookUpForms(
  engine: Engine,
  text: string,
  entries: readonly Entry<string>[],
  otherwise: string,
): string {
  if (engine.name !== 'postgresql' || entries.every(([key]) => /^[ -~]*$/.test(key)))
    return lookUpText(engine, text, entries, otherwise);
  const hex = (key: string) =>
    Array.from(new TextEncoder().encode(key), (byte) => byte.toString(16).padStart(2, '0')).join('');
  const literals = entries.map(([key, code]): Entry<string> => [sqlText(engine, `\\x${hex(key)}`), code]);
  return lookUp(`convert_to(${text}, 'UTF8')`, literals, otherwise);
}

function lookUpFolded(engine: Engine, entries: readonly Entry<string>[]): string {
  if (entries.length === 0) return `${UNSEEN_CODE}`;
  const withoutPeriod = "substr(small, 1, length(small) - CAST(small LIKE '%__.' AS INTEGER))";
  const found = engine.where(
    { folded: withoutPeriod },
    lookUpForms(engine, 'folded', entries, `${UNSEEN_CODE}`),
  );
  return engine.where(
    {
      small: foldedText(
        engine,
        entries.map(([key]) => key),
      ),
    },
    found,
  );
}

/** Tries what `cellMatcher` tries on the trimmed text `cell`: a category, a number, a missing value, then any case. */
function fromText(engine: Engine, feature: Feature, exact: readonly Entry<Label>[]): string {
  const folded = foldedEntries(feature, exact);
  let code = lookUpFolded(engine, folded);
  const numbers = exact.filter((entry): entry is Entry<number> => typeof entry[0] === 'number');
  if (numbers.length > 0) {
    const plain = feature.spelling?.decimal === ',' ? "replace(cell, ',', '.')" : 'cell';
    const number = firstOf([[engine.isPlainNumber(plain), `CAST(${plain} AS ${engine.double})`]], 'NULL');
    code = engine.where({ number }, lookUpNumber(engine, 'number', numbers, code));
  }
  // Most categories are found in any case, and need not be listed once more.
  const codeOfFolded = new Map(folded);
  const isFound = ([label, own]: Entry<Label>) =>
    /^[ -~]{2,}$/.test(`${label}`) && codeOfFolded.get(foldCategory(`${label}`)) === own;
  const rest = exact
    .filter((entry) => !isFound(entry))
    .map(([label, own]): Entry<string> => [`${label}`, own]);
  const missing = missingWords(feature).map((word): Entry<string> => [word, 'NULL']);
  return lookUpText(engine, 'cell', [...missing, ...rest], code);
}

export function categoryInput(engine: Engine, feature: Feature, column: string): string {
  const { categories = [] } = feature;
  const exact = categories.map((label, code): Entry<Label> => [label, code]);
  const byValue = [...truthEntries(categories), ...numberEntries(feature, exact)];
  const text = `CAST(${column} AS TEXT)`;
  const truths = [...new Map(byValue)].filter(([value]) => value === 0 || value === 1);
  // SQLite stores NaN as NULL.
  if (engine.name !== 'sqlite') byValue.push([Number.NaN, 'NULL']);
  const inexact = firstOf(
    [
      [`${column} IS NULL`, 'NULL'],
      [
        engine.holdsNumbers(column),
        lookUpNumber(engine, engine.printedNumber(column), byValue, `${UNSEEN_CODE}`),
      ],
      [
        truths.length > 0 && engine.holdsBooleans(column),
        lookUpText(
          engine,
          text,
          truths.map(([value, code]) => [`${value === 1}`, code]),
          `${UNSEEN_CODE}`,
        ),
      ],
    ],
    engine.where({ cell: engine.trimmedText(column) }, fromText(engine, feature, exact)),
  );
  // A clean cell costs one lookup. A fraction is left to its value, since an engine may round it to print it.
  const printed = exact.filter(([label]) => typeof label !== 'number' || Number.isInteger(label));
  return lookUpText(
    engine,
    text,
    printed.map(([label, code]) => [`${label}`, code]),
    inexact,
  );
}
