/** What a default forest makes of rows later than those that it learned from. */
import { describe, expect, test } from 'vitest';
import { evaluate, predictQuantiles, trainSync } from '../../src/index.js';
import { readTable } from '../../src/node.js';
import { dataPath, noData } from '../support/data.js';
import { DAY, datedRows, isWeekend, season } from '../support/dated.js';

function forecast(rows, options) {
  const cut = Math.round(0.8 * rows.length);
  const model = trainSync(rows.slice(0, cut), { target: 'y', task: 'regression', ...options });
  const later = rows.slice(cut);
  return { model, later, ...evaluate(model, later) };
}

describe.skipIf(noData)('public tables', () => {
  test("Melbourne's last two years score as out of bag, and lie in their intervals", async () => {
    const records = (await readTable(dataPath('melbourne-temperatures.csv'))).toRecords();
    const rows = records.map((record) => ({ day: new Date(record.Date), y: record.Temp }));
    const { model, later, r2 } = forecast(rows, { quantiles: true });
    expect(r2).toBeGreaterThan(0.5);
    expect(Math.abs(model.outOfBag.r2 - r2)).toBeLessThan(0.1);
    const intervals = predictQuantiles(model, later, [0.05, 0.95]);
    const covered = later.filter(({ y }, row) => intervals[row][0] <= y && y <= intervals[row][1]);
    expect(covered.length / later.length).toBeGreaterThan(0.85);
    expect(forecast(rows, { dateParts: ['instant'] }).r2).toBeLessThan(0);
  });

  test("Canberra's highest temperatures do too", async () => {
    const table = await readTable(dataPath('weatherAUS.csv'), { features: ['Date', 'Location', 'MaxTemp'] });
    const records = table.toRecords().filter(({ Location }) => Location === 'Canberra');
    const { model, r2 } = forecast(
      records.map((record) => ({ day: new Date(record.Date), y: record.MaxTemp })),
    );
    expect(r2).toBeGreaterThan(0.6);
    expect(Math.abs(model.outOfBag.r2 - r2)).toBeLessThan(0.1);
  });
});

test.each([70, 500, 1500])('a weekly pattern is learned from %i days', (days) => {
  expect(forecast(datedRows(days, (day) => 10 * isWeekend(day))).r2).toBeGreaterThan(0.95);
});

test('hourly demand is learned', () => {
  const demand = (day) =>
    (3 + season(day)) * (isWeekend(day) ? 1 : 2) * (1 + Math.sin(day.getUTCHours() / 4) ** 2);
  const { model, r2 } = forecast(datedRows(17_000, demand, { step: DAY / 24 }), { trees: 20 });
  expect(r2).toBeGreaterThan(0.9);
  expect(Math.abs(model.outOfBag.r2 - r2)).toBeLessThan(0.1);
});

test.each([
  ['five years', 1800, {}],
  ['fourteen months', 520, { start: '2019-09-01' }],
  ['ten months', 380, { start: '2019-03-01' }],
  ['a few minutes', 300, { step: 1000 }],
])('after a step in %s, later dates keep the new level', (_, count, spacing) => {
  expect(forecast(datedRows(count, (_, progress) => 10 * (progress > 0.74), spacing)).mae).toBeLessThan(0.8);
});

test('a trend is held at its last level, and does not start again in January', () => {
  const { model } = forecast(datedRows(1370, (_, progress) => 100 * progress));
  expect(model.predictOne({ day: '2022-01-15' })).toBeGreaterThan(78);
});

test('a missing date is learned from', () => {
  const rows = datedRows(1000, (day) => 3 * season(day)).map((row, at) =>
    at % 10 ? row : { day: null, y: 50 },
  );
  const { model, r2 } = forecast(rows);
  expect(r2).toBeGreaterThan(0.99);
  expect(model.predictOne({})).toBeCloseTo(50, 0);
});

const partsUsed = ({ header }) => header.sources.map(({ part }) => part);

/** The first four fifths end in February. With other columns, a split may draw the year and not the month. */
const seasonalRows = (trend) =>
  datedRows(975, (day, progress) => 10 * Math.cos((day.getUTCMonth() * Math.PI) / 6) + trend * progress, {
    start: '2019-01-01',
  }).map((row, at) => ({ ...row, a: (at * 37) % 11, b: (at * 53) % 13, c: (at * 71) % 17 }));

test('a year that has only begun does not stand in for its season', () => {
  const { model, r2 } = forecast(seasonalRows(0));
  expect(partsUsed(model)).not.toContain('year');
  expect(model.outOfBag.r2 - r2).toBeLessThan(0.05);
});

test('a year that has only begun is kept where the years differ', () => {
  expect(partsUsed(forecast(seasonalRows(25)).model)).toContain('year');
});
