import { expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { evaluate, outOfBagPredictions, trainSync } from '../../src/index.js';

/** A checkerboard, with a share of its labels replaced by chance. */
function board(seed, rows, squares, noise) {
  const random = new Random(seed);
  const column = () => Float64Array.from({ length: rows }, () => random.fraction());
  const [a, b, c] = [column(), column(), column()];
  const isDark = (row) => (Math.floor(a[row] * squares) + Math.floor(b[row] * squares)) % 2 === 1;
  return {
    a,
    b,
    c,
    y: Array.from(a, (_, row) => (random.fraction() < noise ? random.fraction() < 0.5 : isDark(row))),
  };
}

const OPTIONS = { target: 'y', trees: 40 };

it('stops early on a noisy table, with far fewer nodes and a lower error', () => {
  const [known, fresh] = [board(1, 6000, 2, 0.6), board(2, 6000, 2, 0.6)];
  const [chosen, full] = [undefined, 2].map((minRowsPerSplit) =>
    trainSync(known, { ...OPTIONS, minRowsPerSplit }),
  );
  expect(chosen.nodeCount).toBeLessThan(full.nodeCount / 4);
  expect(evaluate(chosen, fresh).brier).toBeLessThan(evaluate(full, fresh).brier);
  expect(trainSync(known, chosen.options).toBytes()).toEqual(chosen.toBytes());
});

it('grows a clean table in full, and keeps the first trees', () => {
  const known = board(1, 3000, 6, 0);
  const chosen = trainSync(known, OPTIONS);
  expect(chosen.options.minRowsPerSplit).toBeLessThanOrEqual(4);
  expect(trainSync(known, chosen.options).toBytes()).toEqual(chosen.toBytes());
});

it.each([{ shrinkage: 10 }, { outOfBag: false }])('leaves the trees full with %j', (given) => {
  expect(trainSync(board(1, 1000, 2, 0.6), { ...OPTIONS, ...given }).options).toMatchObject({
    ...given,
    minRowsPerSplit: 2,
    sampleRows: { fraction: 1 },
  });
});

it('scores thousands of classes out of bag as it scores their whole answers', async () => {
  const random = new Random(5);
  const x = Float64Array.from({ length: 3000 }, () => random.fraction());
  const data = { x, y: Array.from(x, (value) => `k${Math.floor(value * 1000 + random.fraction())}`) };
  const model = trainSync(data, { target: 'y', trees: 30 });
  const { predictions, probabilities } = await outOfBagPredictions(model, data);
  const mean = (of) => data.y.reduce((sum, label, row) => sum + of(label, row), 0) / x.length;
  const squaredError = (label, row) =>
    probabilities[row].reduce((sum, p, k) => sum + (p - (model.classes[k] === label)) ** 2, 0);
  expect(model.outOfBag.accuracy).toBeCloseTo(
    mean((label, row) => predictions[row] === label),
    10,
  );
  expect(model.outOfBag.brier).toBeCloseTo(mean(squaredError), 10);
});
