import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { splitTable } from '../../src/index.js';

const random = new Random(3);
const rows = Array.from({ length: 600 }, (_, row) => {
  const patient = random.below(100);
  return { row, patient, ill: patient % 5 === 0, day: random.below(50), note: 'ab'[row % 2] };
});
const split = (options) => Object.values(splitTable(rows, options)).map((part) => part.toRecords());
const shareIll = (records) => records.filter(({ ill }) => ill).length / records.length;

test.each([0, 1, 2, 3])('groupBy keeps groups whole, near the wanted size and shares (seed %i)', (seed) => {
  const [train, held] = split({ groupBy: 'patient', stratify: 'ill', test: 0.3, seed });
  const known = new Set(train.map(({ patient }) => patient));
  expect(held.filter(({ patient }) => known.has(patient))).toEqual([]);
  expect(train.length + held.length).toBe(600);
  expect(Math.abs(held.length - 180)).toBeLessThan(8);
  expect(Math.abs(shareIll(held) - shareIll(rows))).toBeLessThan(0.05);
});

test.each([0.01, 0.99])('each part has a group, even with test: %d', (share) => {
  expect(split({ groupBy: 'note', test: share }).map(({ length }) => length)).toEqual([300, 300]);
});

test('orderBy tests on the latest rows, and parts no time', () => {
  const [train, held] = split({ orderBy: 'day' });
  expect(Math.max(...train.map(({ day }) => day))).toBeLessThan(Math.min(...held.map(({ day }) => day)));
  expect(Math.abs(held.length - 120)).toBeLessThan(12);
  expect(held).toEqual(held.toSorted((a, b) => a.row - b.row));
  expect(split({ orderBy: 'row', test: 7 })[1]).toEqual(rows.slice(-7));
});

test('a split that cannot be made says why', () => {
  expect(() => split({ orderBy: 'day', groupBy: 'patient' })).toThrow(/only one of/);
  expect(() => split({ orderBy: 'day', stratify: 'ill' })).toThrow(/only one of/);
  expect(() => split({ orderBy: 'note' })).toThrow(/needs dates or numbers/);
  expect(() => split({ groupBy: 'patients' })).toThrow(/"patient"/);
  expect(() => splitTable({ t: [1, 1] }, { orderBy: 't' })).toThrow(/two times/);
  expect(() => splitTable({ t: [1, 1] }, { groupBy: 't' })).toThrow(/two groups/);
  expect(() => splitTable({ t: [1, null, 2] }, { groupBy: 't' })).toThrow(/row 2/);
});
