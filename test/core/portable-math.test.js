import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exp, log, log1p, log2 } from '../../src/core/math.js';

const positive = fc.oneof(
  fc.double({ min: Number.MIN_VALUE, max: Number.MAX_VALUE, noNaN: true }),
  fc.integer({ min: 1, max: 2 ** 30 }).map((n) => n / 2 ** 29),
  fc.integer({ min: -1e6, max: 1e6 }).map((n) => 1 + n / 1e8),
);
const within = (limit) => fc.integer({ min: -1e9, max: 1e9 }).map((n) => (n / 1e9) * limit);

test.each([
  ['log', log, positive],
  ['log2', log2, positive],
  ['log1p', log1p, fc.oneof(positive, within(0.999))],
  ['exp', exp, fc.oneof(within(700), within(1))],
])('%s agrees with the engine to the last bits', (name, portable, inputs) => {
  const isClose = (x) => {
    const expected = Math[name](x);
    return Math.abs(portable(x) - expected) <= 2 * Number.EPSILON * Math.abs(expected);
  };
  fc.assert(fc.property(inputs, isClose), { seed: 1, numRuns: 20_000 });
});

test('log2 is exact at every power of two', () => {
  for (let power = -1074, x = Number.MIN_VALUE; power < 1024; power++, x *= 2) expect(log2(x)).toBe(power);
});

test('the ends of each range behave as in Math', () => {
  for (const x of [0, -1, 1, Infinity, -Infinity, NaN]) {
    expect([log(x), log2(x)]).toEqual([Math.log(x), Math.log2(x)]);
  }
  for (const x of [0, -800, 710, 800, Infinity, -Infinity, NaN]) expect(exp(x)).toBe(Math.exp(x));
  expect([log1p(-1), log1p(-2), log1p(0)]).toEqual([-Infinity, NaN, 0]);
});
