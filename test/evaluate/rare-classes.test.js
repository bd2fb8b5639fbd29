import { describe, expect, it } from 'vitest';
// From the build, whose loops run faster than under Vitest's module loader.
import {
  crossValidate,
  evaluate,
  explain,
  loadModel,
  outOfBagPredictions,
  predictAsync,
  reportData,
  splitTable,
  toText,
  train,
  trainSync,
  tune,
} from '../../dist/index.js';
import { readTable } from '../../dist/node.js';
import { Random } from '../../src/core/random.js';
import { valueFromText } from '../../src/options/option.js';
import { THRESHOLD } from '../../src/options/threshold.js';
import { loadModel as loadLight } from '../../src/predict.js';
import { dataPath, noData } from '../support/data.js';

function rareRows(count, seed) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const [a, b, noise] = [random.fraction(), random.fraction(), random.fraction()];
    const y = random.fraction() < 0.7 * a ** 3 * b + 0.01 ? 'hit' : 'miss';
    return { a, b, noise, y };
  });
}
const [rows, fresh] = [rareRows(3000, 1), rareRows(4000, 2)];
const learner = { target: 'y', trees: 40 };
const plain = trainSync(rows, learner);
const sum = (values) => values.reduce((a, b) => a + b, 0);

describe('class weights in a forest', () => {
  it('leave the probabilities alone, and answer the class whose weighted probability is highest', () => {
    const threeWay = rows.map((row) => ({ ...row, y: row.y === 'miss' && row.b < 0.3 ? 'low' : row.y }));
    const model = trainSync(threeWay, { ...learner, classWeights: { hit: 7.3, low: 0.6 } });
    const probabilities = trainSync(threeWay, learner).probabilities(fresh);
    expect(model.probabilities(fresh)).toEqual(probabilities);
    const expected = probabilities.map(([hit, low, miss]) => {
      const claims = [7.3 * hit, 0.6 * low, miss];
      return model.classes[claims.indexOf(Math.max(...claims))];
    });
    expect(model.predict(fresh)).toEqual(expected);
    expect(loadLight(model.toBytes()).predict(fresh)).toEqual(expected);
  });

  it('never answer a class of weight 0', () => {
    const model = trainSync(rows, { ...learner, classWeights: { hit: 0 } });
    expect(new Set(model.predict(fresh))).toEqual(new Set(['miss']));
  });

  it.skipIf(noData).each([{}, { outOfBag: false }, { algorithm: 'extra-trees' }])(
    'find most buyers of the bank, and still expect 11% to buy: %o',
    async (options) => {
      const table = await readTable(dataPath('bank-marketing.csv'), { ignore: ['duration'] });
      const parts = splitTable(table, { stratify: 'y', test: 0.7 });
      const model = await train(parts.train, { ...learner, ...options, classWeights: 'balanced' });
      expect(evaluate(model, parts.test).recall).toBeGreaterThan(0.58);
      const shares = model.probabilities(parts.test).map(([, yes]) => yes);
      expect(Math.abs(sum(shares) / shares.length - 0.113)).toBeLessThan(0.015);
    },
  );
});

describe('threshold', () => {
  /** The outcome of every threshold that the out-of-bag probabilities allow. */
  async function everyOutcome() {
    const { probabilities } = await outOfBagPredictions(plain, rows);
    const ranked = rows
      .map(({ y }, row) => ({ isHit: y === 'hit', p: probabilities[row][0] }))
      .sort((a, b) => b.p - a.p);
    const positives = ranked.filter(({ isHit }) => isHit).length;
    let hits = 0;
    return ranked.flatMap(({ isHit, p }, at) => {
      hits += isHit;
      const outcome = {
        precision: hits / (at + 1),
        recall: hits / positives,
        f1: (2 * hits) / (at + 1 + positives),
      };
      return ranked[at + 1]?.p === p ? [] : { ...outcome, cost: 6 * (positives - hits) + at + 1 - hits };
    });
  }
  const outOfBagWith = (threshold) => trainSync(rows, { ...learner, threshold }).outOfBag;

  it('is the best there is out of bag, for each goal', async () => {
    const outcomes = await everyOutcome();
    expect(outOfBagWith('f1').f1).toBeCloseTo(Math.max(...outcomes.map(({ f1 }) => f1)), 12);
    expect(outOfBagWith({ recall: 0.8 })).toMatchObject({
      precision: outcomes.find(({ recall }) => recall >= 0.8).precision,
    });
    const precise = outOfBagWith({ precision: 0.35 });
    expect(precise.precision).toBeGreaterThanOrEqual(0.35);
    expect(precise.recall).toBe(outcomes.findLast(({ precision }) => precision >= 0.35).recall);
    const { confusion } = outOfBagWith({ costs: { falseNegative: 6, falsePositive: 1 } });
    // Probabilities that agree to five decimals are not parted.
    expect(6 * confusion[0][1] + confusion[1][0]).toBeLessThanOrEqual(
      1 + Math.min(...outcomes.map(({ cost }) => cost)),
    );
  });

  it.each([
    {},
    { outOfBag: false },
    { algorithm: 'extra-trees', minRowsPerLeaf: 5 },
    { algorithm: 'cart', minRowsPerLeaf: 60 },
  ])('keeps its promise on new rows, and its options train the same model: %o', async (options) => {
    const model = trainSync(rows, { target: 'y', ...options, threshold: { recall: 0.75 } });
    expect(Math.abs(evaluate(model, fresh).recall - 0.75)).toBeLessThan(0.1);
    expect((await train(rows, { ...model.options, threads: 2 })).toBytes()).toEqual(model.toBytes());
  });

  it('is stored, honoured everywhere, and gives way to one that is passed', async () => {
    const model = loadModel(JSON.stringify(trainSync(rows, { ...learner, threshold: 0.205 })));
    const expected = plain.predict(fresh, { threshold: 0.205 });
    expect([model.threshold, plain.threshold]).toEqual([0.205, undefined]);
    expect(model.predict(fresh)).toEqual(expected);
    expect(await predictAsync(model, fresh)).toEqual(expected);
    expect(loadLight(model.toBytes()).predict(fresh)).toEqual(expected);
    expect(model.predict(fresh, { threshold: 0.4 })).toEqual(plain.predict(fresh, { threshold: 0.4 }));
    const scores = evaluate(model, fresh);
    expect(scores).toEqual(evaluate(plain, fresh, { threshold: 0.205 }));
    expect(evaluate(model, fresh, { positive: 'miss' }).confusion).toEqual(scores.confusion);

    const record = fresh.find((row, at) => expected[at] !== plain.predictOne(row));
    expect(model.predictOne(record)).toBe('hit');
    expect(explain(model, record).text).toMatch(
      /^y: hit .*\nThe model answers hit from a probability of 0.205 up/,
    );
    const report = await reportData(model, fresh);
    expect(report.scores.confusion).toEqual(scores.confusion);
    expect(report.precisionRecall).toContainEqual({
      threshold: 0.205,
      precision: scores.precision,
      recall: scores.recall,
    });
  });

  it("decides what a single tree's leaves are said to answer", () => {
    const stump = (threshold) =>
      toText(trainSync(rows, { target: 'y', algorithm: 'cart', maxDepth: 1, threshold }));
    expect(stump(undefined)).not.toContain('hit');
    expect(stump(0.15)).toContain('hit');
  });

  it('is chosen within each fold of a cross-validation', async () => {
    const { pooled, predictions } = await crossValidate(
      rows,
      { ...learner, threshold: { recall: 0.8 } },
      { folds: 3 },
    );
    expect(Math.abs(pooled.recall - 0.8)).toBeLessThan(0.07);
    const found = rows.filter(({ y }, row) => y === 'hit' && predictions[row] === 'hit');
    expect(found).toHaveLength(pooled.confusion[0][0]);
  });

  it.each([
    ['0.3', 0.3],
    ['F1', 'f1'],
    ['recall=0.8', { recall: 0.8 }],
    ['precision = 90%', { precision: 0.9 }],
    ['fp=1,fn=10', { costs: { falseNegative: 10, falsePositive: 1 } }],
  ])('reads %s as a flag', (text, value) => {
    expect(valueFromText('threshold', THRESHOLD, text)).toEqual(value);
    expect(valueFromText('threshold', THRESHOLD, THRESHOLD.text.format(value))).toEqual(value);
  });

  it('says what cannot be done', () => {
    const withThreshold =
      (threshold, data = rows, more = {}) =>
      () =>
        trainSync(data, { ...learner, threshold, ...more });
    for (const bad of [
      2,
      'best',
      { recall: 0 },
      { recall: 0.5, precision: 0.5 },
      { costs: { falseNegative: 1 } },
    ])
      expect(withThreshold(bad)).toThrow('`threshold` must be');
    expect(withThreshold(0.3, rows, { target: 'a' })).toThrow('needs classification');
    expect(withThreshold('f1', [...rows, { ...rows[0], y: 'third' }])).toThrow('needs two classes');
    expect(withThreshold({ precision: 0.9 }, rows, { maxDepth: 0 })).toThrow('out of reach');
    expect(withThreshold(0.3, rows, { classWeights: 'balanced' })().notices.join()).toContain('overrides');
    const coarse = trainSync(rows, { target: 'y', algorithm: 'cart', threshold: { recall: 0.9 } });
    expect(coarse.notices.join()).toContain('for every row');
  });
});

describe('outOfBagPredictions', () => {
  it('are the decisions that the out-of-bag scores count, in the order of the rows', async () => {
    const data = [{ ...rows[0], y: null }, ...rows];
    const model = trainSync(data, { ...learner, classWeights: 'balanced' });
    const { predictions, probabilities } = await outOfBagPredictions(model, data);
    expect([predictions[0], probabilities[0]]).toEqual([null, null]);
    const count = (truth, answer) =>
      data.filter(({ y }, row) => y === truth && predictions[row] === answer).length;
    expect(model.classes.map((truth) => model.classes.map((answer) => count(truth, answer)))).toEqual(
      model.outOfBag.confusion,
    );
    expect(model.outOfBag.recall).toBeGreaterThan(0.7);
    expect(model.header.outOfBagCurve.at(-1).error).toBeCloseTo(1 - model.outOfBag.accuracy, 12);
  });

  it('are numbers in regression', async () => {
    const model = trainSync(rows, { target: 'a', trees: 40 });
    const { predictions, probabilities } = await outOfBagPredictions(model, rows);
    expect(sum(rows.map(({ a }, row) => Math.abs(a - predictions[row]))) / rows.length).toBeCloseTo(
      model.outOfBag.mae,
      10,
    );
    expect(probabilities).toBeNull();
  });

  it('refuse other rows, another order, and a model that has none', async () => {
    for (const data of [fresh, rows.toReversed()])
      await expect(outOfBagPredictions(plain, data)).rejects.toMatchObject({ code: 'BAD_DATA' });
    const tree = trainSync(rows, { target: 'y', algorithm: 'cart' });
    await expect(outOfBagPredictions(tree, rows)).rejects.toThrow('crossValidate');
  });
});

describe('tune', () => {
  const search = (data, grid) => tune(data, { ...learner, trees: 10 }, { grid, folds: 3 });

  it('does not rank by accuracy where a class is rare', async () => {
    expect(await search(rows, { maxDepth: [0, 4] })).toMatchObject({
      metric: 'averagePrecision',
      best: { maxDepth: 4 },
    });
    const weighed = await search(rows, { classWeights: [null, 'balanced'] });
    expect(weighed).toMatchObject({ metric: 'balancedAccuracy', best: { classWeights: 'balanced' } });
    const even = rows.map((row) => ({ ...row, y: row.a > 0.5 }));
    expect((await search(even, { maxDepth: [1] })).metric).toBe('accuracy');
  });
});
