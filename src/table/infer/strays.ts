/** What to tell the user about words among numbers or dates. */
import { type Message, type Phrase, phrase, setting } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { foldCategory } from '../cells.js';
import type { ColumnPlan, SourceFacts } from './column-plan.js';
import { asType, columnNotice, type Fault, missingCure } from './faults.js';
import { type Notation, readValue } from './notation.js';
import { DATE_ORDERS, MOST_PLACEHOLDERS, type Survey } from './survey.js';

export const TOTAL =
  /^(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt|totaal|totale|итого|合计|总计|合計)(?![a-zà-ÿ])/i;

/** More different words than this are no spellings of a missing value. */
const MOST_WORDS_LISTED = 20;

/** The cells that do not fit a column's notation. */
export class Strays {
  /** By their folded text, in the order of the rows. */
  readonly #words = new Map<string, string>();
  #firstRow = -1;

  add(text: string, findRow: () => number): void {
    if (this.#firstRow < 0) this.#firstRow = findRow();
    if (this.#words.size > MOST_WORDS_LISTED) return;
    const key = foldCategory(text);
    if (!this.#words.has(key)) this.#words.set(key, text);
  }

  fault({ name, type }: ColumnPlan, source: SourceFacts, notation: Notation): Fault | undefined {
    const words = [...this.#words.values()];
    if (words.length === 0) return undefined;
    const [first, ...others] = words;
    const row = this.#firstRow;
    const fault = (problem: string, ...cures: Phrase[]): Fault => ({
      code: 'BAD_DATA',
      column: name,
      row,
      says: `${quote(first)} ${problem}`,
      cures,
    });
    if (TOTAL.test(first)) return fault('looks like a totals row', 'remove that row');
    if (first === name) return fault('repeats the header', 'remove that row');
    const isListed = words.length <= MOST_WORDS_LISTED;
    const more = isListed ? others : others.slice(0, 3);
    const nor = `, nor ${more.length > 1 ? 'are' : 'is'} ${more.map(quote).join(', ')}${isListed ? '' : ' and others'}`;
    const misfit = otherSpelling(first, notation);
    const problem =
      misfit ?? `is not a ${notation.type === 'date' ? 'date' : 'number'}${more.length ? nor : ''}`;
    const cures: Phrase[] = ['fix the cells'];
    const { line } = source.locate(row);
    if (row === 0 && line && source.isGrid && !/^\d/.test(first)) {
      cures.push('remove that row if it is a row of units');
      cures.push(phrase`pass ${setting('headerLine', line)} if it is the header`);
    }
    return { ...fault(problem, ...cures), missing: isListed && !misfit ? words : [], asCategories: !type };
  }
}

/** Says so if a cell is a value that is only spelled otherwise than its column. */
function otherSpelling(text: string, notation: Notation): string | undefined {
  const fits = (other: Partial<Notation>): boolean =>
    readValue(text, { ...notation, ...other }) !== undefined;
  if (fits({})) return "does not have the column's currency or percent sign";
  if (notation.type === 'date' && DATE_ORDERS.some((dateOrder) => fits({ dateOrder })))
    return `does not fit the column's date order${notation.dateOrder ? ` (${notation.dateOrder})` : ''}`;
  if (notation.type === 'numeric' && (fits({ decimal: ',' }) || fits({ decimal: '.' })))
    return `does not fit the column's decimal mark (${quote(notation.decimal ?? '.')})`;
  return undefined;
}

/** Columns of mostly numbers are sometimes categories, but not always, so the user is told. */
export function categoryNotices(plan: ColumnPlan, source: SourceFacts, survey: Survey): Message[] {
  const { name, type, lenient } = plan;
  if (type || lenient) return [];
  const { codeReason, word, filled, numbers, dates, distinctWords, mixedMeasures, units } = survey;
  const because = (reason: string, ...cures: Phrase[]): Message[] => [
    columnNotice(name, `read as categories, since ${reason}`, ...cures),
  ];
  if (mixedMeasures && dates === 0 && mixedMeasures.count > 2) {
    const [first, second] = mixedMeasures.uses.map(({ cell }) => quote(cell));
    return because(`${first} and ${second} have different units`, 'if they are amounts, write them in one');
  }
  if (!units && Math.max(numbers, dates) <= filled / 2) return [];
  if (numbers === filled) {
    const reason =
      codeReason ?? (plan.isText ? 'the file stores text' : 'its numbers are too long to tell apart');
    return because(reason, phrase`if they are amounts, pass ${asType([name], 'numeric')}`);
  }
  if (codeReason) return because(codeReason);
  if (!word || distinctWords > MOST_PLACEHOLDERS) return [];
  return because(
    `${quote(word)} is not a ${dates > numbers ? 'date' : 'number'}`,
    missingCure([word], source),
  );
}
