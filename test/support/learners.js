import { expect } from 'vitest';
import { trainSync } from '../../src/index.js';

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const CART_FORESTS = { 'a forest': {}, 'extra trees': { algorithm: 'extra-trees' } };

/** Learners by name, for `describe.each(Object.entries(…))`. */
export const CART_LEARNERS = { CART: { algorithm: 'cart' }, ...CART_FORESTS };
export const FORESTS = {
  ...CART_FORESTS,
  'a forest of ID3 trees': { base: 'id3' },
  'a forest of C4.5 trees': { base: 'c45' },
};
export const LEARNERS = {
  ID3: { algorithm: 'id3' },
  'C4.5': { algorithm: 'c45' },
  ...CART_LEARNERS,
  ...FORESTS,
};

/** The learner with 15 trees, if it is a forest. */
export const smaller = (learner) =>
  Object.values(FORESTS).includes(learner) ? { ...learner, trees: 15 } : learner;

/** Trains on a table whose target is `y`. */
export const learn = (data, options) => trainSync(data, { target: 'y', ...options });

/** Each column `count` times over, so that leaf limits and sampling leave a small pattern intact. */
export function repeated(count, columns) {
  return Object.fromEntries(
    Object.entries(columns).map(([name, cells]) => [name, times(count, () => cells).flat()]),
  );
}

export const accuracy = (answers, truth) =>
  answers.filter((answer, row) => answer === truth[row]).length / truth.length;

/** Matches a CopseError whose message matches `pattern`, for `toThrow`. */
export function refusal(code, pattern = /./) {
  return expect.objectContaining({ name: 'CopseError', code, message: expect.stringMatching(pattern) });
}
