import { describe, expect, test } from 'vitest';
import { findColumn } from '../../src/table/cells.js';
import { MISSING, UNSEEN } from '../../src/table/column.js';
import { asTable } from '../../src/table/from-data.js';
import { matchFeatures, matchRecord } from '../../src/table/match/match.js';

const features = [
  { name: 'age', type: 'numeric' },
  { name: 'member', type: 'categorical', categories: ['No', 'Yes', 'true'] },
  { name: 'toString', type: 'date', hasGaps: true },
];

function match(record, options, wanted = features) {
  const into = new Float64Array(wanted.length);
  matchRecord(record, wanted, into, options);
  return [...into];
}

describe('matching a record', () => {
  test('values are read as they would be in a file', () => {
    expect(match({ age: '49.5', member: 'YES', toString: '1970-01-02' })).toEqual([49.5, 1, 86_400_000]);
    expect(match({ ' AGE': '', member: true, toString: new Date(5) })).toEqual([NaN, 2, 5]);
    expect(match({ age: null, member: 'NA' })).toEqual([NaN, MISSING, NaN]);
    expect(match([1, 'maybe', null])).toEqual([1, UNSEEN, NaN]);
  });

  test('codes match as text, and number categories as numbers', () => {
    const codes = [{ name: 'c', type: 'categorical', categories: ['007', '12', 'a'] }];
    expect([12, '007', 7, 'A'].map((c) => match({ c }, {}, codes)[0])).toEqual([1, 0, UNSEEN, UNSEEN]);
    expect(match({ c: '1.0' }, {}, [{ name: 'c', type: 'categorical', categories: [0, 1] }])).toEqual([1]);
  });

  test('errors name what is wrong', () => {
    expect(() => match({ aeg: 1 })).toThrow(/no "age", "member"\. Pass null/);
    expect(() => match([1, 'No'])).toThrow(/3 values/);
    expect(() => match(null)).toThrow(/must be an object/);
    expect(() => match({ age: 1, member: 'z' }, { rejectUnseen: true })).toThrow(/"member": "z"/);
    expect(() =>
      matchFeatures(
        [
          [1, 'No', 0],
          ['abc', 'No', 0],
        ],
        features,
      ),
    ).toThrow(/"age", row 2: "abc"/);
  });
});

describe('matching a table', () => {
  const columns = {
    extra: ['x', 'y'],
    toString: [null, 9],
    Member: ['true', 'z'],
    age: Float64Array.of(1, 2),
  };

  test.each([
    ['columns', columns],
    ['a table', asTable(columns)],
    ['records', asTable(columns).toRecords()],
  ])('%s is matched by name', (_, data) => {
    expect(matchFeatures(data, features)).toEqual({
      rowCount: 2,
      columns: [Float64Array.of(1, 2), Int32Array.of(2, UNSEEN), Float64Array.of(NaN, 9)],
    });
  });

  test('float columns are not copied, and an absent column is named', () => {
    expect(matchFeatures(columns, features).columns[0]).toBe(columns.age);
    expect(() => matchFeatures({ age: [1] }, features)).toThrow(/no "member", "toString"/);
  });

  test("codes that already are the model's are not copied", () => {
    const table = asTable({ member: ['Yes', null, 'No'] });
    expect(matchFeatures(table, [features[1]]).columns[0]).toBe(table.contents[0].codes);
  });

  test('an exact name comes before a similar one', () => {
    expect(['a', 'A', ' B', 'c'].map((name) => findColumn(['A', 'a', 'b'], name))).toEqual([1, 0, 2, -1]);
  });
});
