import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { Cluster } from '../../src/distributed/cluster.js';
import { Parcels } from '../../src/distributed/parcels.js';
import { unpackTrees } from '../../src/distributed/remote.js';
import * as remote from '../../src/distributed.js';
import * as local from '../../src/index.js';
import { treeToBytes } from '../../src/model/format/tree-nodes.js';
import { copse, outcomeOf, scratchFolder } from '../support/cli.js';
import { closedPort, noRedis, startRedis, startWorkerProcess } from '../support/cluster.js';
import { shopRows } from '../support/dated.js';
import { mixedRecords, OF_AMOUNT, OF_KIND } from '../support/mixed-records.js';
import { cliPath } from '../support/paths.js';

const PASSWORD = 'open-sesame';
const records = mixedRecords(1500);
/** Work enough for several tasks. */
const LONG = { ...OF_AMOUNT, trees: 40, maxDepth: 3, sampleRows: 60_000 };
const path = scratchFolder();
const dataFile = path('records.json');
writeFileSync(dataFile, JSON.stringify(records));

const expectSameModel = (model, options) =>
  expect(Buffer.from(model.toBytes()).equals(local.trainSync(records, options).toBytes())).toBe(true);
const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });

/** A copy of the built package, under another version and with only the named packages installed. */
function install(name, version, packages) {
  cpSync('dist', path(`${name}/dist`), { recursive: true });
  writeFileSync(
    path(`${name}/package.json`),
    JSON.stringify({ ...JSON.parse(readFileSync('package.json')), version }),
  );
  mkdirSync(path(`${name}/node_modules`));
  for (const each of packages)
    symlinkSync(resolve('node_modules', each), path(`${name}/node_modules/${each}`), 'junction');
  return path(`${name}/dist/cli.js`);
}

describe('without Redis', () => {
  it('names the address that refuses, and not the password', async () => {
    const port = await closedPort();
    for (const words of [['worker'], ['train', dataFile, '--target', 'kind']]) {
      const { status, stderr } = await copse([...words, '--redis', `redis://:${PASSWORD}@127.0.0.1:${port}`]);
      expect(stderr).toMatch(
        new RegExp(`^error: Cannot use Redis at 127.0.0.1:${port}: .*ECONNREFUSED.*\n$`),
      );
      expect([status, stderr.includes(PASSWORD)]).toEqual([1, false]);
    }
  });

  it.each([undefined, `${PASSWORD}@127.0.0.1`, `redis://:${PASSWORD}%@127.0.0.1`])(
    'refuses the URL %s without quoting it',
    async (redis) => {
      const error = await remote.train(records, { ...OF_KIND, redis }).catch((thrown) => thrown);
      expect([error.code, error.message.includes(PASSWORD)]).toEqual(['BAD_OPTION', false]);
    },
  );

  it('says which packages to install', async () => {
    const { dependencies } = JSON.parse(readFileSync('package.json'));
    const cli = install(
      'bare',
      '1.0.0',
      new Set(Object.keys(dependencies).map((name) => name.split('/')[0])),
    );
    const { stderr } = await outcomeOf(
      spawn(process.execPath, [cli, 'worker', '--redis', `redis://127.0.0.1:${await closedPort()}`]),
    );
    expect(stderr).toContain('npm install bullmq ioredis');
  });

  it('refuses a tree that is cut short or is for another table', async () => {
    const { forest } = local.trainSync(records, { ...OF_KIND, trees: 1 });
    const bytes = treeToBytes(forest.trees[0]);
    await expect(unpackTrees(forest, 0, [bytes.subarray(0, 100)], {})).rejects.toMatchObject({
      code: 'BAD_MODEL',
    });
    await expect(unpackTrees({ ...forest, categoryCounts: [-1] }, 0, [bytes], {})).rejects.toMatchObject({
      code: 'BAD_MODEL',
    });
  });
});

describe.skipIf(noRedis)('with redis-server', () => {
  let server;
  let lastDatabase = 0;
  beforeAll(async () => {
    server = await startRedis({ password: PASSWORD });
  });
  afterAll(() => server.stop());

  /** A database of its own, with no worker yet. */
  function newDatabase() {
    const redis = `${server.url}/${++lastDatabase}`;
    const client = new Redis(redis);
    onTestFinished(() => client.disconnect());
    const addWorker = async (cli) => {
      const worker = await startWorkerProcess(redis, [], cli);
      onTestFinished(() => worker.stop());
      return worker;
    };
    return { redis, client, addWorker };
  }

  async function lastingKeys(client) {
    const keys = await client.keys('*');
    const lives = await Promise.all(keys.map((key) => client.pttl(key)));
    return keys.filter((_, i) => lives[i] === -1);
  }

  describe('and two workers', () => {
    let redis;
    let workers;
    beforeAll(async () => {
      redis = server.url;
      workers = await Promise.all([startWorkerProcess(redis), startWorkerProcess(redis)]);
    });
    afterAll(() => Promise.all(workers.map((worker) => worker.stop())));

    it('splits dates by the parts that one machine does', async () => {
      const [rows, options] = [shopRows(), { target: 'y', trees: 8 }];
      expect((await remote.train(rows, { ...options, redis })).toBytes()).toEqual(
        local.trainSync(rows, options).toBytes(),
      );
      const { predictions } = await remote.crossValidate(rows, { ...options, redis }, { folds: 2 });
      expect(predictions).toEqual((await local.crossValidate(rows, options, { folds: 2 })).predictions);
    });

    it.each([
      LONG,
      { ...OF_KIND, trees: 20, classWeights: 'balanced' },
      { ...OF_KIND, trees: 10, shrinkage: 5, outOfBag: false },
      { ...OF_KIND, trees: 5, base: 'c45', prune: true },
      { ...OF_KIND, algorithm: 'id3' },
      { ...OF_AMOUNT, trees: 5, algorithm: 'extra-trees', quantiles: true },
    ])('trains the local model: %j', async (options) => {
      const grown = [];
      const onProgress = ({ stage, done }) => stage === 'growing' && grown.push(done);
      const model = await remote.train(records, { ...options, redis, onProgress });
      expectSameModel(model, options);
      expect(grown.at(-1)).toBe(model.treeCount);
      expect(model.predict(records)).toEqual(local.loadModel(model.toBytes()).predict(records));
    });

    it('keeps copied rows together as one machine does', async () => {
      const [rows, options] = [[...records, ...records], { ...OF_KIND, trees: 6 }];
      const model = await remote.train(rows, { ...options, redis });
      expect(model.notices.join()).toContain('copies');
      expect(model.toBytes()).toEqual(local.trainSync(rows, options).toBytes());
      const { predictions } = await remote.crossValidate(rows, { ...options, redis }, { folds: 2 });
      expect(predictions).toEqual((await local.crossValidate(rows, options, { folds: 2 })).predictions);
    });

    it('chooses the local threshold, from trees grown on folds', async () => {
      const rows = records.map((row) => ({ ...row, kind: row.kind === 'high' }));
      const options = { ...OF_KIND, algorithm: 'extra-trees', trees: 6, threshold: 'f1' };
      expect((await remote.train(rows, { ...options, redis })).toBytes()).toEqual(
        local.trainSync(rows, options).toBytes(),
      );
    });

    it('cross-validates and tunes as one machine does, in runs at once', async () => {
      const tree = { ...OF_KIND, algorithm: 'cart' };
      const forest = { ...LONG, trees: 8 };
      const search = { grid: { maxDepth: [2, 5, null] }, folds: 3 };
      const work = (library, more) =>
        Promise.all([
          library.crossValidate(records, { ...tree, ...more }),
          library.crossValidate(records, { ...forest, ...more }, { folds: 2 }),
          library.tune(records, { ...tree, ...more }, search),
        ]);
      expect(JSON.stringify(await work(remote, { redis }))).toBe(JSON.stringify(await work(local, {})));
    });

    it.each([['train'], ['cv', '--folds', '2'], ['tune', '--grid', 'max-depth=2,3']])(
      'serves copse %s',
      async (...words) => {
        const all = [...words, dataFile, '--target', 'kind', '--trees', '4', '--json'];
        const [there, here] = await Promise.all([copse([...all, '--redis', redis]), copse(all)]);
        expect(there).toEqual({ ...here, status: 0 });
      },
    );

    it('answers a task that is not valid with an error, and goes on', async () => {
      await Cluster.use({ redis }, async (cluster) => {
        await expect(cluster.ask('thread', 'grow', { set: 1 }, {})).rejects.toThrow(/not valid: set/);
        await expect(cluster.ask('thread', 'constructor', {}, {})).rejects.toThrow(/not valid: kind/);
      });
      expectSameModel(await remote.train(records, { ...OF_KIND, trees: 2, redis }), { ...OF_KIND, trees: 2 });
      for (const worker of workers) expect(worker.log()).not.toContain(PASSWORD);
    });
  });

  it('carries any plain data, and arrays larger than a chunk', async () => {
    const { client } = newDatabase();
    const parcels = new Parcels(client, 'run');
    const large = Int32Array.from({ length: 2_500_001 }, (_, i) => i);
    const small = {
      ['__proto__']: ['a0,0,1', '', NaN, -Infinity, null],
      odd: Uint8Array.of(1, 2, 3).subarray(1),
      none: new Float64Array(0),
    };
    await parcels.put('parcel', [small, large, small]);
    const [before, arrived, after] = await parcels.get('parcel');
    expect([before, after]).toEqual([small, small]);
    expect(arrived.length === large.length && arrived.every((value, i) => value === i)).toBe(true);
    await parcels.remove('parcel');
    expect(await client.dbsize()).toBe(0);
  });

  it('gives the local model when a worker is killed in a task and another joins late', async () => {
    const { redis, client, addWorker } = newDatabase();
    const doomed = await addWorker();
    const training = remote.train(records, { ...LONG, redis });
    await doomed.printed(/Working on run/);
    await doomed.stop('SIGKILL');
    expect(await client.keys('copse:*:active')).toHaveLength(1);
    await addWorker();
    expectSameModel(await training, LONG);
    expect(await client.keys('copse:run:*')).toEqual([]);
    expect(await lastingKeys(client)).toEqual([]);
  });

  it('waits for a first worker, and gets back the task of one that is stopped', async () => {
    const { redis, addWorker } = newDatabase();
    const training = remote.train(records, { ...LONG, redis, waitForWorkers: 100 });
    const leaving = await addWorker();
    await leaving.printed(/Working on run/);
    expect(await leaving.stop('SIGTERM')).toBe(0);
    await addWorker();
    expectSameModel(await training, LONG);
  });

  it('removes a cancelled run, frees the worker, and lets an abandoned run expire', async () => {
    const { redis, client, addWorker } = newDatabase();
    const worker = await addWorker();
    const controller = new AbortController();
    const endless = { ...OF_AMOUNT, trees: 1000, sampleRows: 1e9 };
    const training = remote.train(records, { ...endless, redis, signal: controller.signal });
    await worker.printed(/Working on run/);
    controller.abort();
    await expect(training).rejects.toMatchObject({ code: 'CANCELLED' });
    await eventually(async () => expect(await client.keys('copse:*:active')).toEqual([]));
    expect(await client.keys('copse:run:*')).toEqual([]);

    const child = spawn(process.execPath, [
      cliPath,
      'train',
      dataFile,
      '-t',
      'amount',
      '--sample-rows',
      '1000000000',
      '--redis',
      redis,
    ]);
    await worker.printed(/Working on run[\s\S]*Working on run/);
    child.kill('SIGKILL');
    await once(child, 'close');
    const [abandoned] = await client.keys('copse:run:*');
    expect(await client.pttl(abandoned)).toBeGreaterThan(0);
    await client.pexpire(abandoned, 1);
    await eventually(async () => expect(await lastingKeys(client)).toEqual([]));
  });

  it('says when there is no worker, or only one of another version', async () => {
    const { redis, addWorker } = newDatabase();
    const train = () => remote.train(records, { ...OF_KIND, redis, waitForWorkers: 0 });
    await expect(train()).rejects.toThrow(/No worker is connected to Redis at 127.0.0.1/);
    const { dependencies } = JSON.parse(readFileSync('package.json'));
    await addWorker(
      install(
        'old',
        '0.0.1',
        new Set([...Object.keys(dependencies).map((name) => name.split('/')[0]), 'bullmq', 'ioredis']),
      ),
    );
    await expect(train()).rejects.toThrow(/run copse version 0.0.1, and this is/);
  });

  it('reports a wrong password without showing it', async () => {
    const { status, stderr } = await copse(['worker', '--redis', server.url.replace(PASSWORD, 'mistaken')]);
    expect([status, stderr.includes('mistaken')]).toEqual([1, false]);
    expect(stderr).toMatch(/WRONGPASS/);
  });

  it('ends the run when Redis dies, and the worker can still be stopped', async () => {
    const mortal = await startRedis();
    const worker = await startWorkerProcess(mortal.url);
    const outcome = copse([
      'train',
      dataFile,
      '-t',
      'amount',
      '--sample-rows',
      '1000000000',
      '--redis',
      mortal.url,
    ]);
    await worker.printed(/Working on run/);
    await mortal.stop();
    expect(await outcome).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: Cannot use Redis .* was lost.\n$/),
    });
    expect(await worker.stop('SIGTERM')).toBe(0);
  });
});
