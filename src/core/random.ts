/** MurmurHash3's finaliser, with a key added halfway. */
const mix = (value: number, key: number): number => {
  const once = (Math.imul(value ^ (value >>> 16), 0x85ebca6b) + key) | 0;
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
};

const GOLDEN_STEP = 0x9e3779b9 | 0;

const hashedFraction = (index: number, offset: number, key: number): number =>
  (mix((Math.imul(index, GOLDEN_STEP) + offset) | 0, key) >>> 0) * 2 ** -32;

/**
 * A keyed hash of a counter, in 32-bit integers, so that every runtime draws the same numbers. It lives
 * here and not in a dependency because an upgrade must never change the model that a seed gives.
 */
export class Random {
  private readonly offset: number;
  private readonly key: number;
  private drawn = 0;
  /** The next fraction, worked out ahead so that the caller need not wait for the hash. */
  private next = 0.5;

  /** Each `stream` of a seed is independent of the others: tree i draws from stream i. */
  constructor(seed: number, stream = 0) {
    const high = Math.floor(seed / 2 ** 32) | 0;
    this.offset = mix(mix(seed | 0, high) ^ mix(stream, 1), 2);
    this.key = mix(mix(stream, 3) ^ mix(seed | 0, ~high), 4);
    this.next = hashedFraction(0, this.offset, this.key);
  }

  /** Uniform in [0, 1). */
  fraction(): number {
    const { next } = this;
    this.next = hashedFraction(++this.drawn, this.offset, this.key);
    return next;
  }

  /** Draws `size` whole numbers below `bound`, as `below` would, and adds 1 to the count of each. */
  tally(size: number, bound: number, counts: Int32Array): void {
    const { offset, key, drawn } = this;
    for (let i = 0; i < size; i++)
      counts[(hashedFraction((drawn + i) | 0, offset | 0, key | 0) * bound) | 0]++;
    this.drawn += size;
    this.next = hashedFraction(this.drawn, offset, key);
  }

  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number {
    return (this.fraction() * bound) | 0;
  }

  /** Fills `into` with different numbers below the length of `marks`, which is zero before and after (Floyd). */
  distinct(into: Int32Array, marks: Uint8Array): Int32Array {
    for (let i = 0, last = marks.length - into.length; i < into.length; i++, last++) {
      const drawn = this.below(last + 1);
      into[i] = marks[drawn] ? last : drawn;
      marks[into[i]] = 1;
    }
    for (let i = 0; i < into.length; i++) marks[into[i]] = 0;
    return into;
  }

  /** Moves a uniform sample of `count` items to the front, in random order. */
  shuffle<Items extends Int32Array | number[]>(items: Items, count: number = items.length): Items {
    for (let i = 0; i < count; i++) {
      const j = i + this.below(items.length - i);
      const item = items[j];
      items[j] = items[i];
      items[i] = item;
    }
    return items;
  }
}
