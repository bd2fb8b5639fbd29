/** What is wrong with columns, gathered so that one error reports them all. */
import { CopseError } from '../../core/errors.js';
import { type Message, type Phrase, phrase, type Setting, setting } from '../../core/message.js';
import { counted, quote } from '../../core/words.js';
import type { ColumnType } from '../column.js';
import type { Place, SourceFacts } from './column-plan.js';

export interface Fault {
  readonly code: 'BAD_DATA' | 'AMBIGUOUS_DATA';
  readonly column: string;
  /** The first that has the fault, from 0. */
  readonly row: number;
  /** A sentence without its full stop. */
  readonly says: string;
  readonly cures: readonly Phrase[];
  /** The cures below are each given once, for all the columns that they help. Every stray word: */
  readonly missing?: readonly string[];
  readonly asCategories?: boolean;
  readonly ignore?: boolean;
}

/** Stands for a cell that a reader has no single value for. It is a fault only in a column that is used. */
export class Unreadable {
  readonly says: string;
  readonly cure: string;

  constructor(says: string, cure: string) {
    this.says = says;
    this.cure = cure;
  }
}

export const NESTED = new Unreadable(
  'a cell must hold one value, not a list or an object',
  'flatten the column',
);

const MOST_COLUMNS_DESCRIBED = 20;

export const placeText = ({ row, line }: Place): string => `row ${row}${line ? ` (line ${line})` : ''}`;

export const asType = (names: readonly string[], type: ColumnType): Setting =>
  setting('types', Object.fromEntries(names.map((name) => [name, type])));

export const columnNotice = (column: string, says: Phrase, ...cures: Phrase[]): Message => ({
  says: phrase`Column ${quote(column)}: ${says}.`,
  cures,
  details: { column },
});

export function missingCure(words: readonly string[], { kind, missing = [] }: SourceFacts): Phrase {
  if (kind === 'memory') return 'write a missing value as null';
  const meaning = words.length > 1 ? 'they stand for missing values' : 'it stands for a missing value';
  return phrase`pass ${setting('missing', [...missing, ...words])} if ${meaning}`;
}

export function faultError(faults: readonly Fault[], source: SourceFacts): CopseError {
  const sentences = faults
    .slice(0, MOST_COLUMNS_DESCRIBED)
    .map(({ column, row, says }) => `Column ${quote(column)}, ${placeText(source.locate(row))}: ${says}.`);
  const untold = faults.length - sentences.length;
  if (untold > 0) sentences.push(`There are faults in ${counted(untold, 'more column')}.`);

  const ownCures = new Map(faults.flatMap(({ cures }) => cures).map((cure) => [JSON.stringify(cure), cure]));
  const cures = [...ownCures.values()];
  const words = [...new Set(faults.flatMap(({ missing }) => missing ?? []))];
  const namesWith = (cure: 'asCategories' | 'ignore'): string[] =>
    faults.filter((fault) => fault[cure]).map(({ column }) => column);
  const [retyped, ignored] = [namesWith('asCategories'), namesWith('ignore')];
  if (words.length > 0) cures.push(missingCure(words, source));
  if (retyped.length > 0) cures.push(phrase`pass ${asType(retyped, 'categorical')}`);
  if (ignored.length > 0) cures.push(phrase`pass ${setting('ignore', ignored)}`);
  const [{ code, column, row }] = faults;
  return new CopseError(code, sentences.join(' '), { column, ...source.locate(row), cures });
}
