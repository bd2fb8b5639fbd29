import {
  CompressionType,
  type DataType,
  getCompressionCodec,
  setCompressionCodec,
  Type,
  tableFromIPC,
} from '@uwdata/flechette';
import { decompressZstd } from 'hyparquet-compressors';
import { type ArrowType, columnSource, isArrowDate } from '../../../table/data.js';
import { arrowTimes } from '../../../table/from-data.js';
import type { Declaration } from '../../../table/infer/column-plan.js';
import { NESTED, Unreadable } from '../../../table/infer/faults.js';
import { checkDensity, checkLimit, LIMITS } from '../../../table/limits.js';
import { decompressLz4Frame } from '../../input/codecs.js';
import type { ReadOptions } from '../../options.js';
import { cellBatches, decimalCell, ensureSound, parsing, type RowBatch, type Sheet } from '../../sheet.js';
import { checkArrowMetadata } from './metadata.js';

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

const TEXT_TYPES: readonly number[] = [Type.Utf8, Type.LargeUtf8, Type.Utf8View];
const INTERVAL = new Unreadable(
  "copse cannot read Arrow's interval type",
  'store the column as durations or numbers',
);

const valuesOf = (type: DataType): DataType => (type.typeId === Type.Dictionary ? type.dictionary : type);

function declarationOf(type: DataType): Declaration {
  if (isArrowDate(type.typeId)) return { type: 'date' };
  return arrowTimes(type as ArrowType) ?? { isText: TEXT_TYPES.includes(type.typeId) };
}

export async function openArrow(bytes: Uint8Array, { schema }: ReadOptions): Promise<Sheet> {
  const table = await parsing('Arrow', () => {
    checkArrowMetadata(bytes);
    registerCodecs();
    const parsed = tableFromIPC(bytes, { useBigInt: true, useDecimalInt: true });
    ensureSound(parsed.children.every(({ length }) => length === parsed.numRows));
    return parsed;
  });
  const { names, rowCount, column } = columnSource(table);
  checkDensity(rowCount, names.length, bytes.length, 'byte');
  const types = table.schema.fields.map(({ type }) => valuesOf(type));

  function cellsOf(index: number): ArrayLike<unknown> {
    const type = types[index];
    if (type.typeId === Type.Interval) return Array(rowCount).fill(INTERVAL);
    // A damaged list could be of any length, and would be refused anyway.
    if ('children' in type && type.typeId !== Type.RunEndEncoded) return Array(rowCount).fill(NESTED);
    // Models of format 1 learned from a dictionary's dates as numbers.
    const isDateDictionary = isArrowDate(type.typeId) && type !== table.schema.fields[index].type;
    if (isDateDictionary && schema?.features.find(({ name }) => name === names[index])?.type === 'numeric')
      return [...table.getChildAt(index)];
    if (type.typeId !== Type.Decimal) return column(index);
    return Array.from(table.getChildAt(index), (unscaled) => decimalCell(unscaled, type.scale));
  }

  async function* batches(wanted: readonly number[]): AsyncGenerator<RowBatch> {
    const columns = new Map(
      await parsing('Arrow', () => wanted.map((index) => [index, cellsOf(index)] as const)),
    );
    yield* cellBatches(rowCount, (index) => columns.get(index) as unknown[]);
  }
  return { names, kind: 'typed-file', declarations: types.map(declarationOf), notices: [], batches };
}
