function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/**
 * xoshiro128+ in 32-bit integers, so that every runtime draws the same numbers. It lives here and not
 * in a dependency because an upgrade must never change the model that a seed gives.
 */
export class Random {
  private readonly state = new Int32Array(4);

  /** Each `stream` of a seed is independent of the others: tree i draws from stream i. */
  constructor(seed: number, stream = 0) {
    let hash = mix(mix(seed | 0) + Math.floor(seed / 2 ** 32));
    for (let i = 0; i < 4; i++) {
      hash = mix(hash + mix(stream + Math.imul(i + 1, 0x9e3779b9)));
      this.state[i] = hash;
    }
  }

  /** Uniform in [0, 1). */
  fraction(): number {
    const state = this.state;
    const a = state[0];
    const b = state[1];
    const c = state[2] ^ a;
    const d = state[3];
    state[0] = a ^ d ^ b;
    state[1] = b ^ c;
    state[2] = c ^ (b << 9);
    state[3] = ((d ^ b) << 11) | ((d ^ b) >>> 21);
    return ((a + d) >>> 0) * 2 ** -32;
  }

  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number {
    return (this.fraction() * bound) | 0;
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
