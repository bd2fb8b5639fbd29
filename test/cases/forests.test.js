import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../bench/tables/random.js';
import { FORESTS, learn, refusal, repeated, times } from '../support/learners.js';

function noisyRows(count, seed = 1) {
  const random = seededRandom(seed);
  return times(count, () => {
    const [a, b] = [random.bell(), random.bell()];
    const kind = random.pick(['p', 'q', 'r', 's', 't']);
    const amount = a + b * b + Number(kind < 'r') + random.bell();
    return {
      a,
      b: random.below(10) ? b : null,
      kind,
      amount,
      y: amount > 2 ? 'high' : amount > 1 ? 'middle' : 'low',
    };
  });
}

describe.each(Object.entries(FORESTS))('%s', (_, learner) => {
  test.each([2, 3, 4])('trains on %i rows under 100 seeds', (rows) => {
    const data = { x: times(rows, (row) => row * 3), y: times(rows, (row) => (row % 2 ? 'odd' : 'even')) };
    for (let seed = 0; seed < 100; seed++) {
      const [even, odd] = learn(data, { ...learner, trees: 2, seed }).probabilities({ x: [1] })[0];
      expect(even + odd).toBeCloseTo(1, 12);
    }
  });

  test('trains 3 trees on 40 rows under 100 seeds', () => {
    const rows = noisyRows(40);
    const counts = times(
      100,
      (seed) => learn(rows, { ...learner, ignore: ['amount'], trees: 3, seed }).treeCount,
    );
    expect(counts).toEqual(times(100, () => 3));
  });

  test('scores one tree on random labels at chance, out of bag', () => {
    const random = seededRandom(1);
    const rows = times(4000, () => ({ a: random.fraction(), b: random.fraction(), y: random.below(2) }));
    const { outOfBag } = learn(rows, { ...learner, trees: 1, withReplacement: true });
    expect(Math.abs(outOfBag.accuracy - 0.5)).toBeLessThan(0.05);
  });

  test('finds the one useful column of ten in every tree, drawing one feature a split', () => {
    const constants = Object.fromEntries(times(9, (index) => [`same${index}`, [1, 1]]));
    const data = repeated(20, { ...constants, useful: [0, 1], y: ['no', 'yes'] });
    const model = learn(data, { ...learner, featuresPerSplit: 1 });
    for (const [useful, label] of ['no', 'yes'].entries()) {
      const record = Object.fromEntries(
        model.features.map(({ name }) => [name, name === 'useful' ? useful : 1]),
      );
      expect(model.votes(record)).toEqual([{ label, votes: 100 }]);
    }
  });

  test.each([true, false])(
    'learns both classes from 30%% of sorted rows, withReplacement: %s',
    (withReplacement) => {
      const data = {
        x: times(100, (row) => row * 2),
        y: times(100, (row) => (row < 50 ? 'first' : 'second')),
      };
      const model = learn(data, { ...learner, sampleRows: { fraction: 0.3 }, withReplacement });
      expect(model.predict({ x: [20, 180] })).toEqual(['first', 'second']);
    },
  );

  test('refuses to draw more rows or features than there are', () => {
    const data = { a: [1, 5, 3], b: [4, 2, 6], y: ['p', 'q', 'p'] };
    const tooManyRows = () => learn(data, { ...learner, sampleRows: 4, withReplacement: false });
    expect(tooManyRows).toThrow(refusal('BAD_OPTION', /sampleRows/));
    expect(() => learn(data, { ...learner, featuresPerTree: 3 })).toThrow(
      refusal('BAD_OPTION', /featuresPerTree/),
    );
  });

  test('has no tree in common under seeds 1 and 2', () => {
    const rows = noisyRows(300);
    const treesOf = (seed) => learn(rows, { ...learner, ignore: ['amount'], trees: 30, seed }).toJSON().trees;
    const distinct = new Set([...treesOf(1), ...treesOf(2)].map((tree) => JSON.stringify(tree)));
    expect(distinct.size).toBe(60);
  });
});

test('rows that no tree left out are not scored', () => {
  const data = { x: times(8, (row) => row * 2), y: times(8, () => 100) };
  const errors = times(20, (seed) => learn(data, { task: 'regression', trees: 2, seed }).outOfBag.rmse);
  expect(errors).toEqual(times(20, () => 0));
});

test('CART learns the 4 × 4 identity matrix', () => {
  const rows = times(4, (y) => ({ ...times(4, (column) => Number(column === y)), y }));
  expect(learn(rows, { algorithm: 'cart', task: 'classification' }).predict(rows)).toEqual([0, 1, 2, 3]);
});

describe.each([
  { target: 'y', ignore: ['amount'], criterion: 'gini' },
  { target: 'y', ignore: ['amount'], criterion: 'entropy' },
  { target: 'amount', ignore: ['y'] },
])('CART with %o', (options) => {
  const splitsOf = (rows, more) =>
    learn(rows, { algorithm: 'cart', ...options, ...more })
      .toJSON()
      .trees[0].map((node) => (node.kind === 'leaf' ? 'leaf' : node));
  const weighted = (rows, weightOf) =>
    splitsOf(
      rows.map((row, index) => ({ ...row, weight: weightOf(index) })),
      { weightColumn: 'weight' },
    );

  test.each([1, 2, 3])('equal weights change nothing (table %i)', (seed) => {
    const rows = noisyRows(300, seed);
    expect(weighted(rows, () => 0.222222)).toEqual(splitsOf(rows));
  });

  test.each([1, 2, 3])('the order of the rows changes nothing (table %i)', (seed) => {
    const rows = noisyRows(300, seed).map((row, index) => ({ ...row, shop: `shop ${index % 14}` }));
    expect(splitsOf(rows.toReversed())).toEqual(splitsOf(rows));
  });

  test.each([1, 2, 3])('a weight of 2 is a repeated row (table %i)', (seed) => {
    const rows = noisyRows(300, seed);
    const isDouble = (index) => index % 7 === 0;
    const withRepeats = [...rows, ...rows.filter((_, index) => isDouble(index))];
    expect(weighted(rows, (index) => (isDouble(index) ? 2 : 1))).toEqual(splitsOf(withRepeats));
  });
});

test.each([
  ['XOR', { a: [0, 0, 1, 1], b: [0, 1, 0, 1], y: [0, 1, 1, 0] }],
  ['AND', { a: [0, 0, 1, 1], b: [0, 1, 0, 1], y: [0, 0, 0, 1] }],
  ['one row for each class', { x: times(15, (row) => row * 2), y: [...'onmlkjihgfedcba'] }],
])('a default forest fits %s, where no row that is left out can be predicted', (_, data) => {
  expect(learn(data, {}).predict(data)).toEqual(data.y);
});
