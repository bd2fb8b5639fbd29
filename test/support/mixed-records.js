import { Random } from '../../src/core/random.js';

/** Numbers, few and many categories and gaps, with two noisy targets: the class `kind` and the number `amount`. */
export function mixedRecords(count, seed = 1) {
  const random = new Random(seed);
  const sometimes = (value) => (random.below(10) === 0 ? null : value);
  return Array.from({ length: count }, () => {
    const size = random.fraction();
    const colour = random.below(4);
    const amount = 3 * size + colour + 2 * random.fraction();
    return {
      size: sometimes(size),
      steps: random.below(12),
      colour: sometimes(['red', 'green', 'blue', 'grey'][colour]),
      town: `town ${random.below(1 + random.below(Math.min(400, count / 3)))}`,
      kind: amount < 3 ? 'low' : amount < 5.5 ? 'middle' : 'high',
      amount,
    };
  });
}

/** The options that learn one of the two targets without the other. */
export const OF_KIND = { target: 'kind', ignore: ['amount'] };
export const OF_AMOUNT = { target: 'amount', ignore: ['kind'] };
