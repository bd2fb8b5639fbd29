/**
 * A parcel is plain data with typed arrays, kept in a run's hash: the field `name` has its JSON, and
 * `name:0`, `name:1`, … have the arrays' bytes, end to end.
 */
import type { Redis } from 'ioredis';
import * as v from 'valibot';
import type { sharedBuffer } from '../core/arrays.js';
import { ranges } from '../parallel/plan.js';
import { malformed, WHOLE } from './messages.js';
import { KEY_MILLISECONDS, runKey } from './redis.js';

/** Redis serves one command at a time, so a larger chunk would hold up every other client. */
const CHUNK_BYTES = 1 << 22;
const ARRAY_TYPES = [
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
];
const MANIFEST = v.pipe(v.string(), v.parseJson(), v.object({ byteLength: WHOLE, json: v.string() }));

interface Packed {
  readonly json: string;
  readonly byteLength: number;
  readonly arrays: readonly { readonly at: number; readonly bytes: Uint8Array }[];
}

/** What JSON lacks is written as a string, so every string starts with a letter that says what it stands for. */
function pack(value: unknown): Packed {
  const arrays: { at: number; bytes: Uint8Array }[] = [];
  let byteLength = 0;
  const json = JSON.stringify(value, (_, item) => {
    if (typeof item === 'string') return `s${item}`;
    if (typeof item === 'number' && !Number.isFinite(item)) return `n${item}`;
    if (!ArrayBuffer.isView(item)) return item;
    const at = byteLength;
    arrays.push({ at, bytes: new Uint8Array(item.buffer, item.byteOffset, item.byteLength) });
    byteLength += 8 * Math.ceil(item.byteLength / 8);
    return `a${ARRAY_TYPES.findIndex((type) => item instanceof type)},${at},${(item as Uint8Array).length}`;
  });
  return { json, byteLength, arrays };
}

function unpack(json: string, buffer: ArrayBufferLike): unknown {
  return JSON.parse(json, (_, item) => {
    if (typeof item !== 'string') return item;
    if (item[0] !== 'a') return item[0] === 's' ? item.slice(1) : Number(item.slice(1));
    const [type, at, length] = item.slice(1).split(',').map(Number);
    return new ARRAY_TYPES[type](buffer as ArrayBuffer, at, length);
  });
}

function chunkOf({ arrays }: Packed, start: number, end: number): Buffer {
  const chunk = Buffer.alloc(end - start);
  for (const { at, bytes } of arrays) {
    if (at < end && at + bytes.length > start)
      chunk.set(bytes.subarray(Math.max(0, start - at), end - at), Math.max(0, at - start));
  }
  return chunk;
}

export class Parcels {
  /** The size of all that was put, whether or not Redis took it. */
  offeredBytes = 0;
  private readonly client: Redis;
  private readonly key: string;

  constructor(client: Redis, run: string) {
    this.client = client;
    this.key = runKey(run);
  }

  /** Always with an expiry, since a late write makes a removed hash anew. */
  private async write(field: string, content: string | Buffer): Promise<void> {
    const results = await this.client
      .multi()
      .hset(this.key, field, content)
      .pexpire(this.key, KEY_MILLISECONDS)
      .exec();
    for (const [error] of results ?? []) if (error) throw error;
  }

  /** The parcel can be found only once it is whole. */
  async put(name: string, value: unknown, signal?: AbortSignal): Promise<void> {
    const packed = pack(value);
    this.offeredBytes += packed.byteLength + packed.json.length;
    for (const [index, { start, end }] of ranges(packed.byteLength, CHUNK_BYTES).entries()) {
      signal?.throwIfAborted();
      await this.write(`${name}:${index}`, chunkOf(packed, start, end));
    }
    signal?.throwIfAborted();
    await this.write(name, JSON.stringify({ byteLength: packed.byteLength, json: packed.json }));
  }

  private async manifestOf(name: string): Promise<v.InferOutput<typeof MANIFEST> | undefined> {
    const text = await this.client.hget(this.key, name);
    if (text === null) return undefined;
    const { success, output } = v.safeParse(MANIFEST, text);
    if (!success) throw malformed('a parcel has no manifest');
    return output;
  }

  /** Undefined if the parcel is gone. `allocate` gives the memory of its arrays. */
  async get(
    name: string,
    allocate: typeof sharedBuffer = (length) => new ArrayBuffer(length),
  ): Promise<unknown> {
    const manifest = await this.manifestOf(name);
    if (!manifest) return undefined;
    const buffer = allocate(manifest.byteLength);
    for (const [index, { start, end }] of ranges(manifest.byteLength, CHUNK_BYTES).entries()) {
      const chunk = await this.client.hgetBuffer(this.key, `${name}:${index}`);
      if (chunk === null) return undefined;
      if (chunk.length !== end - start) throw malformed('a chunk has the wrong length');
      new Uint8Array(buffer, start, chunk.length).set(chunk);
    }
    try {
      return unpack(manifest.json, buffer);
    } catch {
      throw malformed('it cannot be unpacked');
    }
  }

  /** What the run takes in Redis now; 0 if the server will not say. */
  heldBytes(): Promise<number> {
    return this.client.memory('USAGE', this.key, 'SAMPLES', 0).then(Number, () => 0);
  }

  async has(name: string): Promise<boolean> {
    return (await this.client.hexists(this.key, name)) === 1;
  }

  async remove(name: string): Promise<void> {
    const { byteLength = 0 } = (await this.manifestOf(name)) ?? {};
    await this.client.hdel(
      this.key,
      name,
      ...ranges(byteLength, CHUNK_BYTES).map((_, index) => `${name}:${index}`),
    );
  }
}
