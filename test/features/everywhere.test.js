/** A model that splits parts of dates, in each thing that a model is used for. */
import { writeFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import {
  crossValidate,
  evaluate,
  explain,
  importance,
  loadModel,
  partialDependence,
  permutationImportance,
  predictAsync,
  reportData,
  shap,
  toRules,
  toText,
  train,
  trainSync,
  treeSteps,
  tune,
} from '../../src/index.js';
import { DATE_PARTS } from '../../src/options/learner-options.js';
import { loadModel as loadToPredict } from '../../src/predict.js';
import { closeDatabases, ENGINES } from '../export/engines.js';
import { copse, scratchFolder } from '../support/cli.js';
import { asCsv, DAY, datedRows, isWeekend, shopRows } from '../support/dated.js';

afterAll(closeDatabases);

const rows = shopRows();
const options = { target: 'y', trees: 12 };
const model = trainSync(rows, options);
const predictions = model.predict(rows);
const weekly = datedRows(140, (day) => 10 * isWeekend(day));

test('the model has the columns that it was given', () => {
  expect(model.features.map(({ name }) => name)).toEqual(['size', 'day', 'shop']);
  expect(model.header.sources.map(({ part }) => part).filter(Boolean)).toEqual([
    'year',
    'month',
    'weekday',
    'hour',
  ]);
});

test('every way to predict agrees', async () => {
  expect(rows.map((row) => model.predictOne(row))).toEqual(predictions);
  expect(rows.map(({ size, day, shop }) => model.predictOne([size, day?.toJSON(), shop]))).toEqual(
    predictions,
  );
  expect(await predictAsync(model, rows)).toEqual(predictions);
  expect(loadModel(JSON.stringify(model)).predict(rows)).toEqual(predictions);
  expect(loadToPredict(model.toBytes()).predict(rows)).toEqual(predictions);
});

test('its options train it again', async () => {
  expect((await train(rows, model.options)).toBytes()).toEqual(model.toBytes());
});

test('a file that names no part or no column is refused', () => {
  for (const source of [
    { column: 1, part: 'toString' },
    { column: 1, part: 'week' },
    { column: 7 },
    { column: -1 },
  ]) {
    const json = model.toJSON();
    const header = { ...json.header, sources: json.header.sources.with(1, source) };
    expect(() => loadModel({ ...json, header })).toThrow(expect.objectContaining({ code: 'BAD_MODEL' }));
  }
});

test('a fold chooses its parts as training on its rows does', async () => {
  const dated = rows.filter(({ day }) => day);
  const { foldOfRow, predictions } = await crossValidate(dated, options, { folds: 3, orderBy: 'day' });
  for (const fold of [0, 2]) {
    const earlier = trainSync(
      dated.filter((_, row) => (foldOfRow[row] ?? -1) < fold),
      options,
    );
    expect(earlier.header.sources.some(({ part }) => part === 'month')).toBe(fold > 0);
    const isHeldOut = (_, row) => foldOfRow[row] === fold;
    expect(predictions.filter(isHeldOut)).toEqual(earlier.predict(dated.filter(isHeldOut)));
  }
});

test('the parts can be tuned', async () => {
  const { model } = await tune(weekly, options, { grid: { dateParts: [['instant'], ['weekday']] } });
  expect(model.options.dateParts).toEqual(['weekday']);
});

describe('explanations credit the column', () => {
  test('SHAP values add up', async () => {
    const { baseline, values } = await shap(model, rows.slice(0, 60));
    for (const [row, own] of values.entries()) {
      expect(own).toHaveLength(3);
      expect(own.reduce((sum, value) => sum + value, baseline)).toBeCloseTo(predictions[row], 9);
    }
    const { contributions } = explain(model, rows[5]);
    expect(contributions[0]).toMatchObject({ feature: 'day', contribution: expect.closeTo(values[5][1], 9) });
  });

  test('importance ranks it first', async () => {
    const rankings = [
      importance(model),
      importance(model, { kind: 'impurity' }),
      await permutationImportance(model, rows),
      await permutationImportance(model, shopRows(500)),
    ];
    for (const ranking of rankings)
      expect(ranking.map(({ feature }) => feature)).toEqual(['day', 'shop', 'size']);
  });

  test('the report shows it by the part that matters most', async () => {
    const { shap, dependence } = await reportData(trainSync(weekly, options), weekly);
    expect(shap.features[0].feature).toBe('day');
    const rises = shap.features[0].groups.filter(({ mean }) => mean > 0);
    expect(rises.map(({ name }) => name)).toEqual(['Sat', 'Sun']);
    const [{ feature, points }] = dependence.features;
    expect(feature).toBe('weekday of day');
    expect(points.filter(({ average }) => average > 9).map(({ value }) => value)).toEqual(['Sat', 'Sun']);
  });

  test('dependence sets the whole date', async () => {
    const day = new Date('2020-07-04T15:00Z');
    const [{ average }] = await partialDependence(model, rows, { feature: 'day', values: [day] });
    const answers = model.predict(rows.map((row) => ({ ...row, day })));
    expect(average).toBeCloseTo(answers.reduce((sum, answer) => sum + answer) / rows.length, 9);
  });
});

describe('conditions name the part', () => {
  const cart = (data, maxDepth) => trainSync(data, { target: 'y', algorithm: 'cart', maxDepth });

  test('weekdays and months by their names', () => {
    const tree = cart(weekly, 1);
    expect(toText(tree)).toMatch(/weekday of day is Mon to Fri .*\n.*weekday of day is Sat or Sun /);
    expect(explain(tree, { day: '2030-01-05' }).text).toContain('weekday of day is Sat (Sat or Sun)');
    const july = cart(
      datedRows(1100, (day) => 10 * (day.getUTCMonth() === 6)),
      2,
    );
    expect(toRules(july)).toContain('IF month of day is Jul THEN');
  });

  test('the others as whole numbers', () => {
    const office = (day) => 10 * (day.getUTCHours() >= 9 && day.getUTCHours() <= 17);
    const tree = cart(datedRows(240, office, { step: DAY / 24 }), 2);
    expect(toRules(tree)).toContain('IF hour of day in [9, 17] THEN');
    expect(toText(tree)).toContain('hour of day >= 9');
  });

  test('in the steps of a C4.5 tree', () => {
    const labelled = weekly.map(({ day }) => ({ day, y: isWeekend(day) }));
    const tree = trainSync(labelled, { target: 'y', algorithm: 'c45', dateParts: ['day', 'weekday'] });
    expect(treeSteps(tree, labelled)[0].chosen).toBe('weekday of day');
  });
});

describe.each(Object.keys(ENGINES))('%s', (engine) => {
  const texts = [
    '1899-12-31T23:59:59.999Z',
    '1969-12-31T23:30Z',
    '2020-02-29T11:59:59.999Z',
    '2020-12-31T12:00Z',
    '2100-03-01',
  ];
  const withOpening = (row, at) => ({ opened: new Date(Date.UTC(1965, 0, 37 * at)), ...row });
  const records = [...texts.map((text) => ({ ...rows[1], day: new Date(text) })), ...shopRows(150)].map(
    withOpening,
  );

  test.each([
    ['the usual parts', { trees: 3 }],
    ['every part of two dates', { trees: 3, dateParts: DATE_PARTS, minRowsPerSplit: 2 }],
    ['parts in bins', { algorithm: 'cart', maxDepth: 6, equalWidthBins: 5 }],
  ])('predicts as the model does by %s', async (_, learner) => {
    const model = trainSync(rows.map(withOpening), { target: 'y', ...learner });
    const results = await ENGINES[engine](model, records);
    expect(results.map(({ prediction }) => prediction)).toEqual(
      model.predict(records).map((value) => expect.closeTo(value, 10)),
    );
  });
});

describe('the score on the latest fifth', () => {
  const trend = datedRows(500, (_, progress) => 50 * progress);

  test('is that of a forest that saw only the earlier rows, in whatever order they stand', async () => {
    const shuffled = trend.toSorted((a, b) => ((a.y * 1e6) % 1) - ((b.y * 1e6) % 1) || b.day - a.day);
    const whole = trainSync(shuffled, options);
    const { latest, curvesAreOutOfBag } = await reportData(whole, shuffled);
    const earlier = trainSync(
      shuffled.filter(({ day }) => day < trend[400].day),
      whole.options,
    );
    expect(latest).toMatchObject({ column: 'day', from: +trend[400].day, scores: { rows: 100 } });
    expect(latest.scores.rmse).toBeCloseTo(evaluate(earlier, trend.slice(400)).rmse, 9);
    expect(curvesAreOutOfBag).toBe(true);
  });

  test('goes by the date that runs latest, and passes over rows without one', async () => {
    const people = rows.map((row, at) => ({ born: new Date(Date.UTC(1950, 0, (at * 7919) % 9000)), ...row }));
    const { latest } = await reportData(trainSync(people, options), people);
    expect(latest.column).toBe('day');
    expect(latest.scores.rows).toBe(people.filter(({ day }) => day >= latest.from).length);
  });

  test('is absent for few rows, and for other data', async () => {
    const few = trend.slice(0, 12);
    expect((await reportData(trainSync(few, options), few)).latest).toBeNull();
    expect((await reportData(model, shopRows(100))).latest).toBeNull();
  });

  const path = scratchFolder();
  test("is in the command's summary", async () => {
    writeFileSync(path('trend.csv'), asCsv(trend));
    const { stdout } = await copse(['train', path('trend.csv'), '-t', 'y']);
    expect(stdout).toContain('day (weekday, instant)');
    expect(stdout).toMatch(/latest fifth, on 100 rows[\s\S]*day from 2020-02-05 on/);
    const summary = JSON.parse(
      (await copse(['train', path('trend.csv'), '-t', 'y', '--json', '--date-parts', 'month,dayOfYear']))
        .stdout,
    );
    expect(summary.options.dateParts).toEqual(['month', 'dayOfYear']);
    expect(summary.latest.scores.r2).toBeLessThan(0);
  });
});
