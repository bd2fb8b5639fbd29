import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { CopseError } from '../core/errors.js';
import { findColumn, quote } from '../table/cells.js';
import { listNames } from '../table/choose-columns.js';
import { checkLimit, LIMITS } from '../table/limits.js';
import { gridSheet } from './grid.js';
import type { ReadOptions } from './options.js';
import { parsing, type Sheet } from './sheet.js';

/** Reads the archive's directory only. */
function checkArchive(bytes: Uint8Array): void {
  let [unpacked, isWorkbook] = [0, false];
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(xml|rels)$/.test(name)) unpacked += originalSize;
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
  checkLimit(
    unpacked,
    LIMITS.documentBytes,
    'decompressed bytes in a workbook; save the sheet as CSV, which is streamed',
  );
}

export async function openXlsx(bytes: Uint8Array<ArrayBuffer>, options: ReadOptions): Promise<Sheet> {
  const sheets = await parsing('xlsx', () => {
    checkArchive(bytes);
    return readWorkbook(bytes.buffer, { trim: false });
  });
  const names = sheets.map(({ sheet }) => sheet);
  const filled = sheets.filter(({ data }) => data.length > 0);
  const wanted = options.sheet;
  const named = typeof wanted === 'string' ? sheets[findColumn(names, wanted)] : undefined;
  const chosen = wanted === undefined ? (filled[0] ?? { data: [] }) : (named ?? sheets[Number(wanted) - 1]);
  if (!chosen)
    throw new CopseError(
      'BAD_OPTION',
      `There is no sheet ${quote(wanted)}. The sheets are ${listNames(names)}.`,
    );
  const sheet = gridSheet(chosen.data, options);
  if (wanted === undefined && filled.length > 1) {
    sheet.notices.push(
      `Read the sheet ${quote(chosen.sheet)}. Choose among ${listNames(names)} with --sheet.`,
    );
  }
  return sheet;
}
