import { withRoom } from './arrays.js';
import { CopseError } from './errors.js';

/** Marks a number stored as eight bytes. Small whole numbers are stored doubled, so never start with it. */
const DOUBLE_FOLLOWS = 1;

export function damagedModel(reason: string): CopseError {
  return new CopseError('BAD_MODEL', `The model is damaged: ${reason}. Copy it again, or train it anew.`);
}

/** These two return where the next value goes. */
const writeCount = (bytes: Uint8Array, start: number, value: number): number => {
  let at = start | 0;
  let rest = value | 0;
  for (; rest > 127; rest >>= 7) bytes[at++] = rest | 128;
  bytes[at] = rest;
  return at + 1;
};

const writeNumber = (bytes: Uint8Array, view: DataView, at: number, value: number): number => {
  if ((value & 0x3fffffff) === value) return writeCount(bytes, at, value << 1);
  bytes[at] = DOUBLE_FOLLOWS;
  view.setFloat64(at + 1, value, true);
  return at + 9;
};

export class ByteWriter {
  #bytes: Uint8Array = new Uint8Array(1024);
  #view = new DataView(this.#bytes.buffer);
  length = 0;

  #reserve(extra: number): void {
    if (this.length + extra <= this.#bytes.length) return;
    this.#bytes = withRoom(this.#bytes, this.length + extra);
    this.#view = new DataView(this.#bytes.buffer);
  }

  /** A whole number below 2³¹, seven bits to a byte. */
  count(value: number): void {
    this.#reserve(16);
    this.length = writeCount(this.#bytes, this.length, value);
  }

  /** Any double; small whole ones take a byte or two. */
  number(value: number): void {
    this.#reserve(16);
    this.length = writeNumber(this.#bytes, this.#view, this.length, value);
  }

  /** A count of pairs, and then their numbers. */
  pairs(numbers: Float64Array, first: number, count: number): void {
    this.#reserve(18 * count + 8);
    const bytes = this.#bytes;
    const view = this.#view;
    const end = (first + count) << 1;
    let at = writeCount(bytes, this.length, count);
    for (let i = first << 1; i < end; i++) at = writeNumber(bytes, view, at, numbers[i]);
    this.length = at;
  }

  append(bytes: Uint8Array): void {
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** A view, valid until the next write. */
  written(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }
}

export class ByteReader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset);
  }

  get remaining(): number {
    return this.#bytes.length - this.#at;
  }

  #advance(length: number): number {
    if (length > this.remaining) throw damagedModel('a section ends early');
    this.#at += length;
    return this.#at - length;
  }

  count(): number {
    let value = 0;
    for (let shift = 0; shift < 32; shift += 7) {
      const byte = this.#bytes[this.#advance(1)];
      value |= (byte & 127) << shift;
      if (byte < 128 && value >= 0) return value;
    }
    throw damagedModel('a count is too large');
  }

  number(): number {
    const tag = this.count();
    return tag === DOUBLE_FOLLOWS ? this.#view.getFloat64(this.#advance(8), true) : tag >> 1;
  }

  take(length: number): Uint8Array {
    return this.#bytes.subarray(this.#advance(length), this.#at);
  }
}
