import { expect, test } from 'vitest';
import { copse, scratchFolder } from '../support/cli.js';

const path = scratchFolder();
const lines = Array.from(
  { length: 300 },
  (_, row) => `${row + 1},${row === 41 ? 900 : 20 + (row % 31)},${'abc'[row % 3]}`,
);
const input = `id,age,kind\n${lines.join('\n')}\n`;

test('outliers lists rows, and saves a model that the other commands take', async () => {
  const model = path('odd.copse');
  const { stdout, stderr } = await copse(['outliers', '-', '--top', '2', '--output', model], { input });
  expect(stdout).toMatch(/strangest 2 rows\n.*\n +42 +0\.\d{3} +age is 900 \(the highest; median 35\)/);
  expect(stderr).toContain('Left out "id"');

  const { outliers } = JSON.parse((await copse(['outliers', '-', '--json'], { input })).stdout);
  expect(outliers).toHaveLength(10);
  const [{ row, score }] = outliers;
  expect((await copse(['predict', model, '-'], { input })).stdout.split('\n')[row]).toBe(`${score}`);
  expect((await copse(['explain', model, '-', '--row', '42'], { input })).stdout).toMatch(
    /\+0\.\d+ +age is 900/,
  );
  expect((await copse(['show', model])).stdout).toContain('Isolation forest of 100 trees, from 300 rows');
  expect(await copse(['evaluate', model, '-'], { input })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('needs a target'),
  });
});
