import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { FASHION_FOLDER, readFashion, readListed } from './files.js';
import { generate } from './generated.js';

const everyFifth = (row) => row % 5 === 4;

/** A generated set with `rows` training rows, and a quarter as many to test on. */
export function generatedSet(name, shape) {
  const read = (maxRows) => generate({ ...shape, rows: Math.min(shape.rows * 1.25, maxRows) });
  return { name, read };
}

/** A generated set for measuring training alone: one row stands in for the test set. */
export function untestedSet(name, shape) {
  const read = (maxRows) => generate({ ...shape, rows: Math.min(shape.rows + 1, maxRows) });
  return { name, read: (maxRows) => ({ ...read(maxRows), isTest: (row) => row === 0 }) };
}

export const MILLION = { rows: 1_000_000, features: 28 };

/** The tables that `folder`/benchmark.json lists or, without a folder, generated stand-ins. */
export function listSets(folder) {
  if (!folder) {
    return [
      generatedSet('two-class', { rows: 100_000, features: 16 }),
      generatedSet('ten-class', { rows: 16_000, features: 24, classes: 10 }),
      generatedSet('mixed', { rows: 32_000, features: 10, categories: 30, gaps: 0.1 }),
      generatedSet('regression', { rows: 16_000, features: 9, classes: 0 }),
    ];
  }
  return JSON.parse(readFileSync(resolve(folder, 'benchmark.json'), 'utf8')).map((entry) => {
    const path = resolve(folder, entry.file);
    return { ...entry, path, read: () => readListed({ ...entry, path }) };
  });
}

export function largeSets() {
  const absent = existsSync(FASHION_FOLDER) ? undefined : 'dataset-fashion-mnist is not installed';
  return [
    { name: 'fashion', large: true, absent, read: readFashion },
    { ...generatedSet('million', MILLION), large: true, trees: 20 },
  ];
}

export const shapeSets = (quick) => [
  { ...generatedSet('tall', { rows: 500_000, features: 8 }), large: true },
  generatedSet('wide', { rows: 1000, features: quick ? 500 : 20_000 }),
  generatedSet('many-classes', { rows: 20_000, features: 16, classes: 200 }),
  generatedSet('many-categories', { rows: 50_000, features: 8, categories: 5000 }),
  generatedSet('mostly-missing', { rows: 50_000, features: 30, gaps: 0.8 }),
  generatedSet('mostly-zero', { rows: 20_000, features: 200, zeros: 0.95 }),
  generatedSet('weighted', { rows: 50_000, features: 16, weighted: true }),
];

function takeRows(columns, rows) {
  const take = (column) => {
    const taken = new column.constructor(rows.length);
    for (let index = 0; index < rows.length; index++) taken[index] = column[rows[index]];
    return taken;
  };
  return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, take(column)]));
}

/**
 * A set as it is: `{ name, task, target, weightColumn, features, rows, train, test }`. `train` and `test`
 * are objects of columns: typed arrays with NaN for gaps, or arrays of text with null.
 */
export function loadSet(set, maxRows = Number.POSITIVE_INFINITY) {
  const { columns, isTest = everyFifth, ...roles } = set.read(maxRows);
  const count = columns[roles.target].length;
  // Some files are sorted by class, so a smaller table takes evenly spaced rows.
  const step = Math.max(1, count / maxRows);
  const rows = Int32Array.from({ length: Math.min(count, maxRows) }, (_, index) => index * step);
  const trainRows = rows.filter((_, index) => !isTest(index));
  const testRows = rows.filter((_, index) => isTest(index));
  return {
    name: set.name,
    ...roles,
    features: Object.keys(columns).filter((name) => name !== roles.target && name !== roles.weightColumn),
    rows: trainRows.length,
    train: takeRows(columns, trainRows),
    test: takeRows(columns, testRows),
  };
}
