import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { crossValidate, evaluate, reportData, reportTree, trainSync } from '../../src/index.js';

function customers(seed, count) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, row) => {
    const [income, debt, weight] = [1e5 * random.fraction(), 1e4 * random.fraction(), random.below(3)];
    const city = ['Oslo', 'Rome', null][random.below(3)];
    const spend = income / 10 + (city === 'Rome' ? 3000 : 0) + 6000 * random.fraction();
    const isKnown = row % 25 !== 0;
    return {
      income,
      debt,
      city,
      weight,
      spend: isKnown ? spend : null,
      big: isKnown ? spend > 10_000 : null,
    };
  });
}

const rows = customers(1, 300);
const features = ['income', 'debt', 'city'];
const learn = (options) => trainSync(rows, { target: 'big', features, trees: 8, ...options });
const area = (points) =>
  points.slice(1).reduce((sum, [x, y], i) => sum + ((x - points[i][0]) * (y + points[i][1])) / 2, 0);

describe('reportData', () => {
  it('scores other rows as evaluate does, in plain JSON', async () => {
    const [model, others] = [learn(), customers(2, 300)];
    const report = await reportData(model, others);
    expect(report).toMatchObject({ isTrainingData: false, curvesAreOutOfBag: false });
    expect(report.scores).toEqual(evaluate(model, others));
    expect(area(report.roc[0].points)).toBeCloseTo(report.scores.auc, 2);
    expect(JSON.parse(JSON.stringify(report))).toEqual(report);
    const [income] = report.shap.features;
    expect(income.feature).toBe('income');
    expect(income.groups.at(-1).mean).toBeGreaterThan(income.groups[0].mean + 0.5);
  });

  it.each([
    {},
    { base: 'c45' },
    { weightColumn: 'weight' },
    { withReplacement: false, sampleRows: { fraction: 0.5 }, seed: 9 },
    { target: 'spend' },
  ])('knows its training data, idle rows and all, and draws curves out of bag: %j', async (options) => {
    const report = await reportData(learn(options), rows);
    expect(report).toMatchObject({ isTrainingData: true, curvesAreOutOfBag: true });
    if (report.residuals) {
      const counted = report.residuals.histogram.reduce((sum, bin) => sum + bin.rows, 0);
      expect(counted).toBe(report.outOfBag.rows);
    } else if (!options.weightColumn) expect(area(report.roc[0].points)).toBeCloseTo(report.outOfBag.auc, 2);
  });

  it('knows reordered training data, and does not pass its curves off as out of bag', async () => {
    const report = await reportData(learn(), rows.toReversed());
    expect(report).toMatchObject({ isTrainingData: true, curvesAreOutOfBag: false });
  });

  it("holds no row's numbers", async () => {
    const report = await reportData(learn({ target: 'spend' }), rows);
    const numbers = new Set(
      JSON.stringify(report)
        .match(/\d+(\.\d+)?/g)
        .map(Number),
    );
    const cells = rows.flatMap(({ income, debt, spend }) => [income, debt, spend]);
    expect(cells.filter((cell) => numbers.has(cell))).toEqual([]);
    for (const { groups } of report.shap.features)
      expect(Math.min(...groups.map((group) => group.rows))).toBeGreaterThanOrEqual(3);
  });

  it('gives the precision and recall that evaluate does at each threshold', async () => {
    const [model, others] = [learn(), customers(2, 300)];
    const { precisionRecall, reliability } = await reportData(model, others);
    expect(precisionRecall.length).toBeGreaterThan(80);
    for (const { threshold, precision, recall } of precisionRecall.slice(1, -1))
      expect(evaluate(model, others, { threshold })).toMatchObject({ precision, recall });
    expect(reliability[0].actual).toBeLessThan(0.1);
    expect(reliability.at(-1).actual).toBeGreaterThan(0.9);
  });

  it.each([
    { algorithm: 'c45' },
    { algorithm: 'cart', target: 'spend', weightColumn: 'weight' },
    { algorithm: 'extra-trees', trees: 10 },
    { trees: 10, outOfBag: false },
  ])('cross-validates the training data of a model with no out-of-bag scores: %j', async (learner) => {
    const options = { target: 'big', features, ...learner };
    const report = await reportData(trainSync(rows, options), rows);
    const { pooled } = await crossValidate(rows, options, { folds: 5 });
    expect(report.crossValidation).toEqual({ folds: 5, scores: pooled });
    if (report.roc[0]) expect(area(report.roc[0].points)).toBeCloseTo(pooled.auc, 2);
  });

  it('draws the commonest classes of the whole table, not of a sample', async () => {
    const y = Array.from({ length: 12 }, (_, k) => Array(1500 + k).fill(`c${10 + k}`)).flat();
    const table = { x: y.map((label, row) => Number(label.slice(1)) + (row % 3)), y };
    const { roc } = await reportData(trainSync(table, { target: 'y', trees: 5 }), table);
    expect(roc.map(({ classIndex }) => classIndex)).toEqual([4, 5, 6, 7, 8, 9, 10, 11]);
  });

  it('can be cancelled', async () => {
    const stopper = new AbortController();
    const onProgress = ({ stage }) => stage === 'explaining' && stopper.abort();
    const pending = reportData(learn(), rows, { signal: stopper.signal, onProgress });
    await expect(pending).rejects.toMatchObject({ code: 'CANCELLED' });
  });
});

it('cuts a very deep tree short, and counts the leaves that it leaves out', () => {
  const x = Array.from({ length: 500 }, (_, i) => i);
  const { nodes } = reportTree(trainSync({ x, y: x.map((i) => i % 2) }, { target: 'y', algorithm: 'cart' }));
  const ends = nodes.filter((_, position) => !nodes.some(({ parent }) => parent === position));
  expect(nodes.length).toBeLessThan(200);
  expect(ends.reduce((sum, { hiddenLeaves }) => sum + (hiddenLeaves || 1), 0)).toBe(500);
});
