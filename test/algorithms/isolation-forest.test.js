import { describe, expect, test } from 'vitest';
// From the build, whose loops run faster than under Vitest's module loader.
import {
  crossValidate,
  evaluate,
  explain,
  loadModel,
  outliers,
  permutationImportance,
  predictAsync,
  reportTree,
  shap,
  toDot,
  toReport,
  toRules,
  toSvg,
  toText,
  train,
  trainSync,
  tune,
} from '../../dist/index.js';
import { Random } from '../../src/core/random.js';
import { loadModel as loadSmall } from '../../src/predict.js';
import { mixedRecords } from '../support/mixed-records.js';

const ISOLATION = { algorithm: 'isolation-forest' };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function ordinaryRows(count) {
  const random = new Random(3);
  const bell = () => random.fraction() + random.fraction() + random.fraction();
  return Array.from({ length: count }, () => ({
    a: bell(),
    b: bell(),
    c: bell(),
    often: random.below(4) === 0 ? null : bell(),
    colour: ['red', 'green', 'blue'][random.below(3)],
  }));
}
const TYPICAL = { a: 1.5, b: 1.5, c: 1.5, often: 1.5, colour: 'red' };

describe('scores', () => {
  const usualLength = (n) => (n <= 2 ? n - 1 : 2 * (Math.log(n - 1) + 0.5772156649) - (2 * (n - 1)) / n);

  /** The paper's path length, averaged over all trees of one column: each gap is cut in proportion to its width. */
  function expectedLength(values, at, depthLeft) {
    if (values.length === 1 || depthLeft === 0) return usualLength(values.length);
    let length = 1;
    for (let cut = 1; cut < values.length; cut++) {
      const chance = (values[cut] - values[cut - 1]) / (values.at(-1) - values[0]);
      const [side, place] = at < cut ? [values.slice(0, cut), at] : [values.slice(cut), at - cut];
      length += chance * expectedLength(side, place, depthLeft - 1);
    }
    return length;
  }

  test("are the paper's, in expectation", () => {
    const x = [1, 2, 2.5, 4, 4.25, 7, 11, 30];
    const scores = trainSync({ x }, { ...ISOLATION, trees: 5000 }).predict({ x });
    for (const [at, score] of scores.entries())
      expect(Math.abs(score - 2 ** (-expectedLength(x, at, 3) / usualLength(8)))).toBeLessThan(0.008);
  });

  test('are a half where all rows are alike, and within bounds for any numbers', () => {
    expect(trainSync({ x: [3, 3, 3] }, ISOLATION).predictOne({ x: 3 })).toBe(0.5);
    const x = [-Infinity, -1e308, -5e-324, 0, 5e-324, 1, 1 + 2 ** -52, 1e308, Infinity, null];
    const model = trainSync({ x }, { ...ISOLATION, maxDepth: 100 });
    expect(model.leafCount).toBeGreaterThanOrEqual(9 * 100);
    expect(model.predict({ x }).every((score) => score > 0 && score < 1)).toBe(true);
    expect(loadModel(JSON.stringify(model)).predict({ x })).toEqual(model.predict({ x }));
  });

  test('treat an unseen category as strange, and a commonly missing value as ordinary', () => {
    const rows = ordinaryRows(2000);
    const model = trainSync(rows, ISOLATION);
    const scores = model.predict(rows);
    expect(model.predictOne({ ...TYPICAL, colour: 'mauve' })).toBeGreaterThan(Math.max(...scores));
    expect(model.predictOne({ ...TYPICAL, a: null })).toBeGreaterThan(
      model.predictOne({ ...TYPICAL, a: 2.5 }),
    );
    expect(Math.abs(mean(scores.filter((_, row) => rows[row].often === null)) - mean(scores))).toBeLessThan(
      0.02,
    );
  });
});

describe('outliers', () => {
  test.each([200, 3000, 40_000])('finds and words single odd cells among %i rows', async (count) => {
    const rows = ordinaryRows(count).map((row, at) => ({ id: at + 1, ...row }));
    const odd = [{ a: 150 }, { b: null }, { colour: 'mauve' }, { c: -40 }];
    for (const [at, cell] of odd.entries()) Object.assign(rows[10 * at], TYPICAL, cell);
    const model = await train(rows, ISOLATION);
    expect(model.features.map(({ name }) => name)).not.toContain('id');
    const found = await outliers(model, rows, { top: 4 });
    const scores = model.predict(rows).sort((a, b) => b - a);
    expect(found.map(({ score }) => score)).toEqual(scores.slice(0, 4));
    const texts = found.sort((a, b) => a.row - b.row).map(({ row, reasons }) => `${row}: ${reasons[0].text}`);
    const one = `(1 of ${count.toLocaleString('en')} rows)`;
    expect(texts.map((text) => text.replace(/ 1\.\d+\)/, ')'))).toEqual([
      '0: a is 150 (the highest; median)',
      `10: b is missing ${one}`,
      `20: colour is mauve ${one}`,
      '30: c is -40 (the lowest; median)',
    ]);
  });

  test('puts a night and a Sunday first among office hours', async () => {
    const times = Array.from(
      { length: 2000 },
      (_, at) => new Date(Date.UTC(2024, 0, 1 + 7 * Math.floor(at / 40) + (at % 5), 9 + (at % 8))),
    );
    times[700] = new Date('2024-05-01T03:00Z');
    times[900] = new Date('2024-06-09T12:00Z');
    const found = await outliers(trainSync({ times }, ISOLATION), { times }, { top: 2 });
    expect(found.map(({ row }) => row).sort()).toEqual([700, 900]);
  });

  test('tells a date by its rarest part', async () => {
    const times = Array.from(
      { length: 600 },
      (_, at) => new Date(Date.UTC(2024, 0, at >> 3, at === 300 ? 2 : 9 + (at % 8))),
    );
    const found = await outliers(trainSync({ times }, ISOLATION), { times }, { top: 60 });
    expect(found.find(({ row }) => row === 300)).toMatchObject({
      reasons: [{ feature: 'times', text: 'hour of times is 2 (1 of 600 rows)' }],
    });
  });
});

describe('the model', () => {
  const rows = mixedRecords(1500);
  const model = trainSync(rows, ISOLATION);
  const scores = model.predict(rows);

  test('is the same on any threads, from its own options, and once saved', async () => {
    const stages = new Set();
    const many = { ...ISOLATION, trees: 1500 };
    const threaded = await train(rows, { ...many, threads: 2, onProgress: ({ stage }) => stages.add(stage) });
    expect(Buffer.compare(threaded.toBytes(), trainSync(rows, many).toBytes())).toBe(0);
    expect([...stages]).toEqual(['growing']);
    expect(model).toMatchObject({ task: 'anomaly', options: { trees: 100, sampleRows: 256, maxDepth: 8 } });
    expect(trainSync(rows, model.options).predict(rows)).toEqual(scores);
    for (const load of [loadModel, loadSmall])
      for (const saved of [model.toBytes(), JSON.stringify(model)])
        expect(load(saved, { task: 'anomaly' }).predict(rows)).toEqual(scores);
    expect(await predictAsync(model, rows)).toEqual(scores);
    expect(rows.map((row) => model.predictOne(row))).toEqual(scores);
  });

  test('can be cancelled', async () => {
    const signal = AbortSignal.abort();
    await expect(train(rows, { ...ISOLATION, signal })).rejects.toMatchObject({ code: 'CANCELLED' });
    await expect(outliers(model, rows, { signal })).rejects.toMatchObject({ code: 'CANCELLED' });
  });

  test('has contributions that add up to its scores', async () => {
    const { baseline, values } = await shap(model, rows.slice(0, 30));
    for (const [row, ofRow] of values.entries())
      expect(baseline + mean(ofRow) * ofRow.length).toBeCloseTo(scores[row], 10);
    expect(explain(model, rows[0])).toMatchObject({
      output: scores[0],
      baseline: expect.closeTo(baseline, 10),
    });
  });

  test('shows scores in its leaves', () => {
    const tree = trainSync(rows, { ...ISOLATION, trees: 1, maxDepth: 3 });
    for (const display of [
      toText(tree),
      toRules(tree),
      toDot(tree),
      toSvg(tree),
      explain(tree, rows[0]).text,
    ])
      expect(display).toContain(`${Number(tree.predictOne(rows[0]).toPrecision(4))}`);
    const nodes = reportTree(tree).nodes.sort((a, b) => a.answer - b.answer);
    expect([nodes[0].height, nodes.at(-1).height]).toEqual([0, 1]);
  });

  test.each([
    ['evaluate', () => evaluate(model, rows)],
    ['crossValidate', () => crossValidate(rows, ISOLATION)],
    ['tune', () => tune(rows, ISOLATION)],
    ['permutationImportance', () => permutationImportance(model, rows)],
    ['toReport', () => toReport(model, rows)],
  ])('is refused by %s, which needs a target', async (_, call) => {
    await expect(async () => call()).rejects.toMatchObject({
      code: 'WRONG_TASK',
      message: expect.stringContaining('needs a target'),
    });
  });

  test.each([
    [{ ...ISOLATION, target: 'kind' }, /`target` is not for the isolation forest/],
    [{ ...ISOLATION, minGain: 1 }, /`minGain` is not for the isolation forest/],
    [{ ...ISOLATION, sampleRows: 1 }, /at least 2 rows/],
    [{ task: 'anomaly' }, /needs `algorithm: "isolation-forest"`/],
  ])('refuses %j', (options, message) => {
    expect(() => trainSync(rows, options)).toThrow(message);
  });
});
