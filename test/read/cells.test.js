import { describe, expect, test } from 'vitest';
import { train } from '../../src/index.js';
import { matchFeatures } from '../../src/table/match/match.js';
import { schemaOf } from '../support/tables.js';
import { gridOf, read } from './inputs.js';

const columnOf = async (source, options, at = 0) =>
  gridOf(await read(source, options))
    .slice(1)
    .map((row) => row[at]);
const csvOf = (cells) => `x,y\n${cells.map((cell, row) => `"${cell}",${row % 2}`).join('\n')}`;
const matched = (data, { features }) => [...matchFeatures(data, features).columns[0]];

describe('cells', () => {
  test.each([
    ['units.csv', [1.21, 2.05, 1.68, 2.9]],
    ['units-null.csv', [61.5, null, 88.7, 140]],
    ['codes.csv', ['311', '520.4', 'V12', '733', '610', '842', '377.1']],
    ['code-lists.csv', ['412', '412,724', '305,786,954,561,754,239,407', '608']],
    ['compact-dates.csv', [Date.UTC(2019, 2, 4), Date.UTC(2019, 10, 22), Date.UTC(2020, 0, 15)]],
    ['monthly.csv', [9, 10, 11, 12, 13].map((month) => Date.UTC(2001, month, 1))],
  ])('%s', async (name, cells) => {
    expect(await columnOf(name)).toEqual(cells);
  });

  test.each([
    [
      ['1 year', '2 Years', '10 years', '0'],
      [1, 2, 10, 0],
    ],
    [
      ['1,200 sq ft', '950 sq ft', 'sq ft'],
      [1200, 950, null],
    ],
    [
      ['21.5°C', '-3 °C'],
      [21.5, -3],
    ],
    [['1/10/2001', '1/1/2002', '1/4/2002'], [9, 12, 15].map((month) => Date.UTC(2001, month, 1))],
    [
      ['12.5-', '**', ':', '3'],
      [-12.5, null, null, 3],
    ],
    [['20240314T103000Z'], [Date.UTC(2024, 2, 14, 10, 30)]],
    [
      ['20240314', '20240315'],
      [20240314, 20240315],
    ],
    [
      ['1,234,567', '412', '12,000'],
      [1234567, 412, 12000],
    ],
  ])('%j are values', async (cells, values) => {
    expect(await columnOf(csvOf(cells))).toEqual(values);
  });

  test.each([
    [['1st', '2nd', '3rd']],
    [['2', '3', '5more', '5more', '5more']],
    [['1 day', '2 days', '3 days', 'never']],
    [['2Story', '1.5Fin', '1Story']],
    [['9007199254740992', '9007199254740993']],
  ])('%j are categories', async (cells) => {
    expect(await columnOf(csvOf(cells))).toEqual(cells);
  });

  test('mixed units get a message', async () => {
    await expect(read(csvOf(['1.2kg', '900g', '2kg']))).rejects.toThrow(
      /"900g" is not in the unit of "1.2kg"/,
    );
    expect((await read(csvOf(['1kg', '900g', '2kg']))).notices.join()).toMatch(/different units/);
  });

  test('the months of one year could be days', async () => {
    await expect(read(csvOf(['1/1/2024', '2/1/2024', '3/1/2024']))).rejects.toThrow(/ambiguous/);
  });
});

describe('missing values', () => {
  const missing = ['No Data'];

  test('the words match in any case, and add to the usual ones', async () => {
    expect(await columnOf('missing-case.csv', { missing })).toEqual([310, null, 442, 275, null, 391, 488]);
    expect((await columnOf('missing-adds.csv', { missing })).slice(0, 2)).toEqual(['High', null]);
    expect(await columnOf('missing-adds.csv', { missing, usualMissing: false })).toContain('NA');
  });

  test('a model reads them so too', async () => {
    const schema = schemaOf(await read('missing-adds.csv', { missing }));
    expect(matched([{ history: 'NO DATA' }, { history: 'NA' }, { history: 'low' }], schema)).toEqual([
      -1, -1, 1,
    ]);
  });

  test("a saved model's exact words still replace the usual ones", async () => {
    const features = [{ name: 'x', type: 'categorical', categories: ['a'], spelling: { missing: ['None'] } }];
    const table = await read(csvOf(['None', 'none', 'NA', 'a']), {
      schema: { features, targetFeature: { name: 'y' } },
    });
    expect(matched(table, { features })).toEqual([-1, -2, -2, 0]);
  });

  test('one error lists every stray word, and both of its cures work', async () => {
    const error = await read('stray-words.csv').catch((thrown) => thrown);
    expect(error.message).toMatch(/"cost", row 3 .*"tbc".*"score", row 2 .*"NEW"/);
    expect(error.details).toMatchObject({
      column: 'cost',
      row: 3,
      line: 4,
      file: expect.stringContaining('stray'),
    });
    const settings = [...error.message.matchAll(/`(\w+): (.*?)`/g)];
    expect(settings.map(([, option]) => option)).toEqual(['missing', 'types']);
    for (const [, option, value] of settings)
      expect((await read('stray-words.csv', { [option]: JSON.parse(value) })).rowCount).toBe(7);
  });

  test('so it does late in a long file, beside other faults', async () => {
    const text = `a,b\n${'1.25,03/04/2024\n'.repeat(90_000)}tbc,\nlater,\nTBC,`;
    await expect(read(text)).rejects.toThrow(/"tbc" is not a number, nor is "later"\. Column "b".*ambiguous/);
  });
});

describe('a model reads later cells as it read those of its training file', () => {
  test('units', async () => {
    const schema = schemaOf(await read('units.csv'));
    expect(
      matched([{ weight: '1.5kg' }, { weight: '2 kg' }, { weight: 3 }, { weight: 'null kg' }], schema),
    ).toEqual([1.5, 2, 3, NaN]);
    expect(matched(await read('weight\n1.5kg\n2', { schema }), schema)).toEqual([1.5, 2]);
    expect(() => matched([{ weight: '900g' }], schema)).toThrow(/"900g" is not a number/);
    await expect(read('weight\n900g', { schema })).rejects.toThrow(/"900g" is not a number/);
    const grams = await read('weight\n900g');
    expect(() => matched(grams, schema)).toThrow(/schema/);
  });

  test.each([
    ['compact-dates.csv', '20200229T120000', Date.UTC(2020, 1, 29, 12)],
    ['compact-dates.arff', '20200229', Date.UTC(2020, 1, 29)],
    ['year-day-month.arff', '2024-03-04', Date.UTC(2024, 3, 3)],
  ])('the dates of %s', async (name, cell, value) => {
    expect(matched([[cell]], schemaOf(await read(name)))).toEqual([value]);
  });

  test('classes keep their unit', async () => {
    const table = await read('term,n\n36 months,1\n60 months,2\n36 months,3');
    expect((await train(table, { target: 'term', algorithm: 'cart' })).classes).toEqual([
      '36 months',
      '60 months',
    ]);
  });

  test('categories that it learned with a unit or quotes keep them', async () => {
    const features = [{ name: 'x', type: 'categorical', categories: ["'a'", '1kg', '2kg'] }];
    const schema = { features, targetFeature: { name: 'y' } };
    expect(matched(await read("x,y\n'a','b'\n2kg,'c'", { schema }), schema)).toEqual([0, 2]);
    expect(matched(await read('x\n2kg\n1kg'), schema)).toEqual([2, 1]);
  });
});
