import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { checkRanges, checkSpread, targetProfile } from '../../src/distributed/shards/balance.js';
import { mergeCategories, shareTrees } from '../../src/distributed/shards/schema.js';
import { trainShards } from '../../src/distributed.js';
import { checkData, evaluate, loadModel, train } from '../../src/index.js';
import { readModel } from '../../src/node.js';
import { copse, scratchFolder } from '../support/cli.js';
import { noRedis, startRedis, startWorkerProcess } from '../support/cluster.js';
import { shopRows } from '../support/dated.js';
import { mixedRecords } from '../support/mixed-records.js';

const OF_KIND = { target: 'kind', ignore: ['amount'], trees: 40 };
const OF_AMOUNT = { target: 'amount', ignore: ['kind'], trees: 40 };
const records = mixedRecords(4000);
const fresh = mixedRecords(3000, 2);
const quarters = (rows) =>
  [0, 1, 2, 3].map((i) => rows.slice((i * rows.length) / 4, ((i + 1) * rows.length) / 4));
const sized = (...rowCounts) => rowCounts.map((rowCount, i) => ({ path: `${i}.csv`, rowCount }));

describe('agreeing among shards', () => {
  it('shares the trees by rows, one at least', () => {
    expect(shareTrees(100, sized(500, 250, 250))).toEqual([50, 25, 25]);
    expect(shareTrees(10, sized(100, 100, 100))).toEqual([4, 3, 3]);
    expect(shareTrees(4, sized(1000, 1, 1))).toEqual([2, 1, 1]);
  });

  it('unites categories as one file would have them', () => {
    const { categories, codes } = mergeCategories([
      ['No', 'Yes'],
      ['Maybe', 'YES'],
    ]);
    expect([categories, ...codes.map((list) => [...list])]).toEqual([
      ['Maybe', 'No', 'Yes'],
      [1, 2],
      [0, 2],
    ]);
    expect(
      mergeCategories([
        [2, 10],
        ['2', 'A3'],
      ]).categories,
    ).toEqual(['10', '2', 'A3']);
  });

  it('refuses a rare class that one shard has to itself, but not one that chance put there', () => {
    const shards = sized(10_000, 10_000, 10_000, 10_000);
    expect(() => checkSpread('fraud', shards, [100, 0, 0, 0])).toThrow(
      'fraud is 1% of "0.csv" but 0% of "1.csv"',
    );
    expect(() => checkSpread('fraud', shards, [3, 0, 0, 0])).not.toThrow();
  });

  it('accepts shuffled numbers of any count, and refuses sorted ones', () => {
    const check = (values) =>
      checkRanges(
        quarters(values).map((part, i) => ({
          path: `${i}`,
          rowCount: part.length,
          profile: targetProfile({ values: part }),
        })),
      );
    for (let seed = 0; seed < 60; seed++) {
      const random = new Random(seed);
      const mostlyZero = () => (seed % 2 && random.below(20) > 0 ? 0 : random.fraction());
      const values = Float64Array.from({ length: 4 * (2 + seed * seed) }, mostlyZero);
      check(values);
      if (seed > 15) expect(() => check(values.sort())).toThrow(/targets differ too much/);
    }
  });
});

describe.skipIf(noRedis)('training from shards', () => {
  const path = scratchFolder();
  let server;
  let workers;
  beforeAll(async () => {
    mkdirSync(path('shared'));
    server = await startRedis();
    const withFolder = () => startWorkerProcess(server.url, ['--folder', path('shared')]);
    workers = await Promise.all([withFolder(), withFolder(), startWorkerProcess(`${server.url}/1`)]);
  });
  afterAll(() => Promise.all([...workers, server].map((process) => process.stop())));

  let fileCount = 0;
  const write = (parts) =>
    parts.map((rows) => {
      const name = `part-${++fileCount}.csv`;
      writeFileSync(path(`shared/${name}`), Papa.unparse(rows));
      return name;
    });
  const fromShards = (parts, options) => trainShards(write(parts), { ...options, redis: server.url });

  it('scores about as well as the whole table, with the same schema', async () => {
    const [sharded, whole] = await Promise.all([
      fromShards(quarters(records), OF_KIND),
      train(records, OF_KIND),
    ]);
    expect(sharded).toMatchObject({
      classes: whole.classes,
      features: whole.features,
      treeCount: 40,
      outOfBag: null,
    });
    expect(evaluate(sharded, fresh).accuracy).toBeGreaterThan(evaluate(whole, fresh).accuracy - 0.02);
    expect(loadModel(sharded.toBytes()).probabilities(fresh)).toEqual(sharded.probabilities(fresh));
  });

  it('names a leak once, and summarises the inputs of all the shards', async () => {
    const withLeak = (rows, factor) => rows.map((row) => ({ ...row, tax: factor * row.amount }));
    const model = await fromShards(quarters(withLeak(records, 0.2)), { ...OF_AMOUNT, trees: 4 });
    expect(model.notices.filter((notice) => notice.includes('leak'))).toHaveLength(1);
    expect(checkData(model, withLeak(records, 0.2))).toEqual([]);
    expect(checkData(model, withLeak(records, 20))).toEqual([expect.stringContaining('"tax"')]);
  });

  it('chooses one threshold, or one set of class weights, from all the shards', async () => {
    const twoWay = (rows) => rows.map((row) => ({ ...row, kind: row.amount > 6 ? 'high' : 'other' }));
    const parts = quarters(twoWay(records));
    const model = await fromShards(parts, { ...OF_KIND, threshold: { recall: 0.9 } });
    expect(model.treeCount).toBe(40);
    // One shard's forest is less sure than the joined one, so the goal is met with about 0.05 to spare.
    const { recall } = evaluate(model, twoWay(fresh));
    expect(recall).toBeGreaterThanOrEqual(0.9);
    expect(recall).toBeLessThan(0.97);
    const balanced = { ...OF_KIND, trees: 4, classWeights: 'balanced' };
    expect((await fromShards(parts, balanced)).header.decision).toEqual(
      (await train(twoWay(records), balanced)).header.decision,
    );
  });

  it('does regression, and gives the same bytes from the command line', async () => {
    const names = write(quarters(records));
    const model = await trainShards(names, { ...OF_AMOUNT, redis: server.url });
    expect(evaluate(model, fresh).rmse).toBeLessThan(
      1.05 * evaluate(await train(records, OF_AMOUNT), fresh).rmse,
    );
    const flags = ['-t', 'amount', '--ignore', 'kind', '--trees', '40', '-o', path('model')];
    expect(await copse(['train', ...names, '--shards', '--redis', server.url, ...flags])).toMatchObject({
      status: 0,
    });
    expect(Buffer.from((await readModel(path('model'))).toBytes()).equals(model.toBytes())).toBe(true);
  });

  it('splits dates by the same parts in every shard', async () => {
    const rows = shopRows(1200);
    const parts = [0, 1].map((half) => rows.filter((_, row) => row % 2 === half));
    const sharded = await fromShards(parts, { target: 'y', trees: 10 });
    expect(sharded.header.sources).toEqual((await train(rows, { target: 'y', trees: 1 })).header.sources);
    expect(evaluate(sharded, shopRows(700)).r2).toBeGreaterThan(0.85);
  });

  it('lines up shards that differ in column order, categories and empty columns', async () => {
    const shard = (towns, make) => Array.from({ length: 300 }, (_, i) => make(towns[i % 3], i));
    const isNear = (town) => town === 'Bergen';
    const parts = [
      shard(['Bergen', 'Oslo', 'Oslo'], (town, i) => ({ id: i, town, note: null, near: isNear(town) })),
      shard(['Alta', 'BERGEN', 'Oslo'], (town, i) => ({
        near: town === 'BERGEN',
        note: 'ab'[i % 2],
        town,
        id: 300 + i,
      })),
    ];
    const model = await fromShards(parts, { target: 'near', trees: 10, featuresPerSplit: 'all' });
    expect(model.features).toEqual([
      { name: 'town', type: 'categorical', categories: ['Alta', 'Bergen', 'Oslo'] },
      { name: 'note', type: 'categorical', categories: ['a', 'b'], hasGaps: true },
    ]);
    expect(model.predict([{ town: 'Bergen' }, { town: 'Oslo' }, { town: 'Alta' }]).map(String)).toEqual([
      'true',
      'false',
      'false',
    ]);
    expect(String(model.positive)).toBe('true');
  });

  it('refuses files that are split by the target', async () => {
    const parts = quarters(records.toSorted((a, b) => a.amount - b.amount));
    await expect(fromShards(parts, OF_KIND)).rejects.toThrow(
      /the class "high" is .*% of "part-\d+.csv" but 0% of .* Shuffle/,
    );
    await expect(fromShards(parts, OF_AMOUNT)).rejects.toThrow(/a target .*below [\d.]+ is .* Shuffle/);
  });

  it('names the shard that lacks a column or has another type', async () => {
    const [first, second] = quarters(records);
    await expect(fromShards([first, second.map(({ steps, ...rest }) => rest)], OF_KIND)).rejects.toThrow(
      /^Shard "part-\d+.csv": .*"steps"/,
    );
    const parts = [first, second.map((record) => ({ ...record, steps: 'many' }))];
    await expect(fromShards(parts, OF_KIND)).rejects.toThrow(
      /disagree on "steps": it is numeric in .* `types`/,
    );
    const model = await fromShards(parts, { ...OF_KIND, types: { steps: 'categorical' } });
    expect(model.features[1].categories).toHaveLength(13);
  });

  it("reads nothing outside the worker's folder", async () => {
    writeFileSync(path('outside.csv'), Papa.unparse(records));
    symlinkSync(path('outside.csv'), path('shared/link.csv'));
    const from = (name, redis = server.url) => trainShards([name], { ...OF_KIND, redis });
    for (const name of ['../outside.csv', '../absent.csv', path('outside.csv'), 'link.csv']) {
      await expect(from(name)).rejects.toThrow(/outside the worker's folder/);
    }
    await expect(from('-')).rejects.toThrow(/no such file/);
    await expect(from('.')).rejects.toThrow(/not a file/);
    await expect(from(write([records])[0], `${server.url}/1`)).rejects.toThrow(/may read no files/);
  });

  it.each([
    [['a', './a'], {}, /named twice/],
    [['a', 'b'], { trees: 1 }, /`trees` must be 2 or more/],
    [['a'], { algorithm: 'cart' }, /forest only/],
  ])('refuses %j with %j', (names, options, message) =>
    expect(trainShards(names, { target: 'kind', ...options, redis: server.url })).rejects.toThrow(message),
  );
});
