import { expect, test } from 'vitest';
import { checkOptions } from '../../src/options/learner.js';

const check = (options) => checkOptions({ target: 'y', ...options });

test('options are copied, ordered and parted from how the work is run', () => {
  const given = { seed: 3, threads: 2, trees: undefined, ignore: ['a'], target: 'y' };
  const { options, run } = checkOptions(given);
  expect(JSON.stringify(options)).toBe('{"target":"y","ignore":["a"],"seed":3}');
  expect(options.ignore).not.toBe(given.ignore);
  expect(run).toEqual({ threads: 2 });
});

test('__proto__ and constructor are ordinary names in types and class weights', () => {
  const classWeights = JSON.parse('{"constructor":1,"__proto__":2}');
  expect(JSON.stringify(check({ classWeights }).options.classWeights)).toBe(
    '{"__proto__":2,"constructor":1}',
  );
});

test.each([
  [{ tree: 5 }, 'Did you mean `trees`'],
  [{ max_depth: 5 }, 'Did you mean `maxDepth`'],
  [{ n_estimators: 5 }, '`trees`'],
  [{ nEstimators: 5 }, '`trees`'],
  [{ maxFeatures: 5 }, '`featuresPerSplit`'],
  [{ toString: 5 }, 'The options are target'],
  [{ target: undefined }, 'Name the column'],
  [{ trees: 0 }, '`trees` must be a whole number'],
  [{ trees: '10' }, 'not "10"'],
  [{ minGain: NaN }, 'not NaN'],
  [{ featuresPerSplit: 0.5 }, '{ fraction: 0.3 }'],
  [{ featuresPerTree: { fraction: 2 } }, 'not { fraction: 2 }'],
  [{ ignore: 'id' }, 'an array of column names'],
  [{ types: { zip: 'text' } }, '"categorical"'],
  [{ classWeights: { yes: -1 } }, '0 or more'],
  [{ threads: 0 }, '`threads`'],
  [{ algorithm: 'c45', pruneConfidence: 0.6 }, 'at most 0.5'],
  [{ algorithm: 'cart', trees: 5 }, '`trees` is for forests'],
  [{ algorithm: 'id3', outOfBag: true }, '`outOfBag` is for forests'],
  [{ algorithm: 'extra-trees', base: 'id3' }, 'Extra trees are CART'],
  [{ prune: true }, '`costComplexity`'],
  [{ base: 'c45', costComplexity: 0.1 }, 'prunes CART'],
  [{ algorithm: 'c45', criterion: 'gain' }, '"gain-ratio"'],
  [{ voting: 'hard', shrinkage: 3 }, 'soft voting'],
  [{ task: 'classification', quantiles: true }, 'needs regression'],
  [{ task: 'regression', algorithm: 'id3' }, 'classes only'],
  [{ task: 'regression', criterion: 'gini' }, 'needs classification'],
  [{ task: 'regression', voting: 'hard' }, 'needs classification'],
])('%j is refused with its cure', (options, words) => {
  expect(() => check(options)).toThrow(
    expect.objectContaining({ code: 'BAD_OPTION', message: expect.stringContaining(words) }),
  );
});

test.each([
  { algorithm: 'id3', seed: 1, outOfBag: false, criterion: 'gain-ratio' },
  { base: 'c45', prune: true, pruneConfidence: 0.5, voting: 'hard' },
  { algorithm: 'extra-trees', task: 'regression', quantiles: true, sampleRows: { fraction: 1.5 } },
])('%j is accepted', (options) => {
  expect(check(options).options).toEqual({ target: 'y', ...options });
});
