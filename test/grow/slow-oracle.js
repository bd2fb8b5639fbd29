/** Split finding by its definition: try every split, and compute each side's impurity from nothing. */
import { totalWeight } from './random-tables.js';

function groupsBy(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) groups.set(keyOf(row), [...(groups.get(keyOf(row)) ?? []), row]);
  return [...groups.values()];
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const shares = (groups) => groups.map((group) => totalWeight(group) / totalWeight(groups.flat()));
const entropyOf = (groups) => -sum(shares(groups).map((share) => share * Math.log2(share)));

const IMPURITY = {
  gini: (rows) => 1 - sum(shares(groupsBy(rows, ({ y }) => y)).map((share) => share ** 2)),
  entropy: (rows) => entropyOf(groupsBy(rows, ({ y }) => y)),
  variance(rows) {
    const mean = sum(rows.map(({ y, weight }) => y * weight)) / totalWeight(rows);
    return sum(rows.map(({ y, weight }) => (y - mean) ** 2 * weight)) / totalWeight(rows);
  },
};

export function gainOf(parts, criterion) {
  const remaining = shares(parts).map((share, at) => share * IMPURITY[criterion](parts[at]));
  return IMPURITY[criterion](parts.flat()) - sum(remaining);
}

export const gainRatioOf = (parts) => gainOf(parts, 'entropy') / entropyOf(parts);

/** One part for each value of the feature, gaps being a value. */
export const partsByValue = (rows, feature) => groupsBy(rows, ({ cells }) => cells[feature]);

/** Every way in which CART may divide the rows in two by one feature. */
export function twoWaySplits(rows, feature, isCategorical) {
  const values = [...new Set(rows.map(({ cells }) => cells[feature]))];
  const tests = isCategorical
    ? Array.from({ length: 2 ** values.length }, (_, set) => (value) => (set >> values.indexOf(value)) & 1)
    : values.flatMap((cut) => [(value) => value <= cut, (value) => !(value > cut)]);
  return tests
    .map((goesLeft) => groupsBy(rows, ({ cells }) => Boolean(goesLeft(cells[feature]))))
    .filter((parts) => parts.length === 2);
}
