import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvCell, csvLine } from '../../src/describe/csv-cells.js';

test.each(['=1+1', '+A1', '-2+3', '@SUM(A1)', ' =1', '-1+cmd|x'])('%j stays text', (text) => {
  expect(csvCell(text)).toBe(`'${text}`);
});

test.each(['+', '-', '-1', '+1.5e3', '-$5', '<=50K', 'A+'])('%j is not escaped', (text) => {
  expect(csvCell(text)).toBe(text);
});

test('gaps are empty, and numbers are written in full', () => {
  expect(csvLine([null, NaN, -0.1 - 0.2, true, '-1,5'])).toBe(',,-0.30000000000000004,true,"-1,5"\n');
});

test('a line splits back into its cells', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a ,;"\n\'') });
  const property = fc.property(fc.array(cell, { minLength: 1 }), (cells) => {
    const fields = csvLine(cells).matchAll(/(?:"((?:[^"]|"")*)"|([^",\n]*))[,\n]/gy);
    expect([...fields].map(([, quoted, bare]) => bare ?? quoted.replaceAll('""', '"'))).toEqual(cells);
  });
  fc.assert(property, { seed: 1 });
});
