import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { heldOutForest } from '../../src/evaluate/out-of-bag.js';
import { evaluate, loadModel, trainSync } from '../../src/index.js';
import { createModel } from '../../src/model/load.js';
import { rowsFor } from '../../src/model/model.js';
import { runSync } from '../../src/parallel/plan.js';
import { randomTable, tableShapes } from '../grow/random-tables.js';
import { refusal } from '../support/learners.js';

const LEARNERS = [
  { algorithm: 'cart' },
  { algorithm: 'cart', costComplexity: 0.001, minRowsPerLeaf: 2 },
  { trees: 5 },
  { algorithm: 'extra-trees', trees: 3 },
];

/** The answers for each row's other cells, as one column takes each of its values in rising order. */
function curves(model, data, column) {
  const values = [...new Set(data[column])].filter((value) => value !== null).sort((a, b) => a - b);
  return data.y.slice(0, 12).map((_, row) => {
    const records = values.map((value) => ({
      a: data.a[row],
      b: data.b[row],
      c: data.c[row],
      [column]: value,
    }));
    return model.classes ? records.map((record) => model.probability(record)) : model.predict(records);
  });
}

it('never lets the answer go the other way, even against the data', () => {
  const shapes = tableShapes({
    classes: fc.constantFrom(0, 2),
    rows: fc.constantFrom(40, 400),
    gaps: fc.constantFrom(0, 0.2),
  });
  const ways = fc.constantFrom('up', 'down');
  const holds = (shape, learner, a, b) => {
    const { data, options } = randomTable(shape);
    const model = loadModel(trainSync(data, { ...options, ...learner, monotonic: { a, b } }).toBytes());
    for (const [column, way] of Object.entries({ a, b })) {
      for (const curve of curves(model, data, column)) {
        expect(curve).toEqual(curve.toSorted((x, y) => (way === 'up' ? x - y : y - x)));
      }
    }
  };
  fc.assert(fc.property(shapes, fc.constantFrom(...LEARNERS), ways, ways, holds), { seed: 18, numRuns: 60 });
});

it('binds the trees that stand in for a model on held-out rows', () => {
  const shape = { seed: 3, rows: 200, levels: 40, categories: 3, classes: 0, gaps: 0 };
  const { data, options } = randomTable(shape);
  const model = trainSync(data, { ...options, algorithm: 'cart', monotonic: { a: 'down' } });
  const { trees } = runSync(heldOutForest(model, data, rowsFor(model, data))).forest;
  expect(trees).toHaveLength(5);
  for (const tree of trees) {
    for (const curve of curves(createModel({ header: model.header, trees: [tree] }), data, 'a'))
      expect(curve).toEqual(curve.toSorted((x, y) => y - x));
  }
});

it('still learns what the constraints allow', () => {
  const random = new Random(4);
  const table = (rows) => {
    const column = () => Float64Array.from({ length: rows }, () => random.fraction());
    const [area, age] = [column(), column()];
    return { area, age, price: area.map((size, row) => 2 * size - age[row] + 2 * random.fraction()) };
  };
  const [known, fresh] = [table(2000), table(3000)];
  const errorWith = (monotonic) => evaluate(trainSync(known, { target: 'price', monotonic }), fresh).rmse;
  const noise = 2 / Math.sqrt(12);
  expect(errorWith({ area: 'up', age: 'down' })).toBeLessThan(1.08 * noise);
  expect(errorWith({ area: 'down' })).toBeGreaterThan(1.3 * noise);
});

it('splits a constrained date in order, and not by its calendar parts', () => {
  const day = Array.from({ length: 900 }, (_, i) => new Date(Date.UTC(2020, 0, 1 + i)));
  const sales = day.map((date, i) => i / 300 + (date.getUTCDay() === 0 ? 5 : 0));
  const model = trainSync({ day, sales }, { target: 'sales', trees: 5, monotonic: { Day: 'up' } });
  const answers = model.predict({ day });
  expect(answers).toEqual(answers.toSorted((a, b) => a - b));
  expect(answers.at(-1)).toBeGreaterThan(answers[0] + 1);
});

it.each([
  [{ monotonic: { c: 'up' } }, 'BAD_OPTION', /categories have no order/],
  [{ monotonic: { z: 'up' } }, 'MISSING_COLUMN', /no feature has that name/],
  [{ monotonic: { a: 'up' }, shrinkage: 3 }, 'BAD_OPTION', /shrinkage/],
  [{ monotonic: { a: 'up' }, algorithm: 'c45' }, 'BAD_OPTION', /CART/],
  [{ monotonic: { a: 'up' } }, 'BAD_OPTION', /two classes/, 3],
])('refuses %j', (learner, code, message, classes = 2) => {
  const { data, options } = randomTable({ seed: 1, rows: 60, levels: 40, categories: 3, classes, gaps: 0 });
  expect(() => trainSync(data, { ...options, ...learner })).toThrow(refusal(code, message));
});
