import { withRoom } from './arrays.js';

/** Marks a number stored as eight bytes. Other counts are whole numbers if even, and end in .5 if odd. */
const DOUBLE_FOLLOWS = 1;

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

  append(bytes: ArrayLike<number>): void {
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** A view, valid until the next write. */
  written(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }
}

/** Reading past the end throws a RangeError. */
export class ByteReader {
  readonly #view: DataView;
  at = 0;

  constructor(bytes: Uint8Array) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  /** Never negative, whatever the bytes are. */
  count(): number {
    let value = 0;
    for (let shift = 0, byte = 128; byte > 127; shift += 7) {
      byte = this.#view.getUint8(this.at++);
      value |= (byte & 127) << shift;
    }
    return value & (-1 >>> 1);
  }

  number(): number {
    const tag = this.count();
    if (tag !== DOUBLE_FOLLOWS) return tag & 1 ? tag / 2 - 1 : tag >> 1;
    this.at += 8;
    return this.#view.getFloat64(this.at - 8, true);
  }
}
