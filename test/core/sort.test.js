import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sortedOrder } from '../../src/core/sort.js';

it('orders any doubles as a stable comparison sort does, with NaN last', () => {
  const close = fc.integer({ min: -50, max: 50 }).map((step) => 1e9 + step / 8);
  const lists = fc.array(fc.oneof(fc.double(), close, fc.constantFrom(0, -0, 1)), {
    maxLength: 300,
    size: 'max',
  });
  const holds = (list) => {
    const byValue = (a, b) => Number.isNaN(list[a]) - Number.isNaN(list[b]) || list[a] - list[b] || 0;
    expect([...sortedOrder(Float64Array.from(list))]).toEqual([...list.keys()].sort(byValue));
  };
  fc.assert(fc.property(lists, holds), { seed: 1, numRuns: 200 });
});
