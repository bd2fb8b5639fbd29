import { unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { CopseError } from '../../../core/errors.js';
import { phrase, setting } from '../../../core/message.js';
import { findColumn, quote } from '../../../table/cells.js';
import { listNames } from '../../../table/choose-columns.js';
import { checkLimit, LIMITS } from '../../../table/limits.js';
import { gridSheet } from '../../layout/grid.js';
import { SAMPLE_ROWS } from '../../layout/header.js';
import type { ReadOptions } from '../../options.js';
import { cellText, parsing, type Sheet } from '../../sheet.js';

const XML_PART = /\.(xml|rels)$/;

/** Reads the archive's directory only. */
function checkArchive(bytes: Uint8Array): void {
  let [unpacked, isWorkbook] = [0, false];
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (XML_PART.test(name)) unpacked += originalSize;
      isWorkbook ||= name === 'xl/workbook.xml';
      return false;
    },
  });
  if (!isWorkbook) {
    throw new CopseError(
      'UNSUPPORTED',
      'This is a zip archive, but no xlsx workbook. Unpack it, or save the table as xlsx or CSV.',
    );
  }
  checkLimit(unpacked, LIMITS.documentBytes, 'decompressed bytes in a workbook', {
    cures: ['save the sheet as CSV, which is streamed'],
  });
}

/** The reader would inflate a large part in a `blob:` worker, and wait for ever where a page forbids those. */
function uncompressed(bytes: Uint8Array): ArrayBuffer {
  return zipSync(unzipSync(bytes, { filter: ({ name }) => XML_PART.test(name) }), { level: 0 })
    .buffer as ArrayBuffer;
}

type Worksheet = Awaited<ReturnType<typeof readWorkbook>>[number];

/** The first sheet that has the column we are after or, failing that, the shape of a table: not a cover. */
function likeliestSheet(sheets: readonly Worksheet[], { schema, target }: ReadOptions): Worksheet {
  const name = schema?.features[0]?.name ?? target;
  const hasName = ({ data }: Worksheet): boolean =>
    name !== undefined && data.slice(0, SAMPLE_ROWS).some((row) => findColumn(row.map(cellText), name) >= 0);
  const tables = sheets.filter(({ data }) => data.length > 1 && data[0].length > 1);
  return tables.find(hasName) ?? tables[0] ?? sheets[0] ?? { sheet: '', data: [] };
}

export async function openXlsx(bytes: Uint8Array<ArrayBuffer>, options: ReadOptions): Promise<Sheet> {
  const sheets = await parsing('xlsx', () => {
    checkArchive(bytes);
    return readWorkbook(uncompressed(bytes), { trim: false });
  });
  const names = sheets.map(({ sheet }) => sheet);
  const filled = sheets.filter(({ data }) => data.length > 0);
  const wanted = options.sheet;
  const named = typeof wanted === 'string' ? sheets[findColumn(names, wanted)] : undefined;
  const chosen =
    wanted === undefined ? likeliestSheet(filled, options) : (named ?? sheets[Number(wanted) - 1]);
  if (!chosen)
    throw new CopseError(
      'BAD_OPTION',
      `There is no sheet ${quote(wanted)}. The sheets are ${listNames(names)}.`,
      { option: 'sheet' },
    );
  const sheet = gridSheet(chosen.data, options);
  if (wanted === undefined && filled.length > 1) {
    sheet.notices.push({
      says: `Read the sheet ${quote(chosen.sheet)}.`,
      cures: [phrase`choose among ${listNames(names)} with ${setting('sheet')}`],
    });
  }
  return sheet;
}
