import { appendFileSync, statSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { scratchPath } from '../scratch.js';

const CELLS_PER_WRITE = 500_000;

const isGap = (value) => value === null || Number.isNaN(value);

function appendRows(path, columns, format) {
  const count = columns[0].length;
  const rowsPerWrite = Math.ceil(CELLS_PER_WRITE / columns.length);
  for (let start = 0; start < count; start += rowsPerWrite) {
    const lines = Array.from({ length: Math.min(rowsPerWrite, count - start) }, (_, offset) =>
      columns.map((column, index) => format(column[start + offset], index)).join(','),
    );
    appendFileSync(path, `${lines.join('\n')}\n`);
  }
}

/** Writes a generated table's training rows, to four decimals, over and over until there are `minBytes`. */
export function writeCsv(table, minBytes = 0) {
  const path = scratchPath('table.csv');
  const cell = (value) => (typeof value === 'number' ? Math.round(value * 1e4) / 1e4 : value);
  writeFileSync(path, `${Papa.unparse([Object.keys(table.train)])}\n`);
  do appendRows(path, Object.values(table.train), (value) => (isGap(value) ? '' : cell(value)));
  while (statSync(path).size < minBytes);
  return path;
}

/** Writes one part of a table for Weka. `values` lists each nominal column's values, which go by number. */
export function writeArff(table, values, part) {
  const path = scratchPath(`${part}.arff`);
  const names = [...table.features, table.target];
  const codes = names.map(
    (name) => values.has(name) && new Map(values.get(name).map((v, code) => [v, code])),
  );
  const attributes = codes.map(
    (code, index) => `@attribute a${index} ${code ? `{${[...code.values()]}}` : 'numeric'}\n`,
  );
  writeFileSync(path, `@relation bench\n${attributes.join('')}@data\n`);
  const cell = (value, index) => (codes[index] ? codes[index].get(value) : value);
  const columns = names.map((name) => table[part][name]);
  appendRows(path, columns, (value, index) => (isGap(value) ? '?' : cell(value, index)));
  return path;
}
