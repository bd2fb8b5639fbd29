import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { partByArithmetic } from '../../src/features/arithmetic.js';
import { partsOf } from '../../src/features/columns.js';
import { PART_READERS, partOf } from '../../src/features/parts.js';
import { trainSync } from '../../src/index.js';
import { DAY, datedRows, isWeekend, season } from '../support/dated.js';

const PARTS = Object.keys(PART_READERS);

test.each([
  ['2024-02-29T23:59:59.999Z', [2024, 2, 60, 29, 4, 23]],
  ['2024-12-31T00:00Z', [2024, 12, 366, 31, 2, 0]],
  ['2023-01-01T12:30Z', [2023, 1, 1, 1, 7, 12]],
  ['1969-12-31T23:00Z', [1969, 12, 365, 31, 3, 23]],
  ['1900-03-01T05:00Z', [1900, 3, 60, 1, 4, 5]],
])('the parts of %s', (text, parts) => {
  expect(PARTS.map((part) => partOf(Date.parse(text), part))).toEqual(parts);
});

test('a missing or endless date has no parts', () => {
  for (const part of PARTS) for (const cell of [NaN, Infinity, -9e15]) expect(partOf(cell, part)).toBeNaN();
});

test('a column has the parts of its cells, whether or not they share days', () => {
  const random = new Random(2);
  for (const span of [3 * DAY, 4000 * DAY]) {
    const dates = Float64Array.from({ length: 500 }, (_, row) =>
      row % 50 ? Math.round(span * (random.fraction() - 0.5)) : NaN,
    );
    for (const part of PARTS) expect(partsOf(dates, part)).toEqual(dates.map((date) => partOf(date, part)));
  }
});

test("the exports' arithmetic agrees with the calendar", () => {
  const operate = (left, operator, other) => {
    const right = BigInt(other);
    return (
      { '+': left + right, '-': left - right, '*': left * right }[operator] ??
      (operator === '/' ? left / right : left % right)
    );
  };
  const random = new Random(1);
  const anywhere = Array.from({ length: 2000 }, () => (random.below(19e7) - 95e6) * DAY + random.below(DAY));
  const leaps = [1899, 1999, 2023].flatMap((year) =>
    Array.from({ length: 800 }, (_, day) => Date.UTC(year, 0, day)),
  );
  const dates = [...anywhere, ...leaps, -1];
  for (const part of PARTS) {
    expect(dates.map((date) => Number(partByArithmetic(operate, BigInt(date), part)))).toEqual(
      dates.map((date) => partOf(date, part)),
    );
  }
});

describe('the parts that are chosen', () => {
  const chosen = (rows, options = { trees: 1 }) =>
    trainSync(rows, { target: 'y', task: 'regression', maxDepth: 1, ...options }).header.sources?.map(
      ({ part = 'instant' }) => part,
    );
  const seasonal = (day) => 5 * season(day);
  const trend = (_, progress) => 20 * progress;

  test.each([
    ['years of seasons', datedRows(1400, seasonal), ['year', 'month', 'weekday']],
    [
      'years of seasons, by the hour',
      datedRows(2800, seasonal, { step: DAY / 4 }),
      ['year', 'month', 'weekday', 'hour'],
    ],
    ['one year of seasons', datedRows(365, seasonal), ['month', 'weekday']],
    ['seasons that end in June', datedRows(540, seasonal), ['month', 'weekday']],
    [
      'seasons on a slower trend',
      datedRows(3000, (day, at) => seasonal(day) + trend(day, at)),
      ['year', 'month', 'weekday'],
    ],
    ['one weekday', datedRows(200, seasonal, { step: 7 * DAY }), ['year', 'month']],
    ['years of a trend', datedRows(1200, trend), ['weekday', 'instant']],
    ['one year of a trend', datedRows(365, trend), ['weekday', 'instant']],
    ['a late step', datedRows(1800, (_, at) => 5 * (at > 0.93)), ['weekday', 'instant']],
    ['some months', datedRows(200, seasonal), ['weekday', 'instant']],
    ['three days', datedRows(72, trend, { step: DAY / 24 }), ['hour', 'instant']],
    ['some minutes', datedRows(200, trend, { step: 1000 }), undefined],
  ])('%s', (_, rows, parts) => expect(chosen(rows)).toEqual(parts));

  test('a list loses its constant parts, and is the instant if none is left', () => {
    const rows = datedRows(20, seasonal);
    expect(chosen(rows, { dateParts: ['weekday', 'year', 'day', 'day'] })).toEqual(['day', 'weekday']);
    expect(chosen(rows, { dateParts: ['year', 'hour'] })).toBeUndefined();
  });

  test('ID3 and C4.5 keep the instant, unless they are given a list', () => {
    const rows = datedRows(800, () => 0).map(({ day }) => ({ day, y: isWeekend(day) }));
    for (const algorithm of ['id3', 'c45']) {
      const options = { algorithm, task: 'classification' };
      expect(trainSync(rows, { target: 'y', algorithm }).options.dateParts).toEqual(['instant']);
      expect(chosen(rows, { ...options, dateParts: 'auto' })).toBeUndefined();
      expect(chosen(rows, { ...options, dateParts: ['weekday'] })).toEqual(['weekday']);
    }
  });

  test('an unknown part is refused', () => {
    expect(() => chosen(datedRows(20, seasonal), { dateParts: ['week'] })).toThrow(/dateParts.*weekday/);
  });
});
