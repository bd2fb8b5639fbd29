import {
  type ColumnData,
  parquetMetadata,
  parquetRead,
  parquetSchema,
  type RowGroup,
  type SchemaElement,
} from 'hyparquet';
import { checkLimit, LIMITS } from '../../../table/limits.js';
import { compressors } from '../../input/codecs.js';
import { cellBatches, ensureSound, parsing, type RowBatch, type Sheet } from '../../sheet.js';
import { checkColumnChunk } from './check.js';

const isDecimal = (element: SchemaElement): boolean => element.converted_type === 'DECIMAL';

/** Decimals arrive multiplied by an inexact power of ten, so that 0.3 is 0.30000000000000004. */
const rounded = (cell: unknown): unknown => (typeof cell === 'number' ? Number(cell.toPrecision(15)) : cell);

export async function openParquet(bytes: Uint8Array<ArrayBuffer>): Promise<Sheet> {
  const file = bytes.buffer;
  const metadata = await parsing('Parquet', () => parquetMetadata(file));
  const fields = await parsing('Parquet', () =>
    parquetSchema(metadata).children.map(({ element }) => element),
  );
  const names = fields.map(({ name }) => String(name));
  const expectedRows = metadata.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  checkLimit(expectedRows * names.length, LIMITS.cells, 'cells in a table');

  async function readGroup(
    group: RowGroup,
    wanted: readonly number[],
    rowStart: number,
  ): Promise<Map<string, unknown[]>> {
    const columns = new Map(wanted.map((index) => [names[index], [] as unknown[]]));
    const rowCount = Number(group.num_rows);
    const rowEnd = rowStart + rowCount;
    for (const { meta_data: chunk } of group.columns) {
      const name = chunk?.path_in_schema[0] ?? '';
      if (chunk && columns.has(name)) checkColumnChunk(bytes, chunk, fields[names.indexOf(name)], rowCount);
    }
    const chunks: ColumnData[] = [];
    const onChunk = (chunk: ColumnData): number => chunks.push(chunk);
    await parquetRead({
      file,
      metadata,
      compressors,
      columns: [...columns.keys()],
      rowStart,
      rowEnd,
      onChunk,
    });
    for (const { columnName, columnData } of chunks) {
      const cells = columns.get(columnName) as unknown[];
      const needsRounding = isDecimal(fields[names.indexOf(columnName)]);
      for (const cell of columnData) cells.push(needsRounding ? rounded(cell) : cell);
    }
    for (const { length } of columns.values()) ensureSound(length === rowCount);
    return columns;
  }

  async function* batches(wanted: readonly number[]): AsyncGenerator<RowBatch> {
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      checkLimit(
        Number(group.total_byte_size),
        LIMITS.binaryBytes,
        'decompressed bytes in a Parquet row group',
      );
      const rowCount = Number(group.num_rows);
      const columns = await parsing('Parquet', () => readGroup(group, wanted, rowStart));
      yield* cellBatches(rowCount, (column) => columns.get(names[column]) as unknown[], { expectedRows });
      rowStart += rowCount;
    }
  }
  return { names, kind: 'typed-file', notices: [], batches };
}
