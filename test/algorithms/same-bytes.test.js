import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { generate } from '../../bench/tables/generated.js';
import { train, trainSync } from '../../src/index.js';

// Large enough for the work to go to the pool.
const SHAPE = { rows: 6000, features: 10, categories: 40, gaps: 0.05 };

const digest = (model) => createHash('sha256').update(model.toBytes()).digest('hex');

test.each([
  ['a two-class forest', {}, { trees: 23 }],
  ['a forest of seven classes', { classes: 7 }, { trees: 13, seed: 5 }],
  ['a weighted regression forest', { classes: 0, weighted: true }, { trees: 7, quantiles: true }],
  ['extra trees', {}, { algorithm: 'extra-trees', trees: 11 }],
  ['a forest of ID3 trees', { classes: 3 }, { base: 'id3', trees: 11, featuresPerTree: 6, voting: 'hard' }],
  [
    'a forest of C4.5 trees',
    {},
    { base: 'c45', trees: 7, sampleRows: { fraction: 0.6 }, withReplacement: false },
  ],
  ['pruned CART', { rows: 30_000 }, { algorithm: 'cart', costComplexity: 0.0005 }],
])('%s is the same bytes on 1, 2 and 5 threads and from trainSync', async (_, shape, learner) => {
  const { columns, ...roles } = generate({ ...SHAPE, ...shape });
  const before = structuredClone(columns);
  const options = Object.freeze({ ...roles, ...learner });
  const expected = digest(trainSync(columns, options));
  for (const threads of [1, 2, 5])
    expect(digest(await train(columns, { ...options, threads }))).toBe(expected);
  expect(isDeepStrictEqual(columns, before)).toBe(true);
});
