import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../bench/tables/random.js';
import { crossValidate, trainSync, tune } from '../../src/index.js';
import { times } from '../support/learners.js';
import { mixedRecords } from '../support/mixed-records.js';

const records = mixedRecords(400);
const TREE = { target: 'kind', ignore: ['amount'], algorithm: 'cart' };
const FOREST = { target: 'amount', ignore: ['kind'], trees: 10 };

describe('tune', () => {
  it('scores each point as crossValidate does, and trains the best on every row', async () => {
    const grid = { maxDepth: [0, 3, null], minRowsPerLeaf: [1, 10] };
    const { model, best, trials, notices } = await tune(records, TREE, { grid, folds: 3 });
    expect(trials).toHaveLength(6);
    for (const { options, score, std } of trials) {
      const validation = await crossValidate(records, { ...TREE, ...options }, { folds: 3 });
      expect([score, std]).toEqual([validation.mean.accuracy, validation.std.accuracy]);
    }
    expect(trials[0].score).toBe(Math.max(...trials.map(({ score }) => score)));
    expect(best).toEqual(trials[0].options);
    expect(model.toBytes()).toEqual(trainSync(records, { ...TREE, ...best }).toBytes());
    expect(notices.at(-1)).toMatch(/optimistic/);
  });

  it.each([
    [{ ...TREE, algorithm: 'forest', trees: 20 }, 'log-loss'],
    [FOREST, 'rmse'],
    [FOREST, 'r2'],
  ])('knows which way is better: %j, %s', async (options, metric) => {
    const { best } = await tune(records, options, { grid: { maxDepth: [0, 2] }, metric });
    expect(best).toEqual({ maxDepth: 2 });
  });

  it('can go by the out-of-bag score', async () => {
    const { trials } = await tune(records, FOREST, { grid: { minRowsPerLeaf: [1, 8] }, folds: 'out-of-bag' });
    for (const { options, score } of trials)
      expect(score).toBe(trainSync(records, { ...FOREST, ...options }).outOfBag.rmse);
  });

  it('compares algorithms, from several grids', async () => {
    const grid = [{ algorithm: ['id3', 'c45'] }, { trees: [5] }];
    const { trials } = await tune(records, { target: 'kind', ignore: ['amount'] }, { grid, folds: 2 });
    expect(trials.map(({ options }) => options.algorithm).sort()).toEqual(['c45', 'id3', undefined]);
  });

  it.each([
    TREE,
    { ...TREE, algorithm: 'id3' },
    { ...TREE, algorithm: 'c45' },
    FOREST,
    { ...TREE, target: 'amount', ignore: [] },
  ])('searches around the defaults, and leaves alone what the user set: %j', async (options) => {
    const { trials, model } = await tune(records, { ...options, minRowsPerLeaf: 4 }, { folds: 2 });
    expect(trials.length).toBeGreaterThan(2);
    expect(trials.map((trial) => trial.options)).toContainEqual({});
    expect(trials.some((trial) => 'minRowsPerLeaf' in trial.options)).toBe(false);
    expect(model.options.minRowsPerLeaf).toBe(4);
  });

  it('stops at the time budget, with the first trial complete', async () => {
    const grid = { seed: Array.from({ length: 2000 }, (_, seed) => seed) };
    const { trials, notices } = await tune(records, FOREST, { grid, timeBudget: 0.001 });
    expect(trials.map(({ options }) => options.seed)).toContain(0);
    expect(notices[0]).toBe(`The time budget allowed ${trials.length} of 2,000 trials.`);
  });

  it('does not mistake cancelling for the end of the budget', async () => {
    const controller = new AbortController();
    const onProgress = ({ done }) => done === 8 && controller.abort();
    await expect(tune(records, FOREST, { onProgress, signal: controller.signal })).rejects.toMatchObject({
      code: 'CANCELLED',
    });
  });

  it.each([
    [{ grid: { max_depth: [1] } }, /maxDepth/],
    [{ grid: { maxDepth: 3 } }, /list of the values/],
    [{ grid: { maxDepth: [3, -1] } }, /`maxDepth` must be/],
    [{ grid: { ignore: [['size']] } }, /cannot be tuned/],
    [{ metric: 'rmse' }, /one of accuracy/],
    [{ folds: 'out-of-bag' }, /need a forest/],
    [{ timeBudget: 0 }, /above 0/],
    [{ grid: {}, metric: 'auc', folds: 12 }, /No fold's rows define auc/],
  ])('refuses %j', (search, message) =>
    expect(tune(records.slice(0, 12), TREE, search)).rejects.toThrow(message),
  );
});

describe('the race among forests', () => {
  function tableOf(rowCount, width, answerOf) {
    const random = seededRandom(1);
    return times(rowCount, () => {
      const x = times(width, () => random.below(1000) / 1000);
      return { ...Object.fromEntries(x.map((value, at) => [`x${at}`, value])), y: answerOf(x, random) };
    });
  }
  const sparse = tableOf(800, 30, ([a, b]) => a > 0.5 !== b > 0.3);
  const smooth = tableOf(1000, 4, ([a, b, c], random) => a + b + c + random.below(1000) / 1000);
  const target = 'y';

  it('climbs to many features where few matter, and gives the same result on any threads', async () => {
    const { model, best, trials, metric, baseline } = await tune(sparse, { target, threads: 2 });
    expect(best.featuresPerSplit).toBeGreaterThanOrEqual(20);
    expect([metric, baseline]).toEqual(['brier', expect.closeTo(0.25, 1)]);
    expect(trials.map(({ score }) => score)).toEqual(trials.map(({ score }) => score).sort((a, b) => a - b));
    expect(model.toBytes()).toEqual(trainSync(sparse, { target, ...best }).toBytes());
    expect((await tune(sparse, { target, threads: 1 })).trials).toEqual(trials);
  });

  it("stops extra trees early on a smooth, noisy target, and foresees a whole forest's error", async () => {
    const { best, trials } = await tune(smooth, { target });
    const extra = trials.find(({ options }) => options.algorithm === 'extra-trees');
    expect(extra.options.minRowsPerSplit).toBeGreaterThan(4);
    const { mean } = await crossValidate(smooth, { target, ...best }, { folds: 5 });
    expect(trials[0].score / mean.rmse).toBeCloseTo(1, 1);
  });

  it.each([{ algorithm: 'forest' }, { outOfBag: true }, { featuresPerSplit: 2, minRowsPerSplit: 5 }])(
    'keeps to %j',
    async (options) => {
      const { model, trials } = await tune(smooth, { target, trees: 20, ...options });
      expect(model.options).toMatchObject(options);
      expect(trials.some((trial) => trial.options.algorithm)).toBe('featuresPerSplit' in options);
    },
  );

  it('cross-validates its finalists under another metric', async () => {
    const options = { target, trees: 10 };
    const { trials, metric } = await tune(sparse, options, { metric: 'auc', folds: 2 });
    const { mean } = await crossValidate(sparse, { ...options, ...trials[0].options }, { folds: 2 });
    expect([metric, trials.length, trials[0].score]).toEqual(['auc', 4, mean.auc]);
  });

  it('has only the defaults when the time is up', async () => {
    const { best, notices } = await tune(sparse, { target, trees: 10 }, { timeBudget: 1e-6 });
    expect([best, notices]).toEqual([{}, [expect.stringContaining('time budget')]]);
  });
});
