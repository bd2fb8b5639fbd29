import { CopseError } from '../../core/errors.js';
import { type Message, phrase, setting } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { findColumn } from '../../table/cells.js';
import { checkLimit, LIMITS } from '../../table/limits.js';
import { encodingError } from '../input/text.js';
import type { ReadOptions, Schema } from '../options.js';
import type { Sheet } from '../sheet.js';
import { isValue, judgeFirstRow } from './first-row.js';
import { countTitleRows, extentOf, isComment, rowsBelow, type SampleRow } from './titles.js';

/** The rows that are looked at to find the delimiter and the header. */
export const SAMPLE_ROWS = 60;

/** Where a grid of cells holds its table. */
export interface Layout extends Pick<Sheet, 'names' | 'unnamed' | 'declarations' | 'notices'> {
  /** Rows that start on later lines are data. */
  readonly lastHeaderLine: number;
}

const preview = ({ cells }: SampleRow): string => quote(cells.filter(Boolean).slice(0, 6).join(', '));

/** A column that the caller expects. The row that has it is the header. */
export const knownName = ({ schema, target }: ReadOptions): string | undefined =>
  schema?.features[0]?.name ?? target;

const positionNames = (count: number): string[] => Array.from({ length: count }, (_, index) => `x${index}`);

/** The number of columns in the model's training file, if that had no header. */
const trainedWidth = (schema: Schema | undefined): number =>
  Number(schema?.features[0]?.spelling?.columns ?? 0);

function headerlessLayout(
  rows: readonly SampleRow[],
  schema: Schema | undefined,
  notices: Message[],
): Layout {
  // The first row may be one with doubled tabs.
  const width = rows.map(({ cells }) => cells.length).sort((a, b) => a - b)[(rows.length - 1) >> 1];
  const extent = Math.min(width, Math.max(...rows.map(extentOf)));
  const trained = trainedWidth(schema);
  let names = positionNames(width);
  if (trained && !(extent <= trained && trained <= width)) {
    if (width !== trained - 1) {
      const expected = `the training file had ${trained}, or ${trained - 1} without the target`;
      throw new CopseError(
        'BAD_DATA',
        `The file has no header and ${width} columns, but ${expected}. Give it the same columns, or a header with the names x0, x1, ….`,
      );
    }
    names = positionNames(trained).filter((name) => name !== schema?.targetFeature.name);
  }
  return {
    names,
    lastHeaderLine: rows[0].line - 1,
    unnamed: new Set(names.map((_, column) => column).slice(extent)),
    declarations: names.map(() => ({ spelling: { columns: String(extent) } })),
    notices,
  };
}

/** R and pandas can give each row a name of its own, and leave that column out of the header. */
function namesItsRows(header: SampleRow, below: readonly SampleRow[], mayBeAnyNumbers: boolean): boolean {
  const width = header.cells.length + 1;
  const rowNames = below.map(({ cells }) => cells[0]);
  const isOneWider =
    below.every(({ cells }) => cells.length === width) && below.some((row) => extentOf(row) === width);
  const counts = rowNames.length > 4 && rowNames.every((name, at) => +name === +rowNames[0] + at);
  return (
    isOneWider &&
    new Set(rowNames).size === below.length &&
    (mayBeAnyNumbers || counts || !rowNames.some(isValue))
  );
}

/** As pandas names it, also in a file that it has read and written again. */
function unnamedColumn(column: number, taken: ReadonlySet<string>): string {
  let name = `Unnamed: ${column}`;
  for (let count = 1; taken.has(name); count++) name = `Unnamed: ${column}.${count}`;
  return name;
}

function headerLayout(
  [row, ...below]: readonly SampleRow[],
  numbersNameRows: boolean,
  notices: Message[],
): Layout {
  let { cells } = row;
  if (/^(#+|%)$/.test(cells[0]) && cells.length - 1 === below[0]?.cells.length) cells = cells.slice(1);
  else if (namesItsRows(row, below, numbersNameRows)) {
    cells = ['', ...cells];
    notices.push('The header is one name short, so the first column was taken for the names of the rows.');
  }
  const taken = new Set(cells);
  return {
    names: cells.map((name, column) => name || unnamedColumn(column, taken)),
    lastHeaderLine: row.line,
    unnamed: new Set(cells.flatMap((name, column) => (name ? [] : [column]))),
    notices,
  };
}

/** Whether the table's first row, the first of `rows`, is its header. */
function hasHeader(
  rows: readonly SampleRow[],
  options: ReadOptions,
  isUnderTitle: boolean,
  notices: Message[],
): boolean {
  const [row] = rows;
  const { line, cells } = row;
  const known = knownName(options);
  if (options.headerLine || (known !== undefined && findColumn(cells, known) >= 0)) return true;
  if (trainedWidth(options.schema)) return false;
  const verdict = judgeFirstRow(cells, rowsBelow(rows, 0));
  if (verdict === 'names') return true;
  const orNames = phrase`pass ${setting('header', true)} if it holds their names`;
  // One name above two columns may as well be one column with decimal commas.
  if (verdict === 'data' && !(isUnderTitle && cells.length === 2)) {
    const says = `Line ${line} looks like data, so the columns are named x0, x1, and so on.`;
    notices.push({ says, cures: [orNames], details: { line } });
    return false;
  }
  throw new CopseError(
    'AMBIGUOUS_DATA',
    `Line ${line} could be data or the columns' names (${preview(row)}).`,
    {
      line,
      cures: [phrase`pass ${setting('header', false)} to name the columns x0, x1, and so on`, orNames],
    },
  );
}

interface Surroundings {
  readonly blankLines: readonly number[];
  /** A number in an extra first column cannot be half of a number with a comma. */
  readonly numbersNameRows?: boolean;
}

/** Finds the table among the first rows, none of them blank, of a CSV file or a worksheet. */
export function findLayout(
  sample: readonly SampleRow[],
  options: ReadOptions,
  { blankLines, numbersNameRows = false }: Surroundings,
): Layout {
  const { header, headerLine, schema } = options;
  if (sample.length === 0)
    throw new CopseError('BAD_FILE', `The file is empty${headerLine ? ` from line ${headerLine} on` : ''}.`);
  for (const { cells } of sample) checkLimit(cells.length, LIMITS.columns, 'columns');
  if (sample[0].cells.some((cell) => cell.includes('\0'))) throw encodingError(sample[0].line);

  const titleCount = headerLine ? 0 : countTitleRows(sample, blankLines);
  const rows = sample.slice(titleCount);
  const notices: Message[] = [];
  const { line } = rows[0];
  if (titleCount > 0) {
    const says = `Took line ${line} as the start of the table, and skipped what is above it (${preview(sample[0])}).`;
    notices.push({
      says,
      cures: [phrase`name another line with ${setting('headerLine')}`],
      details: { line },
    });
  }
  const isUnderTitle = titleCount > 0 && !isComment(sample[titleCount - 1].cells[0]);
  return (header ?? hasHeader(rows, options, isUnderTitle, notices))
    ? headerLayout(rows, numbersNameRows, notices)
    : headerlessLayout(rows, schema, notices);
}
