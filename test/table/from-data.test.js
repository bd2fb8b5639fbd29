import { tableFromArrays } from '@uwdata/flechette';
import * as apache from 'apache-arrow';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { asCategorical } from '../../src/table/categories.js';
import { asTable, tableFromMatrix } from '../../src/table/from-data.js';
import { takeRows } from '../../src/table/table.js';

const columnOf = (cells, types) => asTable({ x: cells }, { types }).contents[0];
const cellsOf = (cells) =>
  asTable({ x: cells })
    .toRecords()
    .map(({ x }) => x);

describe('data in memory', () => {
  const day = new Date(Date.UTC(2024, 2, 4));
  const columns = {
    age: [31, null, 4.5],
    city: ['Oslo', 'Bern', null],
    member: [true, false, true],
    day: [day, null, day],
  };
  const records = [0, 1, 2].map((row) =>
    Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, cells[row]])),
  );

  test.each([
    ['records', records],
    ['columns', columns],
    ['a table', asTable(columns)],
    ['a Flechette table', tableFromArrays(columns)],
    ['an Apache Arrow table', apache.tableFromArrays(columns)],
  ])('%s gives the same table', (_, data) => {
    expect(asTable(data).toRecords()).toEqual(
      records.map((record) => ({ ...record, day: record.day && +day })),
    );
    expect(asTable(data).columns.map(({ type }) => type)).toEqual([
      'numeric',
      'categorical',
      'categorical',
      'date',
    ]);
  });

  test('null, undefined, NaN and blank strings are gaps, and NA among words is not', () => {
    expect(cellsOf([1, null, undefined, NaN, '', ' '])).toEqual([1, null, null, null, null, null]);
    expect(cellsOf(['NA', 'EU', null, NaN, ' '])).toEqual(['NA', 'EU', null, null, null]);
  });

  test('strings that all spell numbers are numbers, but codes with leading zeros are not', () => {
    expect(cellsOf(['1.5', '-2', 'NA', 3n])).toEqual([1.5, -2, null, 3]);
    expect(cellsOf(['007', '12'])).toEqual(['007', '12']);
  });

  test('labels keep the type that they were given', () => {
    const labels = (cells) => asCategorical(columnOf(cells)).categories;
    expect(labels(['1', '0'])).toEqual(['0', '1']);
    expect(labels(['1.0', '0.50'])).toEqual(['0.50', '1.0']);
    expect(labels(['+1', '-1', '1.0e1'])).toEqual(['+1', '-1', '1.0e1']);
    expect(labels([10, -1, 2])).toEqual([-1, 2, 10]);
    expect(labels([true, false])).toEqual([false, true]);
    expect(columnOf([10, 9], { X: 'categorical' })).toMatchObject({ categories: [9, 10], declared: 'user' });
    expect(columnOf(['1.1', '1.10'], { x: 'categorical' }).categories).toEqual(['1.1', '1.10']);
  });

  test('types applies to a table too', () => {
    const table = asTable({ code: ['007', '12'], size: [2, 10] });
    const [code, size] = asTable(table, { types: { code: 'numeric', size: 'categorical' } }).contents;
    expect([[...code.values], size.categories]).toEqual([
      [7, 12],
      [2, 10],
    ]);
  });

  test('text categories are sorted by code unit', () => {
    const texts = fc.array(
      fc.string({ unit: fc.constantFrom('a', 'B', '\0', '😀', '\uffee'), minLength: 1 }),
      { minLength: 900, maxLength: 2000 },
    );
    const property = fc.property(texts, (cells) => {
      expect(columnOf(cells).categories).toEqual([...new Set(cells)].sort());
    });
    fc.assert(property, { seed: 6, numRuns: 5 });
  });

  test('ISO strings are dates', () => {
    for (const cell of ['2024-03-04', '2024-03-04T02:00:00+02:00']) {
      expect(columnOf([cell])).toMatchObject({ type: 'date', values: Float64Array.of(+day) });
    }
  });

  test('float columns are not copied', () => {
    const x = Float32Array.of(1, NaN);
    expect(columnOf(x).values).toBe(x);
  });

  test('names that every object has are ordinary', () => {
    const rows = JSON.parse('[{"__proto__": "toString", "constructor": 1}, {"__proto__": "__proto__"}]');
    expect(JSON.stringify(asTable(rows).toRecords())).toBe(
      '[{"__proto__":"toString","constructor":1},{"__proto__":"__proto__","constructor":null}]',
    );
  });

  test('a column that is left out is not read', () => {
    const rows = [{ a: 1, meta: {} }];
    expect(() => asTable(rows)).toThrow(/"meta", row 1: a cell must hold one value/);
    expect(asTable(rows, { ignore: ['meta'] })).toMatchObject({
      skipped: ['meta'],
      columns: [{ name: 'a' }],
    });
  });

  test.each([
    [null, /array of records/],
    ['penguins.csv', /readTable/],
    [Promise.resolve([]), /Await/],
    [{ a: [1], b: [1, 2] }, /"a" and "b" differ in length/],
    [[[1, 2]], /tableFromMatrix/],
    [{ a: [1, 2, 3, 'about 30'] }, /"a", row 4: "about 30" is not a number/],
  ])('%j is refused', (data, message) => {
    expect(() => asTable(data)).toThrow(message);
  });

  test('`columns` holds only names and types', () => {
    expect(asTable({ a: [1], b: ['x'] }).columns).toStrictEqual([
      { name: 'a', type: 'numeric' },
      { name: 'b', type: 'categorical' },
    ]);
  });

  test('a matrix has the columns x0, x1, … and y', () => {
    expect(tableFromMatrix([[1, 'a']], [true]).toRecords()).toEqual([{ x0: 1, x1: 'a', y: true }]);
    expect(tableFromMatrix([[1]], [2], { names: ['a'] }).toRecords()).toEqual([{ a: 1, y: 2 }]);
    expect(() => tableFromMatrix([[1], [1, 2]])).toThrow(/Row 2/);
  });

  test('taking rows equals building a table from them', () => {
    const row = fc.record({ n: fc.integer(), c: fc.constantFrom('a', 'b', 'c', 'd', null) });
    const property = fc.property(
      fc.array(row, { minLength: 1 }),
      fc.array(fc.nat(), { minLength: 1 }),
      (rows, picks) => {
        const taken = Int32Array.from(picks, (pick) => pick % rows.length);
        expect(takeRows(asTable(rows), taken)).toEqual(asTable(Array.from(taken, (index) => rows[index])));
      },
    );
    fc.assert(property, { seed: 1 });
  });
});
