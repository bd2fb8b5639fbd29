import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import {
  crossValidate,
  evaluate,
  loadModel,
  reportData,
  splitTable,
  trainSync,
  tune,
} from '../../src/index.js';
import { equalRows } from '../../src/learn/problem/copies/equal-rows.js';
import { readTable } from '../../src/node.js';
import { dataPath, noData } from '../support/data.js';

const COPIES = /copies of other rows/;
const hasCopies = (data, options) =>
  COPIES.test(trainSync(data, { target: 'y', algorithm: 'cart', maxDepth: 1, ...options }).notices.join());
const times = (count, rows) => Array.from({ length: count }, () => rows).flat();

function noise(rowCount, cell = (random) => random.fraction(), width = 5, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: rowCount }, () => ({
    ...Object.fromEntries(Array.from({ length: width }, (_, column) => [`x${column}`, cell(random)])),
    y: random.below(2) ? 'yes' : 'no',
  }));
}

describe('500 rows of noise, three times over', () => {
  const rows = times(3, noise(500));
  const options = { target: 'y', trees: 30 };

  test('score as a coin does out of bag, with a notice', () => {
    const { outOfBag, notices } = trainSync(rows, options);
    expect(outOfBag.accuracy).toBeLessThan(0.58);
    expect(notices).toEqual([expect.stringMatching(/^1,000 of the 1,500 rows are copies/)]);
  });

  test('and in cross-validation, where copies share a fold', async () => {
    const { pooled, foldOfRow, notices } = await crossValidate(rows, { target: 'y', algorithm: 'cart' });
    expect(pooled.accuracy).toBeLessThan(0.58);
    expect(foldOfRow.slice(500, 1000)).toEqual(foldOfRow.slice(0, 500));
    expect(notices.join()).toMatch(COPIES);
  });

  test.each([3, 'out-of-bag'])('and in tuning with folds: %s', async (folds) => {
    const { trials } = await tune(rows, options, {
      grid: { minRowsPerSplit: [2] },
      folds,
      metric: 'accuracy',
    });
    expect(trials[0].score).toBeLessThan(0.58);
  });

  test('and on a split, even where each copy has an identifier of its own', () => {
    const numbered = rows.map((row, at) => ({ id: at + 1, ...row }));
    const parts = splitTable(numbered, { stratify: 'y' });
    expect(parts.test.rowCount).toBe(300);
    expect(parts.test.notices.join()).toMatch(COPIES);
    const learned = new Set(parts.train.toRecords().map(({ x0 }) => x0));
    expect(parts.test.toRecords().filter(({ x0 }) => learned.has(x0))).toEqual([]);
    expect(evaluate(trainSync(parts.train, options), parts.test).accuracy).toBeLessThan(0.62);
  });

  test('a tree that is pruned on a share of them keeps little', () => {
    const single = { target: 'y', algorithm: 'cart' };
    const pruned = trainSync(rows, { ...single, prune: 'post', validation: { fraction: 0.3 } });
    expect(pruned.nodeCount).toBeLessThan(0.4 * trainSync(rows, single).nodeCount);
    expect([pruned.header.rowCount, pruned.header.pruning.rowCount]).toEqual([1050, 450]);
  });

  test('a saved model draws the same bags again, also beside rows with no target', async () => {
    const data = rows.map((row, at) => (at % 7 === 0 ? { ...row, y: null } : row));
    const model = loadModel(trainSync(data, options).toBytes());
    expect((await reportData(model, data)).curvesAreOutOfBag).toBe(true);
  });

  test("the user's own groups decide the folds", async () => {
    const batched = rows.map((row, at) => ({ ...row, batch: Math.floor(at / 500) }));
    const { foldOfRow } = await crossValidate(
      batched,
      { target: 'y', algorithm: 'cart' },
      { groupBy: 'batch' },
    );
    expect(new Set([0, 500, 1000].map((row) => foldOfRow[row])).size).toBe(3);
    const { test } = splitTable(batched, { groupBy: 'batch', test: 500 });
    expect(new Set(test.toRecords().map(({ batch }) => batch)).size).toBe(1);
  });
});

test('leave-one-out leaves a row out with its copies', async () => {
  const { folds } = await crossValidate(
    times(2, noise(20)),
    { target: 'y', algorithm: 'cart' },
    { folds: 40 },
  );
  expect(folds.map(({ rows }) => rows)).toEqual(times(20, [2]));
});

test.each([1, 2, 3])('copies are told from chance (seed %i)', (seed) => {
  const rows = noise(3000, undefined, 5, seed);
  const bits = (rowCount, width) => noise(rowCount, (random) => random.below(2), width, seed);
  const oneHot = noise(2000, (random) => random.below(8), 3, seed).map(({ y, ...cells }) => ({
    y,
    ...Object.fromEntries(
      Object.entries(cells).flatMap(([name, code]) =>
        [...Array(8).keys()].map((k) => [name + k, +(k === code)]),
      ),
    ),
  }));
  expect(hasCopies([...rows, ...rows.slice(0, 300)])).toBe(true);
  expect(hasCopies([...rows, ...times(9, rows.slice(0, 100))])).toBe(true);
  expect(hasCopies(rows.flatMap((row, at) => times(1 + (at % 4), [row])))).toBe(true);
  expect(hasCopies(times(3, bits(500, 10)))).toBe(true);
  expect(hasCopies(rows)).toBe(false);
  expect(hasCopies(oneHot)).toBe(false);
  for (const width of [2, 6, 10, 12]) expect(hasCopies(bits(3000, width))).toBe(false);
});

describe('one big set of equal rows', () => {
  function sales(seed) {
    const random = new Random(seed);
    return Array.from({ length: 800 }, (_, at) => {
      const day = new Date(Date.UTC(2020, 0, 1 + at));
      return at % 10 === 0
        ? { day: null, price: 0, y: 50 }
        : { day, price: random.fraction(), y: 10 * (day.getUTCDay() % 2) + random.fraction() };
    });
  }

  test('is a common case that every tree learns', () => {
    const model = trainSync(sales(1), { target: 'y', trees: 30 });
    expect(model.notices.join()).not.toMatch(COPIES);
    expect(model.predictOne({ day: null, price: 0 })).toBeCloseTo(50, 0);
    expect(evaluate(model, sales(2)).r2).toBeGreaterThan(0.98);
  });

  test('also where the rest of the table is copied', async () => {
    const rows = times(2, sales(1));
    const model = trainSync(rows, { target: 'y', trees: 30 });
    expect(model.notices.join()).toMatch(/720 of the 1,600 rows are copies/);
    expect(model.predictOne({ day: null, price: 0 })).toBeCloseTo(50, 0);
    expect((await reportData(model, rows)).curvesAreOutOfBag).toBe(true);
  });

  test('is told from a rare class that was oversampled', () => {
    const rows = noise(800);
    expect(hasCopies([...rows, ...times(60, rows.slice(0, 3))])).toBe(false);
    expect(hasCopies([...rows, ...times(60, rows.slice(0, 5))])).toBe(true);
  });
});

test('a tally of cases to look up has no copies', () => {
  expect(hasCopies(times(30, noise(4)))).toBe(false);
  expect(hasCopies(times(3, noise(200)).map((row, at) => ({ ...row, y: `class ${at % 200}` })))).toBe(false);
});

test('rows are equal exactly where their cells are', () => {
  const random = new Random(4);
  const cells = [0, -0, 1, 1 + 2 ** -52, 1e-300, Number.NaN, Infinity];
  const columns = [0, 1, 2].map(() => Float64Array.from({ length: 900 }, () => cells[random.below(7)]));
  const numbers = new Map();
  const expected = Array.from(columns[0], (_, row) => {
    const key = columns.map((column) => column[row]).join();
    return numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
  });
  expect([...equalRows(columns).originals]).toEqual(expected);
});

describe.skipIf(noData)('public tables', () => {
  test.each([
    ['repeated', (row) => row],
    ['new', (row) => ({ ...row, customerID: `${row.customerID}-2` })],
  ])('Telco twice over, with %s identifiers, scores as it does once', async (_, copy) => {
    const rows = (await readTable(dataPath('telco-churn.csv'))).toRecords();
    const model = trainSync([...rows, ...rows.map(copy)], { target: 'Churn', trees: 40 });
    expect(model.features.map(({ name }) => name)).not.toContain('customerID');
    expect(model.outOfBag.auc).toBeGreaterThan(0.8);
    expect(model.outOfBag.auc).toBeLessThan(0.86);
  });

  test("Titanic's rows repeat by chance in three columns, and the red wines are copied", async () => {
    const titanic = await readTable(dataPath('titanic.csv'));
    expect(hasCopies(titanic, { target: 'Survived', features: ['Sex', 'Pclass', 'Embarked'] })).toBe(false);
    const wines = await readTable(dataPath('winequality-red.csv'));
    expect(hasCopies(wines, { target: 'quality', task: 'regression' })).toBe(true);
  });
});
