import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { gaussLegendre } from '../../src/explain/shap/quadrature.js';
import { shap, trainSync } from '../../src/index.js';
import { rowsFor } from '../../src/model/model.js';
import { branchOf, EVERY_BRANCH } from '../../src/predict/route.js';
import { likeliestClass } from '../../src/tasks/answering.js';
import { viewTree } from '../../src/tree/view.js';

function mixedRows(seed, count, { classes, gaps }) {
  const random = new Random(seed);
  const maybe = (value) => (random.fraction() < gaps ? null : value);
  return Array.from({ length: count }, () => {
    const [a, b, c, d, e] = [8, 30, 4, 6, 2].map((bound) => random.below(bound));
    const signal = a * (c % 2) + b / 6 + (d > 3 ? 3 * e : 0) + 2 * random.fraction();
    const y = classes ? `k${Math.floor(signal / 2) % classes}` : signal;
    return { a: maybe(a), b: maybe(b), c: maybe(`c${c}`), d: maybe(`d${d}`), e: `e${e}`, y };
  });
}

/** The definition: a known feature follows its branch, and an unknown one every branch by training weight. */
function expectedOutput({ forest }, views, cells, isKnown, output) {
  const outputAt = ({ answer }) =>
    forest.hardVoting ? Number(likeliestClass(forest, answer, 0) === output) : answer[output];
  const below = (tree, nodes, node) => {
    if (!node.split) return outputAt(node);
    const { feature } = node.split;
    const children = node.children.map((id) => nodes[id]);
    const branch = isKnown(feature) ? branchOf(tree, node.id, cells[feature], false) : EVERY_BRANCH;
    if (branch >= 0) return below(tree, nodes, children[branch]);
    if (branch !== EVERY_BRANCH) return outputAt(node);
    return children.reduce((sum, child) => sum + (child.weight / node.weight) * below(tree, nodes, child), 0);
  };
  return forest.trees.reduce((sum, tree, t) => sum + below(tree, views[t], views[t][0]), 0) / views.length;
}

const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));

function bruteForce(model, record, output) {
  const cells = rowsFor(model, [record]).columns.map(([cell]) => cell);
  const views = model.forest.trees.map((tree) => viewTree(tree, model.forest));
  const n = cells.length;
  const worth = Array.from({ length: 2 ** n }, (_, set) =>
    expectedOutput(model, views, cells, (feature) => (set >> feature) & 1, output),
  );
  const values = cells.map((_, feature) =>
    worth.reduce((sum, without, set) => {
      if ((set >> feature) & 1) return sum;
      const size = set.toString(2).replaceAll('0', '').length;
      const chance = (factorial(size) * factorial(n - size - 1)) / factorial(n);
      return sum + chance * (worth[set | (1 << feature)] - without);
    }, 0),
  );
  return { baseline: worth[0], values };
}

function expectSums(model, data, { baseline, values }, output = 0) {
  const outputs = model.classes ? model.probabilities(data).map((row) => row[output]) : model.predict(data);
  const misses = values.map((row, i) => Math.abs(row.reduce((a, b) => a + b, baseline) - outputs[i]));
  expect(values).toHaveLength(outputs.length);
  expect(Math.max(...misses)).toBeLessThan(1e-9);
}

const LEARNERS = [
  ['CART', { algorithm: 'cart' }, [0, 2, 3]],
  ['CART on bins', { algorithm: 'cart', equalWidthBins: 4 }, [2]],
  ['ID3', { algorithm: 'id3' }, [2, 3]],
  ['C4.5', { algorithm: 'c45' }, [2, 3]],
  ['unpruned C4.5 on bins', { algorithm: 'c45', prune: false, equalWidthBins: 3 }, [3]],
  ['a shrunk forest', { trees: 3, shrinkage: 5 }, [0, 2, 3]],
  ['extra trees', { algorithm: 'extra-trees', trees: 3 }, [0, 2]],
  ['a hard-voting forest', { trees: 3, voting: 'hard', minRowsPerLeaf: 4 }, [2, 3]],
  ['a hard-voting ID3 forest', { trees: 3, base: 'id3', voting: 'hard' }, [2, 3]],
  ['a C4.5 forest', { trees: 3, base: 'c45' }, [2, 3]],
];
const STRANGERS = [
  { a: null, b: null, c: null, d: null, e: null },
  { a: 3, b: 1e9, c: 'new', d: 'd1', e: 'new' },
];

describe('shap', () => {
  it.each(LEARNERS)('equals brute force for %s', async (_, options, classCounts) => {
    const cases = [fc.nat(), fc.constantFrom(...classCounts), fc.constantFrom(0, 0.15), fc.nat()];
    const property = fc.asyncProperty(...cases, async (seed, classes, gaps, choice) => {
      const model = trainSync(mixedRows(seed, 90, { classes, gaps }), { target: 'y', ...options });
      const data = [...mixedRows(seed + 1, 4, { classes, gaps: 0.2 }), ...STRANGERS];
      const output = choice % (model.classes?.length ?? 1);
      const result = await shap(model, data, { label: model.classes?.[output] });
      expectSums(model, data, result, output);
      for (const [row, record] of data.entries()) {
        const exact = bruteForce(model, record, output);
        expect(result.baseline).toBeCloseTo(exact.baseline, 11);
        expect(result.values[row]).toEqual(exact.values.map((value) => expect.closeTo(value, 11)));
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 5 });
  });

  it('equals brute force on paths of eleven features', async () => {
    const random = new Random(3);
    const rows = Array.from({ length: 60 }, (_, row) => ({
      ...Array.from({ length: 11 }, (_, feature) => Number(row % 12 === feature)),
      y: 3 ** (row % 12) / 1e4 + random.fraction() / 1e6,
    }));
    const model = trainSync(rows, { target: 'y', algorithm: 'cart' });
    const record = { ...rows[11], 0: 1, 4: 1 };
    const { values } = await shap(model, [record]);
    expect(values[0]).toEqual(bruteForce(model, record, 0).values.map((value) => expect.closeTo(value, 11)));
  });

  it('sums to the vote where C4.5 trees blend a row before voting', async () => {
    const rows = mixedRows(5, 200, { classes: 3, gaps: 0.25 });
    const model = trainSync(rows, { target: 'y', trees: 5, base: 'c45', voting: 'hard' });
    expectSums(model, rows, await shap(model, rows, { label: 'k1' }), 1);
  });

  it('sums to the prediction in a tree thousands of levels deep', async () => {
    const x = Array.from({ length: 2500 }, (_, i) => i);
    const data = { x, z: x.map((i) => -i), y: x.map((i) => i % 2 === 0) };
    const model = trainSync(data, { target: 'y', algorithm: 'cart', positive: true });
    expect(viewTree(model.forest.trees[0], model.forest).at(-1).depth).toBeGreaterThan(2000);
    const some = x.slice(0, 150).map((i) => ({ x: 17 * i, z: -7 * i }));
    expectSums(model, some, await shap(model, some), 1);
  });

  it('sums to the prediction on paths of 150 distinct features', async () => {
    const rows = Array.from({ length: 151 }, (_, row) => ({
      ...Array.from({ length: 150 }, (_, feature) => Number(row === feature)),
      y: Math.sin(row),
    }));
    const model = trainSync(rows, { target: 'y', algorithm: 'cart' });
    expectSums(model, rows, await shap(model, rows));
  });

  it('gives the same numbers on any number of threads', async () => {
    const rows = mixedRows(2, 1100, { classes: 2, gaps: 0.1 });
    const model = trainSync(rows, { target: 'y', trees: 12, positive: 'k0' });
    const result = await shap(model, rows, { threads: 2 });
    expect(await shap(model, rows, { threads: 1 })).toEqual(result);
    expectSums(model, rows, result);
  });

  it('explains no rows, and a model of one class', async () => {
    const model = trainSync({ x: [1, 2], y: ['a', 'a'] }, { target: 'y', trees: 2 });
    expect(await shap(model, [])).toEqual({ baseline: 1, values: [] });
    expect(await shap(model, [{ x: 1 }])).toEqual({ baseline: 1, values: [[0]] });
  });

  it('asks for a label among three classes, and refuses one in regression', async () => {
    const [classes, numbers] = [3, 0].map((count) => mixedRows(1, 50, { classes: count, gaps: 0 }));
    const cart = (rows) => trainSync(rows, { target: 'y', algorithm: 'cart' });
    await expect(shap(cart(classes), classes)).rejects.toThrow('Give a label. The classes are k0, k1, k2.');
    await expect(shap(cart(numbers), numbers, { label: 1 })).rejects.toMatchObject({ code: 'BAD_OPTION' });
    await expect(shap(cart(numbers), numbers, { thread: 1 })).rejects.toThrow('Did you mean `threads`?');
  });
});

it.each([4, 12, 400])('integrates the highest power that %i points can', (count) => {
  const { points, weights } = gaussLegendre(count);
  const integral = points.reduce((sum, point, i) => sum + weights[i] * point ** (2 * count - 1), 0);
  expect(integral * 2 * count).toBeCloseTo(1, 11);
});
