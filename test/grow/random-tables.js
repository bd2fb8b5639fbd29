import fc from 'fast-check';
import { Random } from '../../src/core/random.js';
import { branchOf, EVERY_BRANCH } from '../../src/predict/route.js';
import { matchFeatures } from '../../src/table/match/match.js';
import { viewTree } from '../../src/tree/view.js';

/** Small tables of every kind. `classes: 0` is a regression, and `noise` adds so many features. */
export const tableShapes = (limits = {}) =>
  fc.record({
    seed: fc.nat(),
    rows: fc.integer({ min: 4, max: 120 }),
    levels: fc.constantFrom(2, 5, 40, 1e9),
    categories: fc.integer({ min: 2, max: 6 }),
    classes: fc.constantFrom(0, 2, 3, 9),
    gaps: fc.constantFrom(0, 0, 0.2, 0.8),
    weighted: fc.boolean(),
    ...limits,
  });

export function randomTable({ seed, rows, levels, categories, classes, gaps, weighted, noise = 0 }) {
  const random = new Random(seed);
  const column = (make) => Array.from({ length: rows }, (_, row) => make(row));
  const holed = (make) => column((row) => (row > 0 && random.fraction() < gaps ? null : make()));
  const number = () => (random.below(levels) / levels - 0.3) ** 3;
  const data = { a: holed(number), b: holed(number), c: holed(() => `c${random.below(categories)}`) };
  const signal = (row) =>
    (data.a[row] > 0 ? 0.4 : 0) + (data.c[row] === 'c1' ? 0.3 : 0) + 0.6 * random.fraction();
  data.y = column((row) => (classes ? `k${Math.floor(signal(row) * classes) % classes}` : signal(row)));
  data.w = column(() => (weighted ? 0.1 + 3 * random.fraction() : 1));
  const features = ['a', 'b', 'c'];
  for (let i = 0; i < noise; i++) {
    features.push(`noise${i}`);
    data[`noise${i}`] = i % 2 ? column(number) : holed(number);
  }
  const task = classes ? 'classification' : 'regression';
  return { data, options: { target: 'y', task, features, weightColumn: 'w' } };
}

/** Sends the rows down a tree as prediction does. Each node gets `rows`: `{ cells, y, weight }`. */
export function routeRows(model, data, tree = model.forest.trees[0]) {
  const { rowCount, columns } = matchFeatures(data, model.features);
  const nodes = viewTree(tree, model.forest).map((node) => ({ ...node, rows: [] }));
  for (let row = 0; row < rowCount; row++) {
    nodes[0].rows.push({
      cells: columns.map((cells) => cells[row]),
      y: data.y[row],
      weight: data.w?.[row] ?? 1,
    });
  }
  for (const { id, split, children, rows, weight } of nodes.filter((node) => node.split)) {
    for (const row of rows) {
      const branch = branchOf(tree, id, row.cells[split.feature], false);
      if (branch !== EVERY_BRANCH) nodes[children[branch]].rows.push(row);
      else {
        for (const child of children.map((at) => nodes[at])) {
          if (child.weight > 0) child.rows.push({ ...row, weight: (row.weight * child.weight) / weight });
        }
      }
    }
  }
  return nodes;
}

export const totalWeight = (rows) => rows.reduce((sum, { weight }) => sum + weight, 0);
