import { expect, test } from 'vitest';
import * as copse from '../../src/index.js';

const rows = Array.from({ length: 40 }, (_, i) => ({
  id: i,
  x: i % 7,
  w: 1,
  y: i % 7 > 3 || i === 0 ? 'p' : 'q',
}));
const LEARNER = { target: 'y', trees: 3 };
const model = copse.trainSync(rows, LEARNER);
const train = (options, data = rows) => copse.trainSync(data, { ...LEARNER, ...options });

test.each([
  [() => train({ trees: 0 }), { option: 'trees' }],
  [() => train({ n_estimators: 5 }), { option: 'n_estimators' }],
  [() => train({ algorithm: 'cart' }), { option: 'trees' }],
  [() => train({ target: 'x' }), { option: 'task', column: 'x' }],
  [
    () => train({ weightColumn: 'w' }, rows.with(4, { ...rows[4], w: -1 })),
    { option: 'weightColumn', column: 'w', row: 5 },
  ],
  [() => copse.crossValidate(rows, LEARNER, { folds: 41 }), { option: 'folds' }],
  [() => copse.permutationImportance(model, rows, { metric: 'rmse' }), { option: 'metric' }],
])('%s says where the fault lies', async (call, details) => {
  expect((await (async () => call())().catch((error) => error)).details).toEqual(details);
});

test('notices are strings, and also data', async () => {
  const { notices, messages } = await copse.crossValidate(rows, LEARNER, { folds: 2 });
  expect(notices).toEqual(model.notices);
  expect(notices).toEqual([expect.stringContaining('Left out "id"')]);
  expect(messages).toMatchObject([{ details: { column: 'id' } }]);
});

const functions = { ...copse, predict: model.predict, probabilities: model.probabilities };
const WITH_MODEL = ['toText', 'toRules', 'toDot', 'toSvg', 'toSql', 'toOnnx', 'toJavaScript', 'reportTree'];
const WITH_DATA = [
  'evaluate',
  'shap',
  'partialDependence',
  'permutationImportance',
  'reportData',
  'treeSteps',
];

test.each([
  ...WITH_MODEL.map((name) => [name, model]),
  ...WITH_DATA.map((name) => [name, model, rows]),
  ...['train', 'crossValidate', 'tune', 'splitTable', 'rankFeatures'].map((name) => [name, rows]),
  ['crossValidate', rows, LEARNER],
  ['tune', rows, LEARNER],
  ['explain', model, rows[0]],
  ['loadModel', model.toBytes()],
  ['parseTable', 'a,b\n1,2'],
  ['tableFromMatrix', [[1]], [1]],
  ['predict', rows],
  ['probabilities', rows],
])('%s never answers null or a number for its options with a TypeError', async (name, ...given) => {
  for (const options of [null, 5]) {
    const call = async () => functions[name](...given, options);
    expect(await call().catch((error) => error instanceof copse.CopseError)).not.toBe(false);
  }
});
