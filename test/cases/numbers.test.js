import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../bench/tables/random.js';
import { loadModel } from '../../src/index.js';
import { accuracy, CART_LEARNERS, LEARNERS, learn, repeated, smaller, times } from '../support/learners.js';

/** The double that is `steps` places further from zero. */
function neighbour(value, steps) {
  const bits = new BigInt64Array(Float64Array.of(value).buffer);
  bits[0] += BigInt(steps);
  return new Float64Array(bits.buffer)[0];
}

describe.each(Object.entries(CART_LEARNERS))('%s', (_, learner) => {
  test.each([
    [0, 1e-7],
    [1700000000, 1700000001],
    [1.6e308, 1.7e308],
    [-1.7e308, 1.7e308],
    [1, neighbour(1, 1)],
    [neighbour(1, 1), neighbour(1, 2)],
    [neighbour(-1, 1), -1],
    [0, Number.MIN_VALUE],
    [-Infinity, Infinity],
    [-Infinity, -Number.MAX_VALUE],
    [Number.MAX_VALUE, Infinity],
  ])('separates classes at %s and %s', (...x) => {
    const model = learn(repeated(10, { x, y: ['low', 'high'] }), learner);
    expect(model.predict({ x })).toEqual(['low', 'high']);
    expect(loadModel(JSON.stringify(model)).predict({ x })).toEqual(['low', 'high']);
  });

  test.each([
    [0, 1e-9],
    [1e9, 1e9 + 1],
    [0, 1e-200],
    [1e200, 2e200],
  ])('finds a step in the target from %s to %s', (low, high) => {
    const data = repeated(10, { x: [0, 1, 2, 3], y: [low, low, high, high] });
    const answers = learn(data, { ...learner, task: 'regression' }).predict({ x: [0, 1, 2, 3] });
    const heights = answers.map((answer) => (answer - low) / (high - low));
    expect(heights).toEqual([0, 0, 1, 1].map((height) => expect.closeTo(height, 4)));
  });
});

test.each(Object.entries(LEARNERS))(
  '%s and its reloaded copies agree at and beside thresholds',
  (_, learner) => {
    const x = times(11, (step) => (step + 1) * 0.1);
    const model = learn(repeated(10, { x, y: times(11, (step) => `c${step % 3}`) }), smaller(learner));
    const nodes = model.toJSON().trees.flat();
    const edges = [...new Set(nodes.flatMap(({ threshold, cuts }) => threshold ?? cuts ?? []))];
    expect(edges.length).toBeGreaterThan(3);
    const beside = (steps) => edges.map((edge) => ({ x: neighbour(edge, steps) }));
    const probes = [...beside(-1), ...beside(0), ...beside(1)];
    for (const copy of [model, loadModel(model.toBytes()), loadModel(JSON.stringify(model))]) {
      expect(copy.probabilities(probes)).toEqual(model.probabilities(probes));
      expect(probes.map((probe) => copy.predictOne(probe))).toEqual(model.predict(probes));
    }
  },
);

test('CART cuts midway, and a value at the threshold goes with the lower side', () => {
  const model = learn({ x: [0, 10], y: ['low', 'high'] }, { algorithm: 'cart' });
  expect(model.predict({ x: [4, 5, neighbour(5, 1), 6] })).toEqual(['low', 'low', 'high', 'high']);
});

test.each(Object.entries(LEARNERS))(
  '%s is as accurate on rows sorted by time or class as on shuffled ones',
  (_, learner) => {
    const random = seededRandom(2);
    // The price drifts, so cut points taken from the first rows would miss most of its range.
    const draw = () => {
      const time = random.fraction();
      const price = 10 * time + random.fraction();
      return { time, price, y: Math.floor(price / 2) % 2 ? 'up' : 'down' };
    };
    const shuffled = times(3000, draw);
    const fresh = times(2000, draw);
    const truth = fresh.map(({ y }) => y);
    const accuracyFrom = (rows) => accuracy(learn(rows, smaller(learner)).predict(fresh), truth);
    const expected = accuracyFrom(shuffled);
    for (const key of ['time', 'y']) {
      const sorted = shuffled.toSorted((a, b) => Number(a[key] > b[key]) - Number(a[key] < b[key]));
      expect(Math.abs(accuracyFrom(sorted) - expected)).toBeLessThan(0.01);
    }
  },
);

describe('gaps', () => {
  const data = { x: [0, 0, 0, null, null], y: ['here', 'here', 'here', 'gone', 'gone'] };

  test.each(['cart', 'id3'])('%s makes one split, on missingness', (algorithm) => {
    const model = learn(data, { algorithm });
    expect([model.nodeCount, model.predict(data)]).toEqual([3, data.y]);
  });

  test.each([{}, { algorithm: 'extra-trees' }, { base: 'id3' }])(
    'a forest with %o splits on missingness',
    (learner) => {
      const model = learn(repeated(10, data), learner);
      expect([model.nodeCount, model.predict(data)]).toEqual([3 * model.treeCount, data.y]);
    },
  );

  const whole = repeated(10, { x: [1, 2, 3, 4, 5], kind: ['a', 'b', 'a', 'b', 'c'], y: [0, 0, 1, 1, 1] });
  const gaps = { x: [null, 2, Number.NaN], kind: ['a', null, undefined] };

  test.each(Object.entries(LEARNERS))('%s answers for a gap that training never had', (_, learner) => {
    const model = learn(whole, learner);
    for (const [no, yes] of model.probabilities(gaps)) expect(no + yes).toBeCloseTo(1, 12);
    for (const answer of model.predict(gaps)) expect([0, 1]).toContain(answer);
  });

  test.each(Object.entries(CART_LEARNERS))(
    '%s gives a number for a gap that training never had',
    (_, learner) => {
      const answers = learn(whole, { ...learner, task: 'regression' }).predict(gaps);
      expect(answers.map((answer) => answer >= 0 && answer <= 1)).toEqual([true, true, true]);
    },
  );
});
