/*
 * Hyparquet trusts the lengths and counts in a file, and one damaged byte there can make it loop for ever or
 * exhaust the heap. So it is given one page at a time, once that is checked. This needs its inner modules,
 * which is why that package's version is pinned.
 */
import type { ColumnMetaData, SchemaTree } from 'hyparquet';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { convert, DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { deserializeTCompactProtocol, readVarInt } from 'hyparquet/src/thrift.js';
import { crc32 } from '../../../core/checksum.js';
import { compressors } from '../../input/codecs.js';
import { ensureSound } from '../../sheet.js';

interface Reader {
  readonly view: DataView;
  offset: number;
}

type PageHeader = ReturnType<typeof parquetHeader>;

/** One that can only go forward, so that whatever reads through it must end. */
function readerOf(bytes: Uint8Array): Reader {
  let position = 0;
  return {
    view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
    get offset() {
      return position;
    },
    set offset(next) {
      ensureSound(next >= position);
      position = next;
    },
  };
}

/** The file ends with its metadata, their length, and `PAR1`. */
export function checkFooter(file: Uint8Array): void {
  const length = readerOf(file).view.getUint32(file.length - 8, true);
  if (length <= file.length - 8) deserializeTCompactProtocol(readerOf(file.subarray(-8 - length)));
}

/** Some writers pad their last run of packed values to a whole block. */
const MOST_PADDING = 2 ** 16;

/** No run of the run-length and bit-packed encoding may go far past the values that the page has. */
function checkRuns(bytes: Uint8Array, bitWidth: number, valueCount: number): void {
  const reader = { view: readerOf(bytes).view, offset: 0 };
  for (let seen = 0; seen < valueCount && reader.offset < bytes.length; ) {
    const header = readVarInt(reader);
    const [isPacked, length] = [header & 1, header >>> 1];
    seen += isPacked ? 8 * length : length;
    ensureSound(seen <= valueCount + MOST_PADDING);
    reader.offset += isPacked ? length * bitWidth : (bitWidth + 7) >> 3;
  }
}

function checkValues(values: Uint8Array, encoding: string, count: number): void {
  if (values.length === 0) return;
  if (encoding.endsWith('DICTIONARY')) checkRuns(values.subarray(1), values[0], count);
  else if (encoding === 'RLE') checkRuns(values.subarray(4), 1, count);
  else if (encoding.startsWith('DELTA')) {
    const reader = readerOf(values);
    const [blockSize, miniblocks] = [readVarInt(reader), readVarInt(reader)];
    ensureSound(blockSize > 0 && miniblocks > 0 && blockSize % miniblocks === 0);
  }
}

/** Returns what the page's compressed part holds. Version 1 compresses the marks of its nulls too. */
function checkedContent(
  packed: Uint8Array,
  header: PageHeader,
  chunk: ColumnMetaData,
  isOptional: boolean,
): Uint8Array {
  const { uncompressed_page_size: size, data_page_header: first, data_page_header_v2: second } = header;
  ensureSound(size >= 0 && size <= Math.max(Number(chunk.total_uncompressed_size), 2 ** 26));
  ensureSound(header.crc === undefined || header.crc === crc32(packed));
  if (header.type === 'DATA_PAGE_V2' && second) {
    const marksEnd = second.definition_levels_byte_length;
    ensureSound(second.repetition_levels_byte_length === 0 && marksEnd >= 0 && second.num_nulls >= 0);
    if (isOptional) checkRuns(packed, 1, second.num_values);
    const codec = second.is_compressed && size > marksEnd ? chunk.codec : 'UNCOMPRESSED';
    const values =
      size > marksEnd
        ? decompressPage(packed.subarray(marksEnd), size - marksEnd, codec, compressors)
        : new Uint8Array();
    checkValues(values, second.encoding, second.num_values - second.num_nulls);
    return values;
  }
  const content = decompressPage(packed, size, chunk.codec, compressors);
  ensureSound((header.dictionary_page_header?.num_values ?? 0) <= 8 * size);
  if (header.type !== 'DATA_PAGE' || !first) return content;
  if (isOptional) checkRuns(content.subarray(4), 1, first.num_values);
  const valuesStart = isOptional ? 4 + readerOf(content).view.getUint32(0, true) : 0;
  checkValues(content.subarray(valuesStart), first.encoding, first.num_values);
  return content;
}

/** The cells of a column that is not nested, in one row group. `schemaPath` is the root and the column. */
export function* readPages(
  file: Uint8Array,
  chunk: ColumnMetaData,
  schemaPath: SchemaTree[],
  rowCount: number,
): Generator<ArrayLike<unknown>> {
  const { element } = schemaPath[1];
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const bytes = file.subarray(start, start + Number(chunk.total_compressed_size));
  const reader = readerOf(bytes);
  const utf8 = element.type === 'BYTE_ARRAY' && element.scale === undefined;
  const column = {
    ...chunk,
    pathInSchema: [element.name],
    element,
    schemaPath,
    parsers: DEFAULT_PARSERS,
    utf8,
  };
  let dictionary: ReturnType<typeof convert> | undefined;
  for (let rowsLeft = rowCount; rowsLeft > 0; ) {
    const header = parquetHeader(reader);
    const count =
      (header.type === 'DATA_PAGE' ? header.data_page_header : header.data_page_header_v2)?.num_values ?? 0;
    ensureSound(count >= 0 && count <= rowsLeft && header.compressed_page_size >= 0);
    const packed = bytes.subarray(reader.offset, reader.offset + header.compressed_page_size);
    const content = checkedContent(packed, header, chunk, element.repetition_type !== 'REQUIRED');
    const decoder = { ...column, compressors: { [chunk.codec]: () => content } };
    const { data = [] } = readPage(reader, header, decoder, dictionary, 0);
    if (header.type === 'DICTIONARY_PAGE') dictionary = convert(data, decoder);
    else {
      // An index past the dictionary gives undefined.
      ensureSound(data.length === count && !(Array.isArray(data) && data.includes(undefined)));
      rowsLeft -= count;
      yield data;
    }
  }
}
