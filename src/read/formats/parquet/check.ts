import type { ColumnMetaData, SchemaElement } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { readVarInt } from 'hyparquet/src/thrift.js';
import { compressors } from '../../input/codecs.js';
import { ensureSound } from '../../sheet.js';

/*
 * Hyparquet trusts the counts in a page, and one damaged byte there can exhaust the heap. This walks a
 * column's pages first. It uses hyparquet's inner modules, which is why that package's version is pinned.
 */

interface Reader {
  readonly view: DataView;
  offset: number;
}

const readerOf = (bytes: Uint8Array): Reader => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  offset: 0,
});

/** Some writers pad their last run of packed values to a whole block. */
const MOST_PADDING = 2 ** 16;

/** No run of the run-length and bit-packed encoding may go far past the values that the page has. */
function checkRuns(reader: Reader, end: number, bitWidth: number, valueCount: number): void {
  for (let seen = 0; seen < valueCount && reader.offset < end; ) {
    const header = readVarInt(reader);
    const [isPacked, length] = [header & 1, header >>> 1];
    seen += isPacked ? 8 * length : length;
    ensureSound(seen <= valueCount + MOST_PADDING);
    reader.offset += isPacked ? length * bitWidth : (bitWidth + 7) >> 3;
  }
}

function checkDataPage(bytes: Uint8Array, valueCount: number, encoding: string, isOptional: boolean): void {
  const page = readerOf(bytes);
  if (isOptional) {
    const end = 4 + page.view.getUint32(0, true);
    page.offset = 4;
    checkRuns(page, bytes.length, 1, valueCount);
    page.offset = end;
  }
  if (!encoding?.endsWith('DICTIONARY') || page.offset >= bytes.length) return;
  const bitWidth = bytes[page.offset++];
  if (bitWidth > 0) checkRuns(page, bytes.length, bitWidth, valueCount);
}

export function checkColumnChunk(
  file: Uint8Array,
  chunk: ColumnMetaData,
  field: SchemaElement,
  rowCount: number,
): void {
  if (field.num_children || field.repetition_type === 'REPEATED') return;
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const bytes = file.subarray(start, start + Number(chunk.total_compressed_size));
  const reader = readerOf(bytes);
  for (let rows = 0; rows < rowCount && reader.offset < bytes.length - 1; ) {
    const header = parquetHeader(reader);
    const { compressed_page_size: packedSize, uncompressed_page_size: size, data_page_header: data } = header;
    ensureSound(packedSize >= 0 && size <= Math.max(Number(chunk.total_uncompressed_size), 2 ** 26));
    ensureSound((header.dictionary_page_header?.num_values ?? 0) <= 8 * size);
    rows += (data ?? header.data_page_header_v2)?.num_values ?? 0;
    ensureSound(rows >= 0 && rows <= rowCount);
    const packed = bytes.subarray(reader.offset, reader.offset + packedSize);
    reader.offset += packedSize;
    if (!data) continue;
    const page = decompressPage(packed, size, chunk.codec, compressors);
    checkDataPage(page, data.num_values, data.encoding, field.repetition_type !== 'REQUIRED');
  }
}
