import { expect, test } from 'vitest';
import { parseTable, train } from '../../src/index.js';
import { readTable } from '../../src/node.js';

const input = (name) => readTable(new URL(`../fixtures/inputs/${name}`, import.meta.url));
const featuresOf = async (data, options) => (await train(data, options)).features.map(({ name }) => name);

test('an identifier that a file declares is left out, but for C4.5 and on request', async () => {
  const table = await input('declared-id.arff');
  expect((await train(table, { target: 'y' })).notices.join()).toMatch(/Left out "id"/);
  expect(await featuresOf(table, { target: 'y', algorithm: 'cart' })).toEqual(['size']);
  expect(await featuresOf(table, { target: 'y', algorithm: 'c45' })).toEqual(['id', 'size']);
  expect(await featuresOf(table, { target: 'y', types: { id: 'categorical' } })).toEqual(['id', 'size']);
});

test('shuffled account numbers are left out', async () => {
  expect(await featuresOf(await input('account-numbers.csv'), { target: 'loss' })).toEqual(['age']);
});

test.each([
  ['Serial No.', false],
  ['CustomerId', false],
  ['InvoiceNo', false],
  ['patient_nbr', false],
  ['Sample code number', false],
  ['Unnamed: 0', false],
  ['cell_number', true],
  ['No of rooms', true],
  ['paid', true],
  ['casino', true],
])('mostly distinct whole numbers named %j are a feature: %s', async (name, isFeature) => {
  const rows = Array.from({ length: 40 }, (_, row) => ({ [name]: (row * 7) % 37, x: row % 5, y: row % 2 }));
  expect((await featuresOf(rows, { target: 'y', algorithm: 'cart' })).includes(name)).toBe(isFeature);
});

test('a row counter that leads a file with no header is left out', async () => {
  const text = Array.from({ length: 40 }, (_, row) => `${row + 1},${row % 7}.5,${row < 20}`).join('\n');
  const table = await parseTable(text, { header: false });
  expect(await featuresOf(table, { target: 'x2', algorithm: 'cart' })).toEqual(['x1']);
});

test('text with a different value in every row is an identifier in a small table too', async () => {
  const staff = Array.from({ length: 20 }, (_, row) => ({
    name: `n${row}`,
    years: row % 6,
    pay: 100.5 * row,
  }));
  const options = { target: 'pay', algorithm: 'cart' };
  expect(await featuresOf(staff, options)).toEqual(['years']);
  expect(await featuresOf(staff.slice(0, 4), options)).toEqual(['name', 'years']);
  expect(await featuresOf(staff, { ...options, ignore: ['years'] })).toEqual(['name']);
});
