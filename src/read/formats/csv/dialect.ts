/** Finds how a file separates and quotes its cells. */
import { mean } from '../../../core/arrays.js';
import { CopseError } from '../../../core/errors.js';
import { phrase, setting } from '../../../core/message.js';
import { quote } from '../../../core/words.js';
import { findColumn } from '../../../table/cells.js';
import { isValue } from '../../layout/first-row.js';
import { knownName, SAMPLE_ROWS } from '../../layout/header.js';
import { isComment, type SampleRow } from '../../layout/titles.js';
import type { ReadOptions } from '../../options.js';
import { CsvScanner, type Dialect, isBlankFrom, type ScannedRows, textAt, WHITESPACE } from './scan.js';

/** Each is likelier than the next to be a delimiter wherever it occurs: commas are also in numbers and text. */
const DELIMITERS = ['\t', ';', ',', '|', WHITESPACE];
export const FEWEST_SAMPLE_ROWS = 8;
/** Some of these would pass for a date. */
const SPACED_NUMBERS = /^[-\d.]+(\s+[-\d.]+)+$/;
/** The cells of each row that are weighed. */
const MOST_CELLS = 30;

/** The commonest width above one, the earliest in a tie, and the number of rows that have it. */
export function usualWidth(widths: readonly number[]): [width: number, rows: number] {
  const rowsOfWidth = new Map<number, number>();
  for (const width of widths) if (width > 1) rowsOfWidth.set(width, (rowsOfWidth.get(width) ?? 0) + 1);
  return [...rowsOfWidth].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [1, 0]);
}

/** A broken quote further down must not hide the delimiter, or its message would be lost. */
function scanSample(head: Uint8Array, isWhole: boolean, dialect: Dialect): ScannedRows | undefined {
  for (const rowCount of [SAMPLE_ROWS, FEWEST_SAMPLE_ROWS, 1]) {
    try {
      return new CsvScanner(dialect).scan(head, 1, isWhole, rowCount);
    } catch {}
  }
  return undefined;
}

/** A cell that is not UTF-8 is reported once the delimiter is known. */
function lenientText(rows: ScannedRows, row: number, column: number): string {
  try {
    return textAt(rows, row, column).trim();
  } catch {
    return '\ufffd';
  }
}

/** What a delimiter makes of the first rows, but for blanks and comments. */
interface Cut {
  readonly delimiter: string;
  readonly firstWidth: number;
  readonly width: number;
  /** The share of the rows that have that width. */
  readonly agreement: number;
  /** The start of a few of those rows. */
  cells(): string[][];
}

function cutBy(head: Uint8Array, isWhole: boolean, dialect: Dialect): Cut | undefined {
  const { delimiter } = dialect;
  if (delimiter !== WHITESPACE && !head.includes(delimiter.charCodeAt(0))) return undefined;
  const rows = scanSample(head, isWhole, dialect);
  if (!rows) return undefined;
  const filled = [...rows.widths.keys()].filter((row) => !isBlankFrom(rows, row, 0));
  const startOf = (row: number): string => String.fromCharCode(head[rows.fences[rows.starts[row]] + 1]);
  const uncommented = filled.filter((row) => !isComment(startOf(row)));
  const kept = uncommented.length > 0 ? uncommented : filled;
  const widths = kept.map((row) => rows.widths[row]);
  const [width, count] = usualWidth(widths);
  // A comma in some rows of a lone column is a ragged row; any other sign there is only text.
  if (count === 0 || (delimiter !== ',' && count <= widths.length / 2 && widths[0] === 1)) return undefined;
  const cellsOf = (row: number): string[] =>
    Array.from({ length: Math.min(width, MOST_CELLS) }, (_, column) => lenientText(rows, row, column));
  const usualRows = kept.filter((row) => rows.widths[row] === width);
  const cells = () =>
    usualRows
      .slice(count > 1 ? 1 : 0)
      .slice(-4)
      .map(cellsOf);
  return { delimiter, firstWidth: widths[0], width, agreement: count / widths.length, cells };
}

/** Spaces are in most text, so they separate cells only where the rows agree well or hold several numbers. */
function spacesSeparate({ firstWidth, width, agreement, cells }: Cut): boolean {
  if (firstWidth > 1 && firstWidth >= width - 1 && agreement > 0.6) return true;
  const isOneValue = (row: string[]): boolean => firstWidth === 1 && isValue(row.join(' '));
  return agreement >= 0.5 && cells().every((row) => row.filter(isValue).length > 1 && !isOneValue(row));
}

/** A good delimiter cuts the rows alike, frees their numbers, and leaves no likelier delimiter in a cell. */
function scoreOf({ delimiter, firstWidth, width, agreement, cells }: Cut): number {
  const likelier = DELIMITERS.slice(0, DELIMITERS.indexOf(delimiter));
  const scoreOfCell = (cell: string): number => {
    if (!cell) return 0.5;
    if (isValue(cell) && !SPACED_NUMBERS.test(cell)) return 1;
    return likelier.some((sign) => cell.includes(sign)) ? -1 : 0;
  };
  const cleanness = mean(cells().flat().map(scoreOfCell));
  return agreement + (firstWidth === width ? 0.5 : 0) + cleanness - (delimiter === WHITESPACE ? 0.4 : 0);
}

/** Whether cells are in single quotes, as Weka and OpenML write them: then hardly any other apostrophe is. */
function hasSingleQuotes(text: string, { schema }: ReadOptions): boolean {
  // A model that learned from cells with their quotes on needs them.
  const learned = [...(schema?.features ?? []), schema?.targetFeature];
  const labels = learned.flatMap((feature) => [feature?.name, feature?.categories?.[0]]);
  if (!text.includes("'") || labels.some((label) => /^'.*'$/.test(String(label)))) return false;
  let cells = 0;
  const rest = text.replace(/"[^"]*"|(?<=^|[,;|\s])'(?:[^'\\\n]|\\.|'')*'(?=$|[,;|\s])/g, (quoted) => {
    if (quoted[0] === "'") cells++;
    return '';
  });
  return cells > 1 && rest.split("'").length - 1 <= cells / 10;
}

/** `head` is the start of the file, and `text` is the same. */
export function findDialect(head: Uint8Array, text: string, isWhole: boolean, options: ReadOptions): Dialect {
  const singleQuotes = hasSingleQuotes(text, options);
  const named = options.delimiter ?? (options.format === 'tsv' ? '\t' : undefined);
  if (named) return { delimiter: named.replace(/^(tab|\\t)$/, '\t'), singleQuotes };
  const isLoneName = findColumn(text.split(/[\r\n]/, 1), knownName(options) ?? '\n') === 0;
  const cuts = DELIMITERS.flatMap(
    (delimiter) => cutBy(head, isWhole, { delimiter, singleQuotes }) ?? [],
  ).filter((cut) => cut.delimiter !== WHITESPACE || (!isLoneName && spacesSeparate(cut)));
  const scores = cuts.map((cut) => (cuts.length > 1 ? scoreOf(cut) : 0));
  return { delimiter: cuts[scores.indexOf(Math.max(...scores))]?.delimiter ?? ',', singleQuotes };
}

/** Refuses a lone column whose cells are really whole rows. */
export function refuseUncutRows([first, ...rows]: readonly SampleRow[]): void {
  const texts = rows
    .map(({ cells }) => cells[0])
    .filter((text) => !isValue(text) && !/^\d+(:\d\d)+$/.test(text));
  const mostRows = (test: (text: string) => boolean): boolean => texts.filter(test).length > rows.length / 2;
  const sign =
    [...'\t;,|:~^\x01\x1f'].find((sign) =>
      mostRows((text) => text.split(sign).length > (first.cells[0].includes(sign) ? 1 : 3)),
    ) ?? (mostRows((text) => text.split(/\s+/).filter(isValue).length > 1) ? ' ' : undefined);
  if (!sign) return;
  const delimiter = sign === ' ' ? WHITESPACE : sign === '\t' ? 'tab' : sign;
  const cures = [
    DELIMITERS.includes(sign)
      ? 'remove any quotes around whole lines, and give every line the same number of cells'
      : sign < ' '
        ? 'save it as CSV'
        : phrase`pass ${setting('delimiter', delimiter)}`,
    phrase`pass ${setting('delimiter', ',')} if it is one column`,
  ];
  const says = `Each line came out as one cell, though it is full of ${sign === ' ' ? 'numbers and spaces' : quote(sign)}.`;
  throw new CopseError('AMBIGUOUS_DATA', says, { line: first.line, cures });
}
