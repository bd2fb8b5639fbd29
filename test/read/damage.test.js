import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { read } from './inputs.js';

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));

test.each([
  ['damaged-page.parquet', 'BAD_FILE'],
  ['far-cell.xlsx', 'LIMIT'],
  ['far-row.xlsx', 'BAD_FILE'],
  [`${'1 1:1\n'.repeat(999)}1 1:0.5 99999:1`, 'LIMIT'],
])('%# is refused', async (source, code) => {
  await expect(read(source, source.includes(':') ? { format: 'libsvm' } : {})).rejects.toMatchObject({
    code,
  });
});

test.each([
  ['a Parquet page', readFileSync(pathOf('../fixtures/formats/checked.parquet'))],
  ['a file in a zip archive', Buffer.from(zipSync({ 't.csv': Buffer.from('city\nOslo') }, { level: 0 }))],
])('the checksum of %s is checked', async (_, bytes) => {
  expect((await read(bytes)).rowCount).toBeGreaterThan(0);
  bytes.write('Ohio', bytes.indexOf('Oslo'));
  await expect(read(bytes)).rejects.toMatchObject({ code: 'BAD_FILE' });
});

test('a damaged file gives a table or a CopseError, in bounded time and memory', { timeout: 600_000 }, () => {
  const paths = ['formats', 'inputs'].flatMap((folder) =>
    readdirSync(pathOf(`../fixtures/${folder}`))
      .filter((name) => /\.(parquet|feather|arrow|xlsx|zip|gz|arff|jsonl?)$/.test(name))
      .map((name) => pathOf(`../fixtures/${folder}/${name}`)),
  );
  const runs = Number(process.env.FUZZ_RUNS ?? 30);
  const program = [
    '--max-old-space-size=256',
    pathOf('mutate.js'),
    process.env.FUZZ_SEED ?? '1',
    String(runs),
  ];
  const { status, stdout, stderr } = spawnSync(process.execPath, [...program, ...paths], {
    encoding: 'utf8',
    timeout: 2000 * runs,
    killSignal: 'SIGKILL',
    maxBuffer: 2 ** 28,
  });
  expect({ status, stdout }, stderr.slice(-2000)).toEqual({ status: 0, stdout: '' });
});
