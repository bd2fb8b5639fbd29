import { expect, test } from 'vitest';
import { frameProblem } from '../../src/learn/problem/problem.js';

const rows = (count, cell) => Array.from({ length: count }, (_, row) => cell(row));
const y = rows(40, (row) => (row % 2 ? 'yes' : 'no'));
const x = rows(40, (row) => row % 7);
const frame = (columns, options) => frameProblem({ x, y, ...columns }, { target: 'y', ...options });
const names = ({ features }) => features.map(({ name }) => name);
const refusal = (code, words) => expect.objectContaining({ code, message: expect.stringContaining(words) });

test.each([
  ['text', y, {}, 'classification'],
  ['two numbers', rows(40, (row) => (row % 2) - 0.5), {}, 'classification'],
  ['three fractions', rows(40, (row) => (row % 3) / 2), {}, 'regression'],
  ['three dates', rows(40, (row) => new Date(Date.UTC(2024, row % 3))), {}, 'regression'],
  ['21 whole numbers', rows(40, (row) => row % 21), {}, 'regression'],
  ['20 whole numbers in 39 rows', rows(40, (row) => (row ? row % 20 : null)), {}, 'regression'],
  ['whole numbers under ID3', x, { base: 'id3' }, 'classification'],
])('a target of %s settles the task', (_, target, options, task) => {
  expect(frame({ y: target }, options).task).toBe(task);
});

test('a target of one class, or of a class for each row, gets a notice', () => {
  expect(frame({ y: rows(40, () => 'a') }).notices).toEqual([expect.stringContaining('only one class')]);
  const { notices } = frame({ y: rows(40, (row) => row / 3) }, { algorithm: 'id3' });
  expect(notices).toEqual([expect.stringContaining('40 classes in 40 rows')]);
});

test('labels keep the type they were given', () => {
  expect(frame({ y: rows(40, (row) => `${row % 2}`) }).target.categories).toEqual(['0', '1']);
  expect(frame({ y: rows(40, (row) => (row % 2 ? 1 : -1)) }).target.categories).toEqual([-1, 1]);
});

test.each([
  [{ y: x }, {}, 'AMBIGUOUS_TASK', '`task'],
  [{ species: y }, { target: 'speces' }, 'MISSING_COLUMN', 'Did you mean "species"'],
  [{}, { ignore: ['nope'] }, 'MISSING_COLUMN', '"nope"'],
  [{}, { ignore: ['x'] }, 'BAD_DATA', 'No column is left'],
  [{}, { features: ['x', 'y'] }, 'BAD_OPTION', 'names the target'],
  [{}, { task: 'regression' }, 'BAD_DATA', 'row 1 has "no"'],
  [{}, { quantiles: true }, 'BAD_OPTION', 'needs regression'],
  [{ y: rows(40, (row) => 1 / row) }, {}, 'BAD_DATA', 'row 1: a target cannot be Infinity'],
  [{ y: rows(40, () => null) }, {}, 'BAD_DATA', 'empty in every row'],
  [{ x: [], y: [] }, {}, 'BAD_DATA', 'no rows'],
  [{ w: rows(40, (row) => 1 - row) }, { weightColumn: 'w' }, 'BAD_DATA', '-1 in row 3'],
  [{ w: rows(40, () => 0) }, { weightColumn: 'w' }, 'BAD_DATA', 'adds up to 0'],
])('unusable problem %# is refused with its cause', (columns, options, code, words) => {
  expect(() => frame(columns, options)).toThrow(refusal(code, words));
});

test.each(['Id', 'PassengerId', 'Unnamed: 0', '编号', 'user_id', ''])(
  'the counter %j is left out',
  (name) => {
    for (const counter of [rows(40, (row) => row + 1), rows(40, (row) => (row * 7) % 41)]) {
      const problem = frame({ [name]: counter });
      expect(names(problem)).toEqual(['x']);
      expect(problem.notices).toMatchObject([
        { says: expect.stringContaining(`Left out "${name}"`), details: { column: name } },
      ]);
    }
  },
);

test('a counter under another name is kept with a notice, and a repeating id without one', () => {
  const problem = frame({ acid: rows(40, (row) => row), shop_id: x });
  expect(names(problem)).toEqual(['x', 'acid', 'shop_id']);
  expect(problem.notices).toMatchObject([{ says: '"acid" counts the rows.' }]);
});

test('mostly unique text is left out unless features or types name it', () => {
  const columns = { ticket: rows(40, (row) => `T${row % 31}`) };
  expect(frame(columns).leftOut).toEqual([{ name: 'ticket', reason: 'its values are mostly unique' }]);
  expect(names(frame(columns, { features: ['ticket'] }))).toEqual(['ticket']);
  expect(names(frame(columns, { types: { ticket: 'categorical' } }))).toEqual(['x', 'ticket']);
});

test('rows without a target stay in place and are counted, and typed arrays are not copied', () => {
  const values = Float32Array.from(x);
  const problem = frame({ x: values, y: y.with(3, null).with(5, ''), w: x }, { weightColumn: 'w' });
  expect(problem).toMatchObject({ rowCount: 40, notices: [expect.stringContaining('2 rows')] });
  expect(problem.features.map((column) => column.values === values)).toEqual([true]);
  expect([...problem.rowWeights]).toEqual(x);
});
