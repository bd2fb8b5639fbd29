import { lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { trainSync } from '../../src/index.js';
import { readModel, writeModel } from '../../src/node.js';
import { scratchFolder } from '../support/cli.js';

const inFolder = scratchFolder();
const model = trainSync({ x: [1, 2, 3, 4], y: ['a', 'a', 'b', 'b'] }, { target: 'y', trees: 3 });

test('a model comes back the same from either form', async () => {
  for (const path of [inFolder('m.copse'), pathToFileURL(inFolder('m.json'))]) {
    await writeModel(path, model);
    expect((await readModel(path)).toBytes()).toEqual(model.toBytes());
  }
  expect(JSON.parse(readFileSync(inFolder('m.json'), 'utf8'))).toEqual(model.toJSON());
  await expect(readModel(inFolder('m.json'), { task: 'regression' })).rejects.toMatchObject({
    code: 'WRONG_TASK',
  });
});

test.skipIf(process.platform === 'win32')('replacing a file keeps its mode and the links to it', async () => {
  writeFileSync(inFolder('private'), 'earlier', { mode: 0o600 });
  symlinkSync(inFolder('private'), inFolder('latest'));
  await writeModel(inFolder('latest'), model);
  expect(lstatSync(inFolder('latest')).isSymbolicLink()).toBe(true);
  expect(statSync(inFolder('private')).mode & 0o777).toBe(0o600);
  expect((await readModel(inFolder('private'))).treeCount).toBe(3);
});

test.each([
  ['an absent file', () => readModel(inFolder('absent')), 'IO'],
  ['an absent folder', () => writeModel(inFolder('absent/m'), model), 'IO'],
  ['a folder', () => writeModel(inFolder(), model), 'IO'],
  ['swapped arguments', () => writeModel(model, inFolder('m')), 'BAD_OPTION'],
  ['a promise', () => writeModel(inFolder('m'), Promise.resolve(model)), 'BAD_MODEL'],
])('%s is a CopseError', async (_, call, code) => {
  await expect(call()).rejects.toMatchObject({ name: 'CopseError', code });
});
