import { seededRandom } from '../../bench/tables/random.js';

export const WEKA_EXAMPLES = '/usr/share/doc/weka/examples';

export const C45_SETTINGS = [
  {},
  { prune: false },
  { pruneConfidence: 0.05 },
  { pruneConfidence: 0.5, minRowsPerLeaf: 1 },
  { pruneConfidence: 0.1, minRowsPerLeaf: 5 },
  { prune: false, minRowsPerLeaf: 1 },
  { prune: false, minRowsPerLeaf: 8 },
];

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Declared in reverse, so that sorted order cannot pass for declared order. */
const valueNames = (prefix, count) => times(count, (index) => `${prefix}${count - index}`);

function nominalFeature(random, count) {
  const values = valueNames('v', count);
  const effects = times(count, random.bell);
  return {
    values,
    draw() {
      // Skewed, so that some declared values have few rows or none.
      const index = Math.floor(random.fraction() ** 1.5 * count);
      return { cell: values[index], effect: effects[index] };
    },
  };
}

/** Eighths are exact in binary, so no value is near a midpoint but off it, where Weka 3.6 and 3.8 differ. */
function numericFeature(random) {
  const spread = random.pick([1, 4, 30, 1000]);
  const bend = random.pick([(x) => x, (x) => Math.abs(x) - 0.8, Math.sign, () => 0]);
  return {
    draw() {
      const x = random.bell();
      return { cell: Math.round(x * spread) / 8, effect: bend(x) };
    },
  };
}

function drawRow(random, features, classes, noise) {
  const draws = features.map((feature) => feature.draw());
  const effects = draws.map(({ effect }) => effect);
  const level = effects.reduce((a, b) => a + b, effects[0] * effects.at(-1)) + noise * random.bell();
  const label = classes[Math.abs(Math.floor(level / 1.5)) % classes.length];
  return { cells: draws.map(({ cell }) => cell), label };
}

function toArff(columns, rows) {
  const attributes = columns.map(
    ({ name, values }) => `@attribute ${name} ${values ? `{${values}}` : 'numeric'}`,
  );
  return ['@relation random', ...attributes, '@data', ...rows.map(String), ''].join('\n');
}

const named = (features) => features.map(({ values }, index) => ({ name: `f${index}`, values }));

/**
 * ARFF text for training and for probing, which adds unseen rows with gaps. The seed picks the size, the kinds
 * of feature, the share of gaps and of rows with no class, and whether a `weight` column follows the class.
 */
export function c45Table(seed) {
  const random = seededRandom(seed);
  const nominalShare = random.pick([0, 0.5, 0.5, 1]);
  const features = times(2 + random.below(5), () =>
    random.fraction() < nominalShare
      ? nominalFeature(random, random.pick([2, 2, 3, 4, 6, 14]))
      : numericFeature(random),
  );
  const classes = valueNames('c', random.pick([2, 2, 3, 5]));
  const noise = random.pick([0, 0.3, 1]);
  const drawWeight = random.pick([
    null,
    null,
    () => 1 + random.below(4),
    () => (10 + random.below(300)) / 100,
  ]);
  const drawRows = (count, gaps, classless) =>
    times(count, () => {
      const { cells, label } = drawRow(random, features, classes, noise);
      const hide = (share) => (cell) => (random.fraction() < share ? '?' : cell);
      return [...cells.map(hide(gaps)), hide(classless)(label), ...(drawWeight ? [drawWeight()] : [])];
    });
  const rows = drawRows(
    random.pick([20, 40, 100, 250, 700]),
    random.pick([0, 0.05, 0.3]),
    random.pick([0, 0, 0.1]),
  );
  const columns = [
    ...named(features),
    { name: 'class', values: classes },
    ...(drawWeight ? [{ name: 'weight' }] : []),
  ];
  return {
    train: toArff(columns, rows),
    probe: toArff(columns, [...rows, ...drawRows(50, 0.25, 0)]),
    options: { ...C45_SETTINGS[seed % C45_SETTINGS.length], ...(drawWeight && { weightColumn: 'weight' }) },
  };
}

/** A nominal table without gaps, which is all that Weka's Id3 takes, as records and as ARFF. */
export function id3Table(seed) {
  const random = seededRandom(seed);
  const features = times(3 + random.below(2), () => nominalFeature(random, 2 + random.below(3)));
  const classes = valueNames('c', 2 + random.below(3));
  const noise = random.pick([0, 0.1, 0.5]);
  const rows = times(random.pick([60, 200, 400]), () => {
    const { cells, label } = drawRow(random, features, classes, noise);
    return [...cells, label];
  });
  const columns = [...named(features), { name: 'class', values: classes }];
  const records = rows.map((row) => Object.fromEntries(columns.map(({ name }, index) => [name, row[index]])));
  return { records, features: columns.slice(0, -1).map(({ name }) => name), arff: toArff(columns, rows) };
}
