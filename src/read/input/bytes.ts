import { checkLimit, LIMITS } from '../../table/limits.js';
import { parsing } from '../sheet.js';

export type Chunks = AsyncIterable<Uint8Array>;

/** Small enough that a chunk and its cells' positions stay in the processor's cache. */
export const CHUNK_BYTES = 2 ** 18;

export async function* chunksOf(bytes: Uint8Array): Chunks {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES)
    yield bytes.subarray(start, start + CHUNK_BYTES);
}

/** `padding` zero bytes follow the chunks. */
export function concatenate(chunks: readonly Uint8Array[], padding = 0): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, padding));
  let end = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, end);
    end += chunk.length;
  }
  return bytes;
}

/** At least the first `count` bytes, unless there are fewer, and the whole stream again. */
export async function peek(chunks: Chunks, count: number): Promise<[head: Uint8Array, whole: Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  const taken: Uint8Array[] = [];
  for (let length = 0; length < count; ) {
    const { done, value } = await iterator.next();
    if (done) break;
    taken.push(value);
    length += value.length;
  }
  const head = taken.length === 1 ? taken[0] : concatenate(taken);
  async function* whole(): Chunks {
    yield head;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [head, whole()];
}

export const startsWith = (bytes: Uint8Array, magic: string): boolean =>
  [...magic].every((character, index) => bytes[index] === character.charCodeAt(0));

export async function readAll(
  chunks: Chunks,
  limit: number,
  format: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const all: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    length += chunk.length;
    checkLimit(length, limit, `bytes of ${format}`, { cures: ['save the table as CSV, which is streamed'] });
    all.push(chunk);
  }
  return concatenate(all);
}

export function checkCompression(packed: number, unpacked: number): void {
  if (unpacked <= LIMITS.freelyDecompressedBytes) return;
  const cures = ['unpack the file first'];
  checkLimit(unpacked / packed, LIMITS.compressionRatio, 'decompressed bytes for each compressed one', {
    cures,
  });
}

/** The standard stream refuses a gzip file of several members, as `cat` and bgzip make; zlib reads it. */
function gunzipStream(): DecompressionStream {
  const builtIn = globalThis.process?.getBuiltinModule;
  if (!builtIn) return new DecompressionStream('gzip');
  const stream = builtIn('node:zlib').createGunzip({ chunkSize: CHUNK_BYTES });
  return builtIn('node:stream').Duplex.toWeb(stream) as DecompressionStream;
}

export async function* gunzip(chunks: Chunks): Chunks {
  const { readable, writable } = gunzipStream();
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  let [packed, unpacked] = [0, 0];
  const feed = async (): Promise<void> => {
    for await (const chunk of chunks) {
      packed += chunk.length;
      await writer.write(chunk as Uint8Array<ArrayBuffer>);
    }
    await writer.close();
  };
  // A failure on either side reaches the reader below.
  feed().catch((error) => writer.abort(error).catch(() => {}));
  try {
    for (;;) {
      const { done, value } = await parsing('gzip', () => reader.read());
      if (done) return;
      unpacked += value.length;
      checkCompression(packed, unpacked);
      yield value;
    }
  } finally {
    await reader.cancel().catch(() => {});
  }
}
