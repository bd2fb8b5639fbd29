import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { importance, partialDependence, permutationImportance, trainSync } from '../../src/index.js';
import { readTable } from '../../src/node.js';
import { viewTree } from '../../src/tree/view.js';
import { interviewsPath } from '../support/paths.js';

const random = new Random(4);
const rows = Array.from({ length: 600 }, () => {
  const [x, noise, kind] = [random.fraction(), random.fraction(), 'abc'[random.below(3)]];
  return { x, noise, kind, amount: 10 * x + (kind === 'b' ? 3 : 0), label: x > 0.5 ? 'high' : kind };
});
const features = ['x', 'noise', 'kind'];
const sum = (values) => values.reduce((a, b) => a + b, 0);
const byName = (list) => Object.fromEntries(list.map((entry) => [entry.feature, entry.importance]));

describe('importance', () => {
  it("gives the textbook's gains their shares under ID3", async () => {
    const table = await readTable(interviewsPath);
    const model = trainSync(table, { target: table.columns.at(-1).name, algorithm: 'id3' });
    // tweets and phd each make 5 of the 14 rows pure, from an entropy of 0.971.
    const below = ((5 / 14) * 0.971) / 0.9403;
    const [level, tweets, phd] = [0.2467 / 0.9403, below, below].map((share) => expect.closeTo(share, 3));
    expect(byName(importance(model))).toEqual({ level, tweets, phd, lang: 0 });
  });

  it.each([
    ['label', ({ weight, classWeights }) => weight - sum([...classWeights].map((w) => w * w)) / weight],
    // Squared error, less the sum of squared targets, which a split leaves as it is.
    ['amount', ({ weight, mean }) => -weight * mean * mean],
  ])("averages each tree's shares of the impurity of %s", (target, impurity) => {
    const model = trainSync(rows, { target, features, trees: 10, maxDepth: 4 });
    const expected = [0, 0, 0];
    for (const tree of model.forest.trees) {
      const nodes = viewTree(tree, model.forest);
      const gain = (node) => impurity(node) - sum(node.children.map((id) => impurity(nodes[id])));
      const inner = nodes.filter(({ split }) => split);
      for (const node of inner) expected[node.split.feature] += gain(node) / sum(inner.map(gain)) / 10;
    }
    const found = importance(model, { kind: 'impurity' });
    expect(features.map((name) => byName(found)[name])).toEqual(expected.map((v) => expect.closeTo(v, 10)));
    expect(found).toEqual(found.toSorted((a, b) => b.importance - a.importance));
  });

  it.each([1e-200, 1e200])('does not depend on a unit of %d', (unit) => {
    const shares = (data) =>
      importance(trainSync(data, { target: 'amount', features, algorithm: 'cart', maxDepth: 3 }));
    const scaled = rows.map((row) => ({ ...row, amount: row.amount * unit }));
    expect(byName(shares(scaled)).kind).toBeCloseTo(byName(shares(rows)).kind, 9);
  });

  it('is 0 throughout for a model with no split', () => {
    const model = trainSync({ x: [1, 2], y: ['a', 'a'] }, { target: 'y' });
    expect(importance(model)).toEqual([{ feature: 'x', importance: 0 }]);
  });
});

describe('permutationImportance', () => {
  const regressor = trainSync(rows, { target: 'amount', features, algorithm: 'cart' });

  it('finds the error that theory gives for a shuffled term', async () => {
    const found = await permutationImportance(regressor, rows, { repeats: 20 });
    expect(found.map(({ feature }) => feature)).toEqual(['x', 'kind', 'noise']);
    // Two independent draws differ by √2 standard deviations.
    expect(byName(found).x).toBeCloseTo(10 * Math.sqrt(2 / 12), 0);
    expect(byName(found).kind).toBeCloseTo(3 * Math.sqrt(4 / 9), 0);
  });

  it('is positive under every kind of metric, 0 for an unused feature, and the same on any threads', async () => {
    const model = trainSync(rows, { target: 'label', features, algorithm: 'cart' });
    const data = [...rows, { ...rows[0], label: 'new' }, { ...rows[1], label: null }];
    for (const metric of ['accuracy', 'logLoss']) {
      const found = await permutationImportance(model, data, { metric, threads: 2 });
      expect(byName(found).x).toBeGreaterThan(0.4);
      expect(byName(found).noise).toBe(0);
      expect(await permutationImportance(model, data, { metric, threads: 1 })).toEqual(found);
    }
  });

  it('names what is wrong', async () => {
    const withOptions = (options, data = rows) => permutationImportance(regressor, data, options);
    await expect(withOptions({ metric: 'toString' })).rejects.toThrow('one of rmse, mae');
    await expect(withOptions({ repeats: 0 })).rejects.toThrow('`repeats`');
    await expect(withOptions({ metric: 'r2' }, [rows[0]])).rejects.toThrow('leave r2 undefined');
    await expect(withOptions({}, [{ x: 1, noise: 1, kind: 'a' }])).rejects.toThrow('"amount"');
  });
});

describe('partialDependence', () => {
  const model = trainSync(rows, { target: 'label', features, trees: 5 });

  it.each([
    [{ feature: 'x', points: 4 }, 4],
    [{ feature: 'kind' }, 3],
    [{ feature: 'x', values: [0.2, '0.9', null] }, 3],
  ])('equals the mean prediction with the feature replaced: %j', async (options, count) => {
    const points = await partialDependence(model, rows, { ...options, label: 'b' });
    expect(points).toHaveLength(count);
    for (const { value, average } of points) {
      const each = rows.map((row) => model.probability({ ...row, [options.feature]: value }, 'b'));
      expect(average).toBeCloseTo(sum(each) / rows.length, 12);
    }
  });

  it('names what is wrong', async () => {
    const about = (options, data = rows) => partialDependence(model, data, { label: 'b', ...options });
    await expect(about({ feature: 'noice' })).rejects.toThrow('Did you mean "noise"?');
    await expect(about({ feature: 'kind', values: ['z'] })).rejects.toThrow('not a known category');
    await expect(about({ feature: 'x' }, [])).rejects.toThrow('no rows');
  });
});
