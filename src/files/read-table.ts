import { type FileHandle, open, readdir, readFile, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { CopseError } from '../core/errors.js';
import { CHUNK_BYTES, type Chunks } from '../read/input/bytes.js';
import type { Input, Part } from '../read/open.js';
import type { ReadOptions } from '../read/options.js';
import { type ChunkOptions, readInput, readInputChunks, type TableChunk } from '../read/read.js';
import type { Table } from '../table/table.js';
import { fileError, pathOf } from './file-error.js';

export type { ChunkOptions, TableChunk };

async function* fileChunks(file: FileHandle, name: string): Chunks {
  const readNext = () => file.read(new Uint8Array(CHUNK_BYTES)).catch((error: Error) => error);
  // Each read is under way while the chunk before it is parsed.
  for (let next = readNext(); ; ) {
    const result = await next;
    if (!('bytesRead' in result)) throw fileError(result, 'read', name);
    if (result.bytesRead === 0) return;
    next = readNext();
    yield result.buffer.subarray(0, result.bytesRead);
  }
}

/** Writers keep their own records under names that start with `_` or `.`. */
async function parquetParts(folder: string): Promise<Part[]> {
  const paths = await readdir(folder, { recursive: true });
  const refuse = (reason: string) =>
    new CopseError('IO', `Cannot read ${folder}: ${reason}.`, { file: folder });
  if (paths.includes('_delta_log')) throw refuse('it is a Delta table, whose files may hold deleted rows');
  const parts = paths
    .filter(
      (path) =>
        /\.(parquet|parq|pq)$/i.test(path) && !path.split(sep).some((name) => /^(\.|_[^=]*$)/.test(name)),
    )
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  if (parts.length === 0) throw refuse('it is a folder, and holds no Parquet files');
  return parts.map((path) => ({
    path: path.split(sep),
    read: () =>
      readFile(join(folder, path)).catch((error) =>
        Promise.reject(fileError(error, 'read', join(folder, path))),
      ),
  }));
}

async function openInput(path: string | URL): Promise<Input & { close(): unknown }> {
  const name = pathOf(path);
  if (name === '-')
    return { name: 'standard input', chunks: process.stdin, close: () => process.stdin.destroy() };
  try {
    const facts = await stat(name);
    if (facts.isDirectory()) return { name, parts: await parquetParts(name), close() {} };
    const file = await open(name);
    return { name, chunks: fileChunks(file, name), byteCount: facts.size, close: () => file.close() };
  } catch (error) {
    throw fileError(error, 'read', name);
  }
}

/** Reads a table from a file or a folder of Parquet files, or from standard input if the path is `-`. See docs/data.md for the formats. */
export async function readTable(path: string | URL, options: ReadOptions = {}): Promise<Table> {
  const input = await openInput(path);
  try {
    return await readInput(input, options);
  } finally {
    await input.close();
  }
}

/** Reads rows for a model to predict, a chunk at a time. CSV, JSON Lines and ARFF take constant memory. */
export async function* readTableChunks(
  path: string | URL,
  options: ChunkOptions,
): AsyncGenerator<TableChunk> {
  const input = await openInput(path);
  try {
    yield* readInputChunks(input, options);
  } finally {
    await input.close();
  }
}
