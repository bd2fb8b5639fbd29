import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';

export const FASHION_FOLDER = '/usr/share/datasets/fashion-mnist';
const GAPS = new Set(['', 'NA', '?']);

function typedColumn(cells, isCodes) {
  const values = cells.map((cell) => (GAPS.has(cell.trim()) ? null : cell.trim()));
  if (isCodes || values.some((value) => Number.isNaN(Number(value)))) return values;
  return Float64Array.from(values, (value) => value ?? Number.NaN);
}

/** Reads an entry of benchmark.json without copse's reader, so that no library's input depends on it. */
export function readListed({ path, header = true, delimiter, target, ignore = [], categorical = [], task }) {
  const bytes = path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path);
  const { data: all } = Papa.parse(bytes.toString(), { delimiter, skipEmptyLines: true });
  const names = header ? all.shift() : all[0].map((_, index) => `x${index}`);
  const targetName = typeof target === 'number' ? names.at(target) : target;
  const targetIndex = names.indexOf(targetName);
  const rows = all.filter((row) => !GAPS.has(row[targetIndex].trim()));
  const cellsOf = (index) => rows.map((row) => row[index]);
  const columns = names
    .map((name, index) => [name, typedColumn(cellsOf(index), categorical.includes(name))])
    .filter(([name]) => !ignore.includes(name));
  return { task, target: targetName, columns: Object.fromEntries(columns) };
}

function readIdx(kind, headerBytes) {
  const part = (name) => gunzipSync(readFileSync(join(FASHION_FOLDER, `${name}-${kind}-ubyte.gz`)));
  return Buffer.concat([part('train').subarray(headerBytes), part('t10k').subarray(headerBytes)]);
}

/** Fashion-MNIST, with its own last 10,000 rows as the test set. */
export function readFashion(maxRows) {
  const pixels = readIdx('images-idx3', 16);
  const labels = readIdx('labels-idx1', 8).subarray(0, maxRows);
  const width = 28 * 28;
  const columns = { y: Float32Array.from(labels) };
  for (let pixel = 0; pixel < width; pixel++) {
    columns[`x${pixel}`] = columns.y.map((_, row) => pixels[row * width + pixel]);
  }
  return { task: 'classification', target: 'y', columns, isTest: (row) => row >= (labels.length * 6) / 7 };
}
