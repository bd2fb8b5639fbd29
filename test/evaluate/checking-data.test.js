import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { InputCheck } from '../../src/evaluate/check/input-check.js';
import { checkData, loadModel, splitTable, trainSync } from '../../src/index.js';
import { createModel } from '../../src/model/load.js';
import { rowsFor } from '../../src/model/model.js';
import { readTable } from '../../src/node.js';
import { copse, scratchFolder } from '../support/cli.js';
import { dataPath, noData } from '../support/data.js';

const path = scratchFolder();
const random = new Random(5);
const customers = (count) =>
  Array.from({ length: count }, () => ({
    months: random.below(73),
    spend: random.below(5) === 0 ? null : Math.round(50 / (0.01 + random.fraction())),
    plan: ['basic', 'plus', 'pro'][random.below(3)],
    left: random.below(3) === 0 ? 'yes' : 'no',
  }));
const known = customers(2000);
const fresh = customers(400);
const model = loadModel(trainSync(known, { target: 'left', trees: 2 }).toBytes());
const changed = (name, change, rows = fresh) =>
  rows.map((row, at) => ({ ...row, [name]: change(row[name], at) }));

test('rows like those of training get no notice, however few', () => {
  for (const rows of [known, fresh, fresh.slice(0, 30), []]) expect(checkData(model, rows)).toEqual([]);
  for (const row of fresh) expect(checkData(model, [row])).toEqual([]);
  expect(checkData(model, { months: [3], spend: [70], plan: ['pro'] })).toEqual([]);
  expect(checkData(model, [[3, 70, 'pro']])).toEqual([]);
});

test.each([
  ['months', () => null, /missing in every row, against none in training/],
  ['plan', () => '', /missing in every row/],
  ['spend', (value, at) => (at % 2 ? null : value), /missing in [56]\d% of the rows, against about [12]\d%/],
  ['spend', (value) => value ?? 0, /never missing/],
  ['months', (value) => 30 * value, /outside training's range, about 0 to 80, in 3\d\d rows/],
  ['months', (value) => value / 12, /its values are 0 to 6, and none are where half/],
  ['months', (value, at) => (at % 20 ? value : -999), /in 20 rows; its values are -999 to 72/],
  ['plan', (value) => (value === 'pro' ? 'max' : value), /a category that training never saw, in 1\d\d rows/],
  ['left', (value) => (value === 'yes' ? 'churned' : value), /labels that training never saw.*"churned"/],
  ['left', (value) => (value === 'yes' ? 1 : 0), /in 400 rows: "0", "1"/],
])('%s as %s gets one notice, which names it', (name, change, expected) => {
  const notices = checkData(model, changed(name, change));
  expect(notices).toEqual([expect.stringMatching(expected)]);
  expect(notices[0]).toContain(`"${name}"`);
});

test('one row is enough to show a value that is far out', () => {
  expect(checkData(model, [{ ...fresh[0], months: 900 }])).toHaveLength(1);
});

test('chunks give what the whole does', () => {
  const rows = changed('months', (value, at) => (at < 100 ? null : 30 * value));
  const check = new InputCheck(model);
  for (let at = 0; at < rows.length; at += 7) check.add(rowsFor(model, rows.slice(at, at + 7)));
  expect(check.notices()).toHaveLength(2);
  expect(check.notices()).toEqual(new InputCheck(model).add(rowsFor(model, rows)).notices());
});

test('a model with no summaries says what it still can', () => {
  const old = createModel({ header: { ...model.header, inputs: undefined }, trees: model.forest.trees });
  expect(checkData(old, fresh)).toEqual([]);
  for (const name of ['months', 'spend'])
    expect(
      checkData(
        old,
        changed(name, () => null),
      ),
    ).toHaveLength(1);
  expect(
    checkData(
      old,
      changed('plan', () => 'max'),
    ),
  ).toHaveLength(1);
});

test("a summary holds no row's value", () => {
  const pay = Array.from({ length: 20 }, (_, row) => 31_417 + 7919 * row);
  const { inputs } = trainSync({ pay, y: pay.map((_, row) => row % 2) }, { target: 'y', trees: 1 }).header;
  expect(inputs).toEqual([{ range: [0, 200_000] }]);
});

test.each(['predict', 'evaluate'])('copse %s prints the notices', async (command) => {
  const lines = changed('months', (value) => 30 * value).map((row) => Object.values(row).join());
  writeFileSync(path('model.copse'), model.toBytes());
  const input = ['months,spend,plan,left', ...lines].join('\n');
  const { status, stderr } = await copse([command, path('model.copse'), '-'], { input });
  expect(status).toBe(0);
  expect(stderr).toMatch(/"months": outside training's range/);
});

describe.skipIf(noData)('public tables', () => {
  test("Telco's tenure, blank or in days, is noticed", async () => {
    const parts = splitTable(await readTable(dataPath('telco-churn.csv')));
    const churn = trainSync(parts.train, { target: 'Churn', trees: 1 });
    for (const change of [() => null, (months) => 30 * months]) {
      const notices = checkData(churn, changed('tenure', change, parts.test.toRecords()));
      expect(notices).toEqual([expect.stringContaining('"tenure"')]);
    }
  });

  test.each([
    ['telco-churn.csv', 'Churn'],
    ['titanic.csv', 'Survived'],
    ['spam.csv', 'type'],
    ['ames-kaggle-train.csv', 'SalePrice'],
    ['california-housing.csv', 'median_house_value'],
    ['penguins.csv', 'species'],
  ])('rows held out of %s differ only in rare categories', async (file, target) => {
    const table = await readTable(dataPath(file));
    for (const seed of [0, 1, 2]) {
      const parts = splitTable(table, { seed });
      const notices = checkData(trainSync(parts.train, { target, trees: 1, maxDepth: 1 }), parts.test);
      expect(notices.filter((notice) => !notice.includes('a category'))).toEqual([]);
    }
  });
});
