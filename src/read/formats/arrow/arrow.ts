import { CompressionType, getCompressionCodec, setCompressionCodec, tableFromIPC } from '@uwdata/flechette';
import { decompressZstd } from 'hyparquet-compressors';
import { columnSource } from '../../../table/data.js';
import { checkLimit, LIMITS } from '../../../table/limits.js';
import { decompressLz4Frame } from '../../input/codecs.js';
import { cellBatches, ensureSound, parsing, type RowBatch, type Sheet } from '../../sheet.js';
import { checkArrowMetadata } from './check.js';

/** The most that Zstandard can reach, which is more than LZ4 can. */
const BEST_RATIO = 2 ** 15;

/** Pandas writes Feather with LZ4 by default. The codecs count what they unpack, for one file at a time. */
function registerCodecs(): void {
  let unpacked = 0;
  const register = (type: 0 | 1, decompress: (bytes: Uint8Array, size: number) => Uint8Array): void => {
    const decode = (bytes: Uint8Array, size = 0): Uint8Array => {
      ensureSound(size >= 0 && size <= bytes.length * BEST_RATIO);
      unpacked += size;
      checkLimit(unpacked, LIMITS.binaryBytes, 'decompressed bytes of Arrow');
      return decompress(bytes, size);
    };
    // A codec is global, so one that the program registered for writing is kept.
    const encode = getCompressionCodec(type)?.encode ?? ((bytes: Uint8Array) => bytes);
    setCompressionCodec(type, { decode, encode });
  };
  register(CompressionType.LZ4_FRAME, decompressLz4Frame);
  register(CompressionType.ZSTD, (bytes, size) => decompressZstd(bytes, new Uint8Array(size)));
}

export async function openArrow(bytes: Uint8Array): Promise<Sheet> {
  const { names, rowCount, column } = await parsing('Arrow', () => {
    checkArrowMetadata(bytes);
    registerCodecs();
    const table = tableFromIPC(bytes, { useBigInt: true });
    ensureSound(table.children.every(({ length }) => length === table.numRows));
    return columnSource(table);
  });
  checkLimit(rowCount * names.length, LIMITS.cells, 'cells in a table');
  async function* batches(wanted: readonly number[]): AsyncGenerator<RowBatch> {
    const columns = new Map(
      await parsing('Arrow', () => wanted.map((index) => [index, column(index)] as const)),
    );
    yield* cellBatches(rowCount, (index) => columns.get(index) as unknown[]);
  }
  return { names, kind: 'typed-file', notices: [], batches };
}
