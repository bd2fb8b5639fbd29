// Saves a model of each kind, with its predictions, for later releases to open. Run it after
// `npm run build` when the format gets a new version. It writes to that version's folder, and never over a file.
import { mkdirSync, writeFileSync } from 'node:fs';
import { predictQuantiles, trainSync } from '../../dist/index.js';

const SHOPS = ['north', 'south', 'east', 'west', '__proto__'];
const record = (row) => {
  const size = (row * 37) % 101;
  const amount = size / 10 + (row % 5) + ((row * 13) % 7) / 3;
  return {
    size: row % 9 === 0 ? null : size / 7,
    shop: row % 11 === 0 ? null : SHOPS[row % 5],
    town: `town ${row % 3 ? row % 2 : row % 120}`,
    day: new Date(Date.UTC(2020, 0, 1 + ((row * 17) % 300))).toISOString().slice(0, 10),
    weight: 0.5 + (row % 4) / 3,
    big: amount > 8,
    grade: Math.floor(amount / 5),
    amount,
  };
};
const rows = Array.from({ length: 120 }, (_, row) => record(row));
const features = ['size', 'shop', 'town', 'day'];
const fresh = Array.from({ length: 24 }, (_, row) => ({
  ...record(500 + row),
  ...(row % 6 === 0 && { shop: 'new' }),
}));
const grade = { target: 'grade', task: 'classification' };

const LEARNERS = {
  id3: { ...grade, algorithm: 'id3' },
  c45: { ...grade, algorithm: 'c45' },
  cart: { target: 'big', algorithm: 'cart', costComplexity: 0.005 },
  'cart-regression-bins': { target: 'amount', algorithm: 'cart', equalWidthBins: 4, maxDepth: 4 },
  forest: { target: 'big', trees: 3, shrinkage: 3, weightColumn: 'weight' },
  'forest-classes': { ...grade, trees: 3, shrinkage: 1 },
  'forest-quantiles': { target: 'amount', trees: 3, quantiles: true, minRowsPerLeaf: 3 },
  'forest-id3-hard': { ...grade, base: 'id3', trees: 3, voting: 'hard', maxDepth: 2 },
  'forest-c45': { target: 'big', base: 'c45', trees: 3 },
  'extra-trees': { target: 'amount', algorithm: 'extra-trees', trees: 2, maxDepth: 5 },
  'forest-date-parts': { target: 'amount', trees: 3, dateParts: ['month', 'weekday'] },
  'forest-threshold': { target: 'big', trees: 5, threshold: 'f1' },
  'forest-class-weights': { ...grade, trees: 3, classWeights: 'balanced' },
  'forest-monotonic': { target: 'amount', trees: 3, monotonic: { size: 'up' } },
  'id3-thresholds': {
    ...grade,
    algorithm: 'id3',
    numericSplits: 'threshold',
    spreadMissing: true,
    maxDepth: 3,
  },
  'isolation-forest': { algorithm: 'isolation-forest', trees: 3 },
};

for (const [name, learner] of Object.entries(LEARNERS)) {
  const model = trainSync(rows, { ...learner, features });
  const json = model.toJSON();
  const folder = new URL(`../fixtures/models/v${json.version}/`, import.meta.url);
  const save = (file, content) => writeFileSync(new URL(file, folder), content, { flag: 'wx' });
  mkdirSync(folder, { recursive: true });
  save(`${name}.copse`, model.toBytes());
  const expected = {
    records: fresh.map((row) => Object.fromEntries(features.map((feature) => [feature, row[feature]]))),
    predictions: model.predict(fresh),
    probabilities: model.classes && model.probabilities(fresh),
    quantiles: learner.quantiles && predictQuantiles(model, fresh, [0.1, 0.9]),
    json,
  };
  save(`${name}.json`, `${JSON.stringify(expected)}\n`);
}
