/** Redis as hosted services set it up: with access control, a memory limit and TLS. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { Redis } from 'ioredis';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import * as remote from '../../src/distributed.js';
import { trainSync } from '../../src/index.js';
import { copse, scratchFolder } from '../support/cli.js';
import { closedPort, noRedis, startRedis, startWorkerProcess } from '../support/cluster.js';
import { mixedRecords, OF_AMOUNT } from '../support/mixed-records.js';

const path = scratchFolder();
const records = mixedRecords(300);
const options = { ...OF_AMOUNT, trees: 4 };

async function newServer(flags) {
  const server = await startRedis({ flags });
  const admin = new Redis(server.url);
  onTestFinished(() => {
    admin.disconnect();
    return server.stop();
  });
  return { ...server, admin };
}

async function newWorker(url, env) {
  const worker = await startWorkerProcess(url, [], undefined, env);
  onTestFinished(() => worker.stop());
  return worker;
}

async function expectToTrain(redis) {
  const model = await remote.train(records, { ...options, redis });
  expect(model.toBytes()).toEqual(trainSync(records, options).toBytes());
}

describe.skipIf(noRedis)('a hosted Redis', () => {
  it('serves a user without INFO, whose password is in the environment', async () => {
    const { admin, port } = await newServer();
    const password = 'p@ss/%41:#';
    await admin.acl('SETUSER', 'ana', 'on', `>${password}`, '~copse:*', '&copse:*', '+@all', '-@dangerous');
    await admin.acl('SETUSER', 'default', 'off');
    const worker = await newWorker(`redis://ana@127.0.0.1:${port}`, { COPSE_REDIS_PASSWORD: password });
    vi.stubEnv('COPSE_REDIS_PASSWORD', 'the URL has the last word');
    onTestFinished(() => vi.unstubAllEnvs());
    await expectToTrain(`redis://ana:${encodeURIComponent(password)}@127.0.0.1:${port}`);
    expect(await worker.stop('SIGTERM')).toBe(0);
    expect(worker.log()).toMatch(/^note: Ready.*\nnote: Working on run.*\n$/);
  });

  it.each(['-@scripting', 'resetkeys', 'resetchannels'])('stops a worker whose user has %s', async (rule) => {
    const { admin, port } = await newServer();
    await admin.acl('SETUSER', 'ana', 'on', '>secret', '~*', '&*', '+@all', rule);
    expect(await copse(['worker', '--redis', `redis://ana:secret@127.0.0.1:${port}`])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: .*NOPERM.* Give the user these rights: ~copse:\*.*\n$/),
    });
  });

  it.each([
    ['is full from the start', -0.5, 60_000],
    ['has no room for the table', 0.5, 60_000],
    ['has no room for the trees', 2.5, 60_000],
  ])('says how much memory a run needs when it %s', async (_, spareMegabytes, rowCount) => {
    const { admin, url } = await newServer();
    await newWorker(url);
    const used = Number(/used_memory:(\d+)/.exec(await admin.info('memory'))[1]);
    await admin.config('SET', 'maxmemory', used + spareMegabytes * 1e6);
    const x = Float64Array.from({ length: rowCount }, (_, row) => row);
    const run = { target: 'y', trees: 8, minRowsPerLeaf: 1, shrinkage: 0, outOfBag: false, redis: url };
    const error = await remote.train({ x, y: x.map(Math.sin) }, run).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'IO', message: expect.stringContaining('maxmemory') });
    // Each row has a target, a value and a rank.
    expect(1e6 * /at least ([\d.]+) MB/.exec(error.message)[1]).toBeGreaterThan(20 * rowCount);
    await admin.config('SET', 'maxmemory', 0);
    await expectToTrain(url);
  });

  it('keeps no key of an idle worker for ever', async () => {
    const { admin, url } = await newServer();
    const worker = await newWorker(url);
    const lasting = () =>
      admin.eval(
        "local n = 0 for _, key in ipairs(redis.call('keys', '*')) do if redis.call('ttl', key) == -1 then n = n + 1 end end return n",
        0,
      );
    await vi.waitFor(async () => expect(await admin.dbsize()).toBeGreaterThan(0), { timeout: 60_000 });
    await vi.waitFor(async () => expect(await lasting()).toBe(0), { timeout: 60_000 });
    await worker.stop('SIGTERM');
    expect(await lasting()).toBe(0);
  });

  it("checks a certificate, and sends the server's name", async () => {
    const [key, cert] = ['key.pem', 'cert.pem'].map(path);
    const request =
      'req -x509 -nodes -newkey rsa:2048 -subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'pipe' });
    const tlsPort = await closedPort();
    const { port, url } = await newServer([
      '--tls-port',
      tlsPort,
      '--tls-key-file',
      key,
      '--tls-cert-file',
      cert,
      '--tls-auth-clients',
      'no',
    ]);
    const trusting = { NODE_EXTRA_CA_CERTS: cert };
    const direct = await newWorker(`rediss://127.0.0.1:${tlsPort}`, trusting);
    await expectToTrain(url);
    await direct.stop();
    expect((await copse(['worker', '--redis', `rediss://localhost:${tlsPort}`])).stderr).toMatch(
      /self.signed/,
    );

    // Redis does not tell which name it was asked for, but a proxy before it does.
    const names = new Set();
    const proxy = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) => {
      names.add(socket.servername);
      pipeline(socket, createConnection(port, '127.0.0.1'), socket, () => {});
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => proxy.close());
    await newWorker(`rediss://localhost:${proxy.address().port}`, trusting);
    await expectToTrain(url);
    expect([...names]).toEqual(['localhost']);
  });
});
