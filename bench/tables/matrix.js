const isText = (column) => Array.isArray(column);

function sortedValues(train, test) {
  const values = new Set(train);
  for (const value of test) values.add(value);
  values.delete(null);
  return [...values].sort((a, b) => (a < b ? -1 : 1));
}

function toCodes(column, values) {
  const codes = new Map(values.map((value, code) => [value, code]));
  return Float32Array.from(column, (value) => codes.get(value) ?? Number.NaN);
}

function fillGaps(train, test) {
  if (!train.includes(Number.NaN) && !test.includes(Number.NaN)) return [train, test];
  const known = train.filter((value) => !Number.isNaN(value)).sort();
  const median = known[known.length >> 1] ?? 0;
  return [train, test].map((column) => column.map((value) => (Number.isNaN(value) ? median : value)));
}

/**
 * The table that every library gets: Float32Array columns, with categories and classes as sorted integer
 * codes, and gaps filled by the training median unless `keepGaps`. `values` maps each coded column to what
 * its codes stand for.
 */
export function toMatrix(table, { keepGaps = false } = {}) {
  const matrix = { ...table, train: {}, test: {}, values: new Map() };
  for (const name of Object.keys(table.train)) {
    const parts = [table.train[name], table.test[name]];
    const isCoded = isText(parts[0]) || (name === table.target && table.task === 'classification');
    if (isCoded) matrix.values.set(name, sortedValues(...parts));
    const numbers = parts.map((part) =>
      isCoded ? toCodes(part, matrix.values.get(name)) : new Float32Array(part),
    );
    [matrix.train[name], matrix.test[name]] = keepGaps ? numbers : fillGaps(...numbers);
  }
  return matrix;
}

/** The table with its categories and gaps as they are, and the matrix's classes, so that scores compare. */
export function withTargetOf(matrix, table) {
  const part = (name) => ({ ...table[name], [table.target]: matrix[name][table.target] });
  return { ...table, train: part('train'), test: part('test') };
}

export const hasCategories = (table) => table.features.some((name) => isText(table.train[name]));

/** The options that name a table's target and weights. */
export function roles({ target, task, weightColumn }) {
  return weightColumn ? { target, task, weightColumn } : { target, task };
}

/** The forest that every library grows in a comparison of speed. */
export function plainForest({ task, features }, trees = 100) {
  const perSplit = task === 'regression' ? features.length / 3 : Math.sqrt(features.length);
  return { trees, featuresPerSplit: Math.max(1, Math.floor(perSplit)), minRowsPerLeaf: 1, outOfBag: false };
}
