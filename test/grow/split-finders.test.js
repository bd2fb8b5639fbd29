import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { encodeTable } from '../../src/encode/encode.js';
import { trainSync } from '../../src/index.js';
import { runSync } from '../../src/parallel/plan.js';
import { asTable } from '../../src/table/from-data.js';
import { randomTable, routeRows, tableShapes, totalWeight } from './random-tables.js';
import { gainOf, gainRatioOf, partsByValue, twoWaySplits } from './slow-oracle.js';

const RUNS = { seed: 20270102, numRuns: 40 };
const CLASSES = { classes: fc.constantFrom(2, 3, 9) };
const MANY_FEATURES = { noise: fc.integer({ min: 1, max: 7 }), rows: fc.integer({ min: 4, max: 70 }) };
/** One tree of a forest that sees every row and feature, and so must choose as a single tree does. */
const WHOLE = { trees: 1, withReplacement: false, featuresPerSplit: 'all' };
const isPure = (rows) => new Set(rows.map(({ y }) => y)).size === 1;

function forEachNode(shape, learner, check) {
  const { data, options } = randomTable(shape);
  const model = trainSync(data, { ...options, ...learner });
  const nodes = routeRows(model, data);
  for (const node of nodes)
    check(
      node,
      node.children.map((child) => nodes[child].rows),
      model,
    );
}

function expectBestTwoWaySplits(shape, learner) {
  const criterion = shape.classes === 0 ? 'variance' : (learner.criterion ?? 'gini');
  forEachNode(shape, learner, ({ rows, split }, parts, { features }) => {
    const gains = features
      .flatMap(({ type }, feature) => twoWaySplits(rows, feature, type === 'categorical'))
      .filter((sides) => sides.every((side) => side.length >= learner.minRowsPerLeaf))
      .map((sides) => gainOf(sides, criterion));
    if (split) expect(gainOf(parts, criterion)).toBeCloseTo(Math.max(...gains), 9);
    else expect(isPure(rows) || gains.length === 0).toBe(true);
  });
}

describe('each split is the best that a slow search finds', () => {
  const numbersOnly = { features: ['a', 'b'] };
  const leafSizes = fc.integer({ min: 1, max: 5 });

  it.each([
    ['CART', { algorithm: 'cart' }, {}],
    ['CART by entropy', { algorithm: 'cart', criterion: 'entropy' }, CLASSES],
    ["a forest's histograms, with categories", WHOLE, { classes: fc.constantFrom(0, 2) }],
    ["a forest's histograms by entropy", { ...WHOLE, criterion: 'entropy' }, { classes: fc.constant(2) }],
    ["a forest's by entropy, with many classes", { ...WHOLE, ...numbersOnly, criterion: 'entropy' }, CLASSES],
    ['CART on more features than one pass sums', { algorithm: 'cart' }, MANY_FEATURES],
    ['a forest on more features than one pass sums', WHOLE, { ...MANY_FEATURES, categories: fc.constant(2) }],
    ["a forest's histograms, with many classes", { ...WHOLE, ...numbersOnly }, CLASSES],
  ])('%s', (_, learner, limits) => {
    const holds = (shape) => expectBestTwoWaySplits(shape, { ...learner, minRowsPerLeaf: 1 });
    fc.assert(fc.property(tableShapes(limits), holds), RUNS);
  });

  it.each([{ algorithm: 'cart' }, WHOLE])('with a least leaf size, in %o', (learner) => {
    const holds = (shape, minRowsPerLeaf) =>
      expectBestTwoWaySplits(shape, { ...learner, ...numbersOnly, minRowsPerLeaf });
    fc.assert(fc.property(tableShapes(), leafSizes, holds), RUNS);
  });

  it('CART on more distinct values than there are buckets', () => {
    const shapes = tableShapes({
      rows: fc.constant(290),
      levels: fc.constant(1e9),
      gaps: fc.constantFrom(0, 0.05),
    });
    const holds = (shape) => expectBestTwoWaySplits(shape, { algorithm: 'cart', minRowsPerLeaf: 1 });
    fc.assert(fc.property(shapes, holds), { ...RUNS, numRuns: 2 });
  });

  // A forest puts the values of such a feature in coarse buckets, which is the usual case on real data.
  it.each([0, 2, 5])("a forest's coarse buckets, with %i classes", (classes) => {
    const shape = {
      seed: 3,
      rows: 420,
      levels: 1e9,
      categories: 2,
      classes,
      gaps: 0.05,
      weighted: classes === 5,
    };
    const { data, options } = randomTable(shape);
    const model = trainSync(data, { ...options, ...WHOLE, features: ['a'] });
    const { bucketStarts, values } = runSync(encodeTable(asTable({ a: data.a }).contents, shape.rows))
      .features[0];
    const bucketOf = (cell) => bucketStarts.findLastIndex((rank) => values[rank] <= cell);
    const criterion = classes ? 'gini' : 'variance';
    const bestOf = (rows) =>
      Math.max(...twoWaySplits(rows, 0, false).map((sides) => gainOf(sides, criterion)));
    const nodes = routeRows(model, data);
    const kinds = nodes
      .filter(({ split }) => split)
      .map(({ rows, children }) => {
        const known = rows.map(({ cells }) => cells[0]).filter((cell) => !Number.isNaN(cell));
        const buckets = known.map(bucketOf);
        const isNarrow = Math.max(...buckets) - Math.min(...buckets) < 4;
        const coarse = rows.map((row) => ({
          ...row,
          cells: [Number.isNaN(row.cells[0]) ? Number.NaN : bucketOf(row.cells[0])],
        }));
        const gain = gainOf(
          children.map((child) => nodes[child].rows),
          criterion,
        );
        expect(gain).toBeCloseTo(bestOf(isNarrow ? rows : coarse), 9);
        return isNarrow;
      });
    expect(new Set(kinds)).toEqual(new Set([true, false]));
  });

  it.each([
    ['gain', (parts) => gainOf(parts, 'entropy')],
    ['gain-ratio', gainRatioOf],
  ])('ID3 by %s', (criterion, meritOf) => {
    const learner = { algorithm: 'id3', criterion, types: { a: 'categorical', b: 'categorical' } };
    const holds = (shape) =>
      forEachNode(shape, learner, ({ rows, split }, parts) => {
        const splits = [0, 1, 2]
          .map((feature) => partsByValue(rows, feature))
          .filter(({ length }) => length > 1);
        if (split) expect(meritOf(parts)).toBeCloseTo(Math.max(...splits.map(meritOf)), 9);
        else expect(isPure(rows) || splits.length === 0).toBe(true);
      });
    fc.assert(fc.property(tableShapes({ ...CLASSES, levels: fc.constantFrom(2, 5) }), holds), RUNS);
  });

  it("C4.5's thresholds", () => {
    const shapes = tableShapes({ ...CLASSES, levels: fc.constantFrom(2, 5, 9), gaps: fc.constant(0) });
    const holds = (shape) =>
      forEachNode(
        shape,
        { algorithm: 'c45', prune: false, ...numbersOnly },
        ({ rows, split }, parts, model) => {
          if (!split) return;
          const least = Math.min(25, Math.max(2, (0.1 * totalWeight(rows)) / model.classes.length));
          const gains = twoWaySplits(rows, split.feature, false)
            .filter((sides) => sides.every((side) => totalWeight(side) >= least))
            .map((sides) => gainOf(sides, 'entropy'));
          expect(gainOf(parts, 'entropy')).toBeCloseTo(Math.max(...gains), 5);
        },
      );
    fc.assert(fc.property(shapes, holds), RUNS);
  });

  it('extra trees part whatever rows can be parted, and leave no side empty', () => {
    const holds = (shape) =>
      forEachNode(shape, { algorithm: 'extra-trees', trees: 1 }, ({ rows, split }, parts) => {
        const canBeParted = [0, 1, 2].some((feature) => partsByValue(rows, feature).length > 1);
        expect(split !== null).toBe(canBeParted && !isPure(rows));
        for (const part of parts) expect(part.length).toBeGreaterThan(0);
      });
    fc.assert(fc.property(tableShapes(), holds), RUNS);
  });
});
