import { statSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { beforeAll, expect, test } from 'vitest';
import { importance, permutationImportance, reasons, similarRows, trainSync } from '../../src/index.js';
import { copse, scratchFolder } from '../support/cli.js';
import { mixedRecords, OF_KIND } from '../support/mixed-records.js';

const inScratch = scratchFolder();
const [modelPath, dataPath] = ['kind.copse', 'rows.csv'].map((name) => inScratch(name));
const model = trainSync(mixedRecords(400), { ...OF_KIND, trees: 10 });
const rows = mixedRecords(60, 2);

beforeAll(() => {
  writeFileSync(modelPath, model.toBytes());
  writeFileSync(dataPath, Papa.unparse(rows));
});

const jsonOf = async (...words) => JSON.parse((await copse([...words, '--json'])).stdout);

test('predict adds reasons, and SHAP values that sum to the probability', async () => {
  const records = await jsonOf('predict', modelPath, dataPath, '--reasons', '2', '--shap', '--probabilities');
  const expected = await reasons(model, rows);
  expect(records).toHaveLength(rows.length);
  for (const [row, record] of records.entries()) {
    const { text, contribution } = expected[row].reasons[1];
    const points = `${contribution < 0 ? '' : '+'}${(100 * contribution).toFixed(1)}%`;
    expect(record.reason_2).toBe(`${text} (${points} for ${record.prediction})`);
    const sum = model.features.reduce((total, { name }) => total + record[`shap_${name}`], record.baseline);
    expect(sum).toBeCloseTo(record[`probability_${record.explained_class}`], 9);
  }
});

test('--keep-all copies every cell, and makes way for a name that is taken', async () => {
  const input = 'a,a,size,steps,colour,town,prediction\n007,=1+1,0.50,3,RED,,old\n';
  const { stdout } = await copse(['predict', modelPath, '-', '--keep-all'], { input });
  expect(stdout).toMatch(
    /^a,a,size,steps,colour,town,prediction,new_prediction\n007,'=1\+1,0.50,3,RED,,old,\w+\n$/,
  );
  const asJson = await copse(['predict', modelPath, '-', '--keep-all', '--json'], { input });
  expect(asJson).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('--number-repeats'),
  });
});

test('importance ranks as the library does', async () => {
  expect(await jsonOf('importance', modelPath)).toEqual(importance(model));
  expect(await jsonOf('importance', modelPath, dataPath, '--metric', 'accuracy')).toEqual(
    await permutationImportance(model, rows, { metric: 'accuracy' }),
  );
  expect((await copse(['importance', modelPath])).stdout).toMatch(/importance\n {2}\w+ +[\d.]+% {2}█{30}\n/);
});

test('similar lists the other rows, counted from 1', async () => {
  const found = await jsonOf('similar', modelPath, dataPath, '--row', '5', '--count', '3', '--keep', 'town');
  const expected = similarRows(model, rows, rows[4]).filter(({ row }) => row !== 4);
  expect(found).toEqual(
    expected
      .slice(0, 3)
      .map(({ row, similarity }) => ({ row: row + 1, similarity, record: { town: rows[row].town } })),
  );
});

test('compact writes a file that fits', async () => {
  const output = inScratch('small.copse');
  const { after } = await jsonOf('compact', modelPath, '--max-size', '3.5kB', '--output', output);
  expect(statSync(output).size).toBe(after.bytes);
  expect(after.bytes).toBeLessThanOrEqual(3500);
});

test.each([
  [['predict', modelPath, dataPath, '--reasons', '0'], '--reasons must be'],
  [['predict', modelPath, dataPath, '--shap', '--unseen', 'abstain'], 'count every tree'],
  [['predict', modelPath, dataPath, '--shap', '--label', 'huge'], 'is not a class'],
  [['importance', modelPath, '--metric', 'auc'], '--metric needs rows'],
  [['similar', modelPath, dataPath, '--row', '61'], 'There is no row 61'],
  [['compact', modelPath, '--max-size', 'small'], 'Give a size'],
  [['compact', modelPath, '--max-size', '3kB', '--output', inScratch('small.json')], 'in .copse'],
])('refuses a bad call, %#', async (words, message) => {
  expect(await copse(words)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
