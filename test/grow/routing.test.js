import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { trainSync } from '../../src/index.js';
import { isForest } from '../../src/options/applicability.js';
import { randomTable, routeRows, tableShapes, totalWeight } from './random-tables.js';

const RUNS = { seed: 31, numRuns: 25 };
const EVERY_ROW = { trees: 2, withReplacement: false };
const CLASSES = { classes: fc.constantFrom(2, 3, 70) };

/** A forest weighs rows in units of the lightest. Single trees, and C4.5 anywhere, take weights as they are given. */
function storedWeights({ options }, weights) {
  const unit = isForest(options) && options.base !== 'c45' ? Math.min(...weights) : 1;
  return weights.map((weight) => weight / unit);
}

/** Training routes rows by code and prediction by value; each leaf must hold what prediction sends there. */
function expectSameLeaves(model, table) {
  const data = table.w ? { ...table, w: storedWeights(model, table.w) } : table;
  for (const tree of model.forest.trees) {
    const nodes = routeRows(model, data, tree);
    let worst = 0;
    for (const { rows, weight, classWeights, mean } of nodes.filter(({ split }) => !split)) {
      const totals = model.classes
        ? model.classes.map((label) => totalWeight(rows.filter(({ y }) => y === label)))
        : [rows.reduce((sum, row) => sum + row.y * row.weight, 0)];
      const stored = model.classes ? classWeights : [mean * weight];
      worst = Math.max(
        worst,
        Math.abs(totalWeight(rows) - weight),
        ...totals.map((total, k) => Math.abs(total - stored[k])),
      );
    }
    expect(worst).toBeLessThan(1e-4);
  }
}

describe('training rows reach at prediction the leaves that they reached in training', () => {
  it.each([
    [{ algorithm: 'cart' }, {}],
    [{ algorithm: 'cart', costComplexity: 0.002 }, {}],
    [{ algorithm: 'cart', equalWidthBins: 6 }, {}],
    [{ ...EVERY_ROW }, {}],
    [{ ...EVERY_ROW, minRowsPerLeaf: 3, equalWidthBins: 40 }, {}],
    [{ ...EVERY_ROW, algorithm: 'extra-trees' }, {}],
    [{ algorithm: 'id3' }, CLASSES],
    [{ algorithm: 'c45' }, CLASSES],
    [{ ...EVERY_ROW, base: 'c45', equalWidthBins: 4 }, CLASSES],
  ])('%o', (learner, limits) => {
    const shapes = tableShapes({
      rows: fc.constantFrom(10, 200, 1500),
      categories: fc.constantFrom(3, 50, 400, 1200),
      ...limits,
    });
    const holds = (shape) => {
      const { data, options } = randomTable(shape);
      expectSameLeaves(trainSync(data, { ...options, ...learner }), data);
    };
    fc.assert(fc.property(shapes, holds), RUNS);
  });

  it('for any doubles at all', () => {
    const rows = fc.array(fc.record({ x: fc.double(), y: fc.constantFrom('a', 'b') }), {
      minLength: 2,
      maxLength: 40,
    });
    const learners = fc.constantFrom(
      { algorithm: 'cart' },
      EVERY_ROW,
      { algorithm: 'extra-trees', trees: 2 },
      { algorithm: 'id3' },
    );
    const holds = (records, learner) => {
      const data = { x: Float64Array.from(records, ({ x }) => x), y: records.map(({ y }) => y) };
      expectSameLeaves(trainSync(data, { target: 'y', features: ['x'], ...learner }), data);
    };
    fc.assert(fc.property(rows, learners, holds), { ...RUNS, numRuns: 300 });
  });

  it.each([
    ['so wide that small nodes read the row-major copy', 17_000, 250],
    ['too tall for the standing workspace', 270_000, 2],
  ])('in a table %s', (_, rowCount, featureCount) => {
    const random = new Random(5);
    const column = () => Float32Array.from({ length: rowCount }, () => random.below(300));
    const data = Object.fromEntries(Array.from({ length: featureCount }, (_, at) => [`x${at}`, column()]));
    data.y = Array.from(data.x0, (x) => (x + random.below(20) > 200 ? 'high' : 'low'));
    expectSameLeaves(trainSync(data, { target: 'y', trees: 1, withReplacement: false }), data);
  });
});
