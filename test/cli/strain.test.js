import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { trainSync } from '../../src/index.js';
import { writeModel } from '../../src/node.js';
import { copse, outcomeOf, scratchFolder } from '../support/cli.js';
import { cliPath } from '../support/paths.js';

const inFolder = scratchFolder();
const [data, model] = ['data.csv', 'model'].map(inFolder);
const csv = (count) =>
  `x,y\n${Array.from({ length: count }, (_, i) => `${i % 997},${(i * i) % 101}\n`).join('')}`;
const start = (words, options) => spawn(process.execPath, [cliPath, ...words], options);

/** An earlier output, alone in its folder. */
function earlierFile(name) {
  mkdirSync(inFolder(name));
  const path = join(inFolder(name), 'output');
  writeFileSync(path, 'earlier');
  return path;
}

function expectUntouched(path) {
  expect(readFileSync(path, 'utf8')).toBe('earlier');
  expect(readdirSync(dirname(path))).toEqual(['output']);
}

beforeAll(async () => {
  writeFileSync(data, csv(100_000));
  await writeModel(model, trainSync({ x: [1, 2, 3], y: [0.125, 1.125, 2.125] }, { target: 'y', trees: 1 }));
});

describe.skipIf(process.platform === 'win32').concurrent('under strain', () => {
  test('an output never replaces an input, under any name', async () => {
    const input = earlierFile('input');
    symlinkSync(input, inFolder('link'));
    const refusal = { status: 2, stderr: expect.stringContaining('would overwrite') };
    expect(await copse(['train', input, '-t', 'y', '-o', inFolder('link')])).toMatchObject(refusal);
    const redirected = start(['predict', model, '-', '-o', input], {
      stdio: [openSync(input), 'pipe', 'pipe'],
    });
    expect(await outcomeOf(redirected)).toMatchObject(refusal);
    expectUntouched(input);
  });

  test('a bad row late in the data leaves the earlier output', async () => {
    const output = earlierFile('bad-row');
    const outcome = await copse(['predict', model, '-', '-o', output], { input: `${csv(100_000)}many,1\n` });
    expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining('row 100001') });
    expectUntouched(output);
  });

  test('Ctrl-C while writing leaves the earlier output', async () => {
    const output = earlierFile('interrupted');
    const child = start(['predict', model, '-', '-o', output]);
    await vi.waitUntil(() => readdirSync(dirname(output)).length > 1, { timeout: 60_000 });
    child.kill('SIGINT');
    expect(await outcomeOf(child)).toMatchObject({
      status: 130,
      stderr: expect.stringContaining('Interrupted'),
    });
    expectUntouched(output);
  });

  test('Ctrl-C ends a long training', async () => {
    const output = earlierFile('training');
    const child = start(['train', '-', '-t', 'y', '--trees', '100000', '-o', output]);
    await once(child.stdin.end(csv(100_000)), 'finish');
    child.kill('SIGINT');
    expect(await outcomeOf(child)).toMatchObject({
      status: 130,
      stderr: expect.stringContaining('Interrupted'),
    });
    expectUntouched(output);
  });

  test('a write that stops short leaves the earlier model', async () => {
    const output = earlierFile('limited');
    const words = [process.execPath, cliPath, 'train', data, '-t', 'y', '-a', 'cart', '-o', output];
    const outcome = await outcomeOf(spawn('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', ...words]));
    expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining('Cannot write') });
    expectUntouched(output);
  });

  test.each([
    ['export', model, '--format', 'js'],
    ['predict', model, data],
    ['train', '--help'],
  ])('a write to standard output that stops short is an error: %s', async (...words) => {
    const stdio = ['ignore', openSync(inFolder(`short-${words[0]}`), 'w'), 'pipe'];
    const child = spawn('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, cliPath, ...words], {
      stdio,
    });
    expect(await outcomeOf(child)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: Cannot write standard output: it would be larger/),
    });
  });

  test('a symbolic link stays one, even where it leads nowhere', async () => {
    mkdirSync(inFolder('releases'));
    const links = { latest: 'second', second: 'releases/new.json', lost: 'absent/new.json', loop: 'loop' };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, inFolder(name));
    const exportTo = (name) => copse(['export', model, '--format', 'json', '-o', inFolder(name)]);
    expect((await exportTo('latest')).status).toBe(0);
    expect(readdirSync(inFolder('releases'))).toEqual(['new.json']);
    expect((await exportTo('lost')).stderr).toContain('its folder does not exist');
    expect((await exportTo('loop')).stderr).toContain('form a loop');
    for (const [name, target] of Object.entries(links)) expect(readlinkSync(inFolder(name))).toBe(target);
  });

  test("a file is saved under Node's permission model", async () => {
    const output = earlierFile('permitted');
    const flag = process.allowedNodeEnvironmentFlags.has('--permission')
      ? '--permission'
      : '--experimental-permission';
    const rights = [flag, '--allow-fs-read=*', `--allow-fs-write=${dirname(output)}/*`];
    const child = spawn(process.execPath, [
      ...rights,
      cliPath,
      'export',
      model,
      '--format',
      'json',
      '-o',
      output,
    ]);
    expect(await outcomeOf(child)).toMatchObject({ status: 0 });
    expect(readFileSync(output, 'utf8')).toMatch(/^\{/);
  });

  test.skipIf(!existsSync('/dev/full'))('a full disk behind standard output is an error', async () => {
    const child = start(['predict', model, data], { stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'] });
    expect(await outcomeOf(child)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('disk is full'),
    });
  });

  test('a closed pipe ends quietly', async () => {
    const child = start(['predict', model, data]);
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  });
});
