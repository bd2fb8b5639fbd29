/** A folder of Parquet files as one table, as Spark, Dask, DuckDB and pyarrow write it. */
import { CopseError } from '../../../core/errors.js';
import { counted, quote } from '../../../core/words.js';
import type { Part } from '../../open.js';
import { cellBatches, inFile, type RowBatch, type Sheet } from '../../sheet.js';
import { openParquet } from './parquet.js';

const NULL_PARTITION = '__HIVE_DEFAULT_PARTITION__';

/** A folder named `year=2024` gives its files' rows that value. */
function partitionsOf({ path }: Part): Map<string, string> {
  const pairs = path.slice(0, -1).filter((folder) => folder.includes('='));
  return new Map(
    new URLSearchParams(pairs.map((pair) => pair.replace(/[+&]/g, encodeURIComponent)).join('&')),
  );
}

async function openPart(part: Part): Promise<Sheet> {
  const sheet = await openParquet(await part.read());
  const partitions = [...partitionsOf(part)].filter(([name]) => !sheet.names.includes(name));
  const width = sheet.names.length;
  async function* batches(wanted: readonly number[]): AsyncGenerator<RowBatch> {
    for await (const batch of sheet.batches(wanted.filter((index) => index < width))) {
      const [added] = cellBatches(batch.rowCount, (index) => {
        const [, value] = partitions[index - width];
        return Array(batch.rowCount).fill(value === NULL_PARTITION ? null : value);
      });
      yield {
        ...batch,
        fill: (index, ...rest) => (index < width ? batch : added).fill(index, ...rest),
        written: (index) => (index < width ? batch : added).written(index),
      };
    }
  }
  return { ...sheet, names: [...sheet.names, ...partitions.map(([name]) => name)], batches };
}

/** The columns' names and, for times, their unit. */
const layoutOf = ({ names, declarations }: Sheet): string =>
  JSON.stringify([names, declarations?.map(({ convert }) => convert?.(1))]);

export async function openParquetParts(parts: readonly Part[]): Promise<Sheet> {
  const nameOf = ({ path }: Part): string => path.join('/');
  const first = await openPart(parts[0]).catch((error) => Promise.reject(inFile(error, nameOf(parts[0]))));
  async function* batches(wanted: readonly number[]): AsyncGenerator<RowBatch> {
    for (const part of parts) {
      try {
        const sheet = part === parts[0] ? first : await openPart(part);
        if (layoutOf(sheet) !== layoutOf(first)) {
          const says = `Its columns are not those of ${quote(nameOf(parts[0]))}.`;
          throw new CopseError('BAD_FILE', says, {
            cures: ['keep only the parts of one table in the folder', 'give one file'],
          });
        }
        yield* sheet.batches(wanted);
      } catch (error) {
        throw inFile(error, nameOf(part));
      }
    }
  }
  const notices = parts.length > 1 ? [`Read ${counted(parts.length, 'Parquet file')} as one table.`] : [];
  return { ...first, notices, batches };
}
