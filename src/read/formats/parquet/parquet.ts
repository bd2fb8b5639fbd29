import type { FileMetaData, RowGroup, SchemaTree } from 'hyparquet';
import { parquetMetadata, parquetSchema } from 'hyparquet/src/metadata.js';
import { BATCH_ROWS } from '../../../table/build/table-builder.js';
import { checkDensity, checkLimit, LIMITS } from '../../../table/limits.js';
import { cellBatches, ensureSound, parsing, type RowBatch, type Sheet } from '../../sheet.js';
import { checkFooter, readPages } from './pages.js';
import { declarationOf, decodingOf, storedDurations, unreadableCell } from './types.js';

/** Gives a column's next cells. Only one page of it is held at a time. */
type Cursor = (count: number) => unknown[];

function cursorOf(
  file: Uint8Array,
  group: RowGroup,
  root: SchemaTree,
  field: SchemaTree,
  position: number,
): Cursor {
  const unreadable = unreadableCell(field);
  if (unreadable) return (count) => Array(count).fill(unreadable);
  const chunk = group.columns[position]?.meta_data;
  if (chunk?.path_in_schema[0] !== field.element.name) throw new Error('a column has no data');
  checkLimit(
    Number(chunk.total_uncompressed_size),
    LIMITS.binaryBytes,
    'decompressed bytes in a Parquet column',
  );
  const [element, exact] = decodingOf(field.element);
  const pages = readPages(file, chunk, [root, { ...field, element }], Number(group.num_rows));
  let page: ArrayLike<unknown> = [];
  let at = 0;
  return (count) => {
    const cells: unknown[] = [];
    while (cells.length < count) {
      if (at < page.length) cells.push(page[at++]);
      else [page, at] = [pages.next().value, 0];
    }
    return exact ? cells.map(exact) : cells;
  };
}

const countLeaves = ({ children }: SchemaTree): number =>
  children.reduce((sum, child) => sum + countLeaves(child), 0) || 1;

function sheetOf(file: Uint8Array, metadata: FileMetaData): Sheet {
  const root = parquetSchema(metadata);
  const fields = root.children;
  const names = fields.map(({ element }) => String(element.name));
  const durations = storedDurations(metadata);
  const declarations = fields.map(({ element }) => declarationOf(element, durations.get(element.name)));
  // A row group has one chunk for each leaf of the schema.
  let leafCount = 0;
  const positions = fields.map((field) => {
    const position = leafCount;
    leafCount += countLeaves(field);
    return position;
  });
  const expectedRows = metadata.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  ensureSound(metadata.row_groups.every((group) => Number(group.num_rows) >= 0));
  checkDensity(expectedRows, names.length, file.length, 'byte');

  async function* batches(wanted: readonly number[]): AsyncGenerator<RowBatch> {
    for (const group of metadata.row_groups) {
      const open = (index: number) =>
        [index, cursorOf(file, group, root, fields[index], positions[index])] as const;
      const cursors = await parsing('Parquet', () => [...new Set(wanted)].map(open));
      for (let rowsLeft = Number(group.num_rows); rowsLeft > 0; rowsLeft -= BATCH_ROWS) {
        const count = Math.min(rowsLeft, BATCH_ROWS);
        const columns = await parsing(
          'Parquet',
          () => new Map(cursors.map(([index, next]) => [index, next(count)])),
        );
        yield* cellBatches(count, (index) => columns.get(index) as unknown[], { expectedRows });
      }
    }
  }
  return { names, kind: 'typed-file', declarations, notices: [], batches };
}

export function openParquet(file: Uint8Array): Promise<Sheet> {
  return parsing('Parquet', () => {
    checkFooter(file);
    return sheetOf(file, parquetMetadata(file));
  });
}
