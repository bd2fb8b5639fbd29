import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { copse } from '../support/cli.js';
import { serveStudio } from '../support/studio.js';

let studio;
beforeAll(async () => {
  studio = await serveStudio();
});
afterAll(() => studio.close());

/** Unlike `fetch`, this sends the path and the host as they are written. */
async function ask(options) {
  const [response] = await once(request(studio.url, options).end(), 'response');
  return response.resume();
}

test('copse studio listens on loopback, and prints its address', () => {
  expect(studio.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
});

test.each(['/', '/engine.js', '/worker.js?again'])(
  '%s is isolated, and may connect nowhere',
  async (path) => {
    const { statusCode, headers } = await ask({ path });
    expect(statusCode).toBe(200);
    expect(headers['cross-origin-opener-policy']).toBe('same-origin');
    expect(headers['cross-origin-embedder-policy']).toBe('require-corp');
    expect(headers['content-security-policy']).toMatch(/^default-src 'none';/);
    expect(headers['content-security-policy']).not.toMatch(/connect-src|'unsafe-|blob:|data:/);
  },
);

test.each(['/../cli.js', '/%2e%2e/cli.js', '/chunks/', '//', '/__proto__'])(
  '%s is not served',
  async (path) => {
    expect((await ask({ path })).statusCode).toBe(404);
  },
);

test('it takes no uploads, and answers to no other name', async () => {
  expect((await ask({ method: 'POST' })).statusCode).toBe(405);
  expect((await ask({ headers: { host: 'studio.example' } })).statusCode).toBe(403);
});

test('a port that is taken, or is no port, gets a message', async () => {
  const { port } = new URL(studio.url);
  const [taken, wrong] = await Promise.all([port, '70000'].map((text) => copse(['studio', '--port', text])));
  expect([taken.status, taken.stderr]).toEqual([1, expect.stringContaining(`Port ${port} is in use`)]);
  expect([wrong.status, wrong.stderr]).toEqual([2, expect.stringContaining('from 0 to 65535')]);
});

test('Ctrl-C stops it', async () => {
  studio.child.kill('SIGINT');
  expect(await once(studio.child, 'exit')).toEqual([130, null]);
});
