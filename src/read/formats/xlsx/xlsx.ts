import { CopseError } from '../../../core/errors.js';
import { memoized } from '../../../core/memoized.js';
import { phrase, setting } from '../../../core/message.js';
import { listNames, quote } from '../../../core/words.js';
import { findColumn } from '../../../table/cells.js';
import { type Declaration, IN_SECONDS } from '../../../table/infer/column-plan.js';
import { checkDensity } from '../../../table/limits.js';
import type { Archive } from '../../input/zip.js';
import { gridSheet } from '../../layout/grid.js';
import { knownName, SAMPLE_ROWS } from '../../layout/header.js';
import type { ReadOptions } from '../../options.js';
import { cellText, parsing, type Sheet } from '../../sheet.js';
import { readWorkbook, type SheetEntry, type Workbook } from './workbook.js';
import { DAY_ZERO, readWorksheet, type Worksheet } from './worksheet.js';

/** Of each sheet's XML, enough to tell a table from a cover. */
const SAMPLE_BYTES = 2 ** 18;

function namedSheet({ sheets }: Workbook, wanted: string | number): SheetEntry {
  const names = sheets.map(({ name }) => name);
  const sheet =
    (typeof wanted === 'string' && sheets[findColumn(names, wanted)]) || sheets[Number(wanted) - 1];
  if (sheet?.path) return sheet;
  const problem = sheet
    ? `The sheet ${quote(sheet.name)} is a chart.`
    : `There is no sheet ${quote(wanted)}.`;
  throw new CopseError('BAD_OPTION', `${problem} The sheets are ${listNames(names)}.`, { option: 'sheet' });
}

/** The first sheet that has the column we are after or, failing that, the shape of a table: not a cover. */
function likeliestSheet(
  samples: ReadonlyMap<SheetEntry, Worksheet>,
  options: ReadOptions,
): SheetEntry | undefined {
  const name = knownName(options);
  const tables = [...samples].filter(([, { rows }]) => {
    const fullRows = rows.filter(({ cells }) => Object.keys(cells).length > 1);
    return fullRows.length > 1;
  });
  const hasName = ({ rows }: Worksheet): boolean =>
    name !== undefined &&
    rows.slice(0, SAMPLE_ROWS).some(({ cells }) => findColumn(Object.values(cells).map(cellText), name) >= 0);
  return (tables.find(([, sample]) => hasName(sample)) ?? tables[0] ?? [...samples][0])?.[0];
}

/** Gives a merged range's value to its cells in the rows after `afterLine`: to its first column, or to all. */
function spreadMerges(sheet: Worksheet, columns: 'first' | 'all', afterLine = 0): void {
  const rowAt = new Map(sheet.merges.length > 0 ? sheet.rows.map(({ line, cells }) => [line, cells]) : []);
  const lastLine = sheet.rows.at(-1)?.line ?? 0;
  let area = 0;
  for (const [first, last] of sheet.merges) {
    const value = rowAt.get(first.line)?.[first.column];
    const [top, bottom] = [Math.max(first.line, afterLine + 1), Math.min(last.line, lastLine)];
    const end = columns === 'all' ? Math.min(last.column + 1, sheet.width) : first.column + 1;
    if (value === undefined || !(top <= bottom && first.column < end)) continue;
    area += (bottom - top + 1) * (end - first.column);
    checkDensity(area, 1, sheet.valueCount, 'value');
    for (let line = top; line <= bottom; line++) {
      const cells = rowAt.get(line) ?? [];
      for (let column = first.column; column < end; column++) cells[column] = value;
    }
  }
}

const withTimes = (declaration: Declaration | undefined): Declaration => ({
  spelling: { ...declaration?.spelling, ...IN_SECONDS },
  convert: (cell) => (cell instanceof Date ? (+cell - DAY_ZERO) / 1000 : cell),
});

function tableOf(worksheet: Worksheet, options: ReadOptions): Sheet {
  const { rows, width, valueCount, timeSurplus } = worksheet;
  checkDensity(
    rows.at(-1)?.line ?? 0,
    width,
    valueCount,
    'value',
    'clear the cells that lie far outside the table',
  );
  // A title that is merged across the table must not look like a full row, so that waits for the header.
  spreadMerges(worksheet, 'first');
  const sheet = gridSheet(rows, options, width);
  spreadMerges(worksheet, 'all', sheet.lastHeaderLine);
  const declarations = sheet.names.map((_, column) =>
    timeSurplus[column] > 0 ? withTimes(sheet.declarations?.[column]) : (sheet.declarations?.[column] ?? {}),
  );
  return { ...sheet, declarations };
}

export async function openXlsx(archive: Archive, workbookPath: string, options: ReadOptions): Promise<Sheet> {
  const workbook = await parsing('xlsx', () => readWorkbook(archive, workbookPath));
  const xmlOf = memoized(({ path = '' }: SheetEntry) => workbook.unpack(path));
  const visible = workbook.sheets.filter(({ path, isHidden }) => path && !isHidden);
  const samples = new Map<SheetEntry, Worksheet>();
  for (const entry of options.sheet === undefined && visible.length > 1 ? visible : []) {
    const sample = await parsing('xlsx', () =>
      readWorksheet(xmlOf(entry).subarray(0, SAMPLE_BYTES), workbook, true),
    );
    if (sample.rows.length > 0) samples.set(entry, sample);
  }
  const chosen =
    options.sheet === undefined
      ? (likeliestSheet(samples, options) ?? visible[0])
      : namedSheet(workbook, options.sheet);
  const choice = phrase`choose among ${listNames(workbook.sheets.map(({ name }) => name))} with ${setting('sheet')}`;
  if (!chosen)
    throw new CopseError('BAD_FILE', 'The workbook has no visible worksheet.', { cures: [choice] });
  const sheet = tableOf(await parsing('xlsx', () => readWorksheet(xmlOf(chosen), workbook)), options);
  if (samples.size > 1)
    sheet.notices.unshift({ says: `Read the sheet ${quote(chosen.name)}.`, cures: [choice] });
  return sheet;
}
