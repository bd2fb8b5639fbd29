import { seededRandom } from './random.js';

const SIGNAL_COLUMNS = 8;

function filled(Column, rows, valueAt) {
  const column = new Column(rows);
  for (let row = 0; row < rows; row++) column[row] = valueAt(row);
  return column;
}

/** Slopes, a product and a kink, so that neither one feature nor a shallow tree is enough. */
function signal([a, b, c, d, e, f, g, h], row) {
  const slopes = a[row] - 0.7 * b[row] + 0.5 * c[row] + 0.3 * d[row];
  return slopes + e[row] * f[row] + Math.abs(g[row] + h[row]) - 1.1;
}

/**
 * A noisy table whose target `y` follows the first eight features. `classes: 0` makes it a regression.
 * `gaps` and `zeros` are shares of the cells; `categories` adds three text columns with that many values.
 */
export function generate({ rows, features, classes = 2, categories = 0, gaps = 0, zeros = 0, weighted }) {
  const random = seededRandom(features + classes);
  const cell = zeros ? () => (random.fraction() < zeros ? 0 : 2 * random.bell()) : random.bell;
  const numbers = Array.from({ length: features }, () => filled(Float32Array, rows, cell));
  const causes = numbers.slice(0, SIGNAL_COLUMNS);
  const noise = classes > 2 ? 0.05 : 1;
  const level = filled(Float32Array, rows, (row) => signal(causes, row) + noise * random.bell());
  const columns = Object.fromEntries(numbers.map((column, index) => [`x${index}`, column]));

  for (const name of categories ? ['shop', 'product', 'town'] : []) {
    const effects = Array.from({ length: categories }, random.bell);
    const ids = filled(Int32Array, rows, () => Math.floor(random.fraction() ** 2 * categories));
    for (let row = 0; row < rows; row++) level[row] += effects[ids[row]];
    columns[name] = Array.from(ids, (id) => `${name}-${id}`);
  }
  for (const column of gaps ? numbers : []) {
    for (let row = 0; row < rows; row++) if (random.fraction() < gaps) column[row] = Number.NaN;
  }
  const classOf = (value) => Math.min(classes - 1, Math.max(0, Math.floor((value / 8 + 0.5) * classes)));
  columns.y = classes ? level.map(classOf) : level;
  if (weighted) columns.weight = filled(Float32Array, rows, () => 0.1 + 2 * random.fraction());
  const task = classes ? 'classification' : 'regression';
  return { task, target: 'y', weightColumn: weighted ? 'weight' : undefined, columns };
}
