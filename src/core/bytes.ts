import { withRoom } from './arrays.js';
import { CopseError } from './errors.js';

/** Marks a number stored as eight bytes. Other counts are whole numbers if even, and end in .5 if odd. */
const DOUBLE_FOLLOWS = 1;

export function damagedModel(reason: string): CopseError {
  return new CopseError('BAD_MODEL', `The model is damaged: ${reason}. Copy it again, or train it anew.`);
}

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
    // With room for a double after it.
    this.#reserve(16);
    let rest = value;
    for (; rest > 127; rest >>>= 7) this.#bytes[this.length++] = rest | 128;
    this.#bytes[this.length++] = rest;
  }

  /** Any double; small whole ones take a byte or two, as do halves where they may be short. */
  number(value: number, hasShortHalves?: boolean): void {
    if ((value & 0x3fffffff) === value) this.count(value << 1);
    else if (hasShortHalves && (value & 0xffffff) + 0.5 === value) this.count(2 * value + 2);
    else {
      this.count(DOUBLE_FOLLOWS);
      this.#view.setFloat64(this.length, value, true);
      this.length += 8;
    }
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
    return tag === DOUBLE_FOLLOWS ? this.#view.getFloat64(this.#advance(8), true) : tag / 2 - (tag & 1);
  }

  take(length: number): Uint8Array {
    return this.#bytes.subarray(this.#advance(length), this.#at);
  }
}
