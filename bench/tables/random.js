/** A small seeded generator (splitmix32). Stored results depend on its sequence, so it must not change. */
export function seededRandom(seed) {
  let state = Math.imul(seed, 0x2c1b3c6d);
  const fraction = () => {
    state = (state + 0x9e3779b9) | 0;
    const once = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
    return ((twice ^ (twice >>> 15)) >>> 0) / 2 ** 32;
  };
  const below = (bound) => Math.floor(fraction() * bound);
  return {
    fraction,
    below,
    pick: (items) => items[below(items.length)],
    /** Bell-shaped with mean 0 and variance 1, by arithmetic that is the same in every engine. */
    bell: () => (fraction() + fraction() + fraction() - 1.5) * 2,
  };
}
