import { afterAll, describe, expect, test } from 'vitest';
import { parseTable, toJavaScript, toOnnx, toSql, trainSync } from '../../src/index.js';
import { closeDatabases, DIALECTS, databaseOf, ENGINES, importModule } from './engines.js';
import { awkward, mixedRows, penguins, withSurprises, zigzag } from './tables.js';

afterAll(closeDatabases);

const rows = mixedRows(300, 1);
const fresh = mixedRows(120, 2);
const features = ['x', 'step', 'town', 'size', 'member', 'day'];

function onMixed(target, options, exportOptions) {
  const task = target === 'score' ? 'regression' : 'classification';
  const model = trainSync(rows, { target, task, features, ...options });
  return [model, withSurprises(model, fresh), exportOptions];
}

function on(data, options, records = data) {
  const model = trainSync(data, options);
  return [model, withSurprises(model, records)];
}

function neighbours(value) {
  const bits = new BigInt64Array(Float64Array.of(value).buffer)[0];
  return [...new Float64Array(BigInt64Array.of(bits - 1n, bits, bits + 1n).buffer)];
}

function atThresholds() {
  const values = [
    -Infinity,
    -2.5,
    1e-7,
    0.1,
    0.2,
    ...neighbours(1),
    ...rows.map(({ score }) => score + 9).slice(0, 40),
  ];
  values.push(1700000000, 1700000001, 1.6e308, 1.7e308, Infinity);
  values.sort((a, b) => a - b);
  const model = trainSync(
    { x: values, y: values.map((_, at) => at % 2) },
    { target: 'y', algorithm: 'cart' },
  );
  const midpoints = values.slice(1).map((value, at) => value / 2 + values[at] / 2);
  return [model, [...values, ...midpoints.filter(Number.isFinite).flatMap(neighbours)].map((x) => ({ x }))];
}

const manyClasses = Array.from({ length: 450 }, (_, at) => ({
  x: at >> 1,
  y: `class ${Math.floor(at / 3)}`,
}));
const constant = [1, 2, 3, 4].map((x) => ({ x, y: 'only' }));
const few = { trees: 4 };

const CASES = {
  'a default forest with categories and gaps': on(penguins, { target: 'Species' }, penguins.slice(100, 300)),
  'a two-class forest': onMixed('high', few),
  'a forest with a threshold': onMixed(
    'high',
    { ...few, shrinkage: 0, positive: false },
    { threshold: 0.25 },
  ),
  'a forest that chose its threshold': onMixed('high', { trees: 9, threshold: { recall: 0.95 } }),
  'a stored threshold that the export overrides': onMixed(
    'high',
    { ...few, threshold: 0.9 },
    { threshold: 0.1 },
  ),
  'a tree with a stored threshold': onMixed('high', { algorithm: 'cart', maxDepth: 2, threshold: 0.05 }),
  'class weights on two classes': onMixed('high', { ...few, classWeights: { true: 3 } }),
  'class weights on many classes': onMixed('grade', { ...few, classWeights: 'balanced', maxDepth: 3 }),
  'a regression forest': onMixed('score', few),
  'a shrunk forest of many classes': onMixed('grade', { ...few, shrinkage: 3 }),
  'hard votes on two classes': onMixed('high', { ...few, voting: 'hard', maxDepth: 4 }),
  'hard votes on many classes': onMixed('grade', { ...few, voting: 'hard', maxDepth: 4 }),
  'extra trees': onMixed('high', { ...few, algorithm: 'extra-trees' }),
  'more trees than one sum holds': onMixed('high', { trees: 1100, maxDepth: 1, outOfBag: false }),
  'a CART classifier': onMixed('grade', { algorithm: 'cart' }),
  'a tree with a threshold': onMixed(
    'high',
    { algorithm: 'cart', maxDepth: 3, positive: true },
    { threshold: 0.2 },
  ),
  'a CART regressor': onMixed('score', { algorithm: 'cart' }),
  'CART on bins': onMixed('high', { ...few, equalWidthBins: 7 }),
  'an ID3 tree': onMixed('grade', { algorithm: 'id3' }),
  'an ID3 tree with thresholds': onMixed('grade', { algorithm: 'id3', numericSplits: 'threshold' }),
  "an ID3 tree with C4.5's missing values, pruned": onMixed('high', {
    algorithm: 'id3',
    spreadMissing: true,
    prune: 'post',
    validation: { fraction: 0.3 },
  }),
  'an ID3 forest': onMixed('high', { ...few, base: 'id3' }),
  'a C4.5 tree': on(penguins, { target: 'Species', algorithm: 'c45' }),
  'an unpruned C4.5 tree': onMixed('grade', { algorithm: 'c45', prune: false }),
  'a C4.5 forest on bins': onMixed('high', { trees: 2, base: 'c45', equalWidthBins: 3, maxDepth: 3 }),
  'values at and beside thresholds': atThresholds(),
  '150 classes': on(manyClasses, { target: 'y', trees: 3 }),
  'one class': on(constant, { target: 'y', trees: 2 }),
  'numbers as categories and classes': on(
    rows.map(({ step }) => ({ step: step / 2, y: (step % 3) - 0.5 })),
    { target: 'y', algorithm: 'id3', types: { step: 'categorical' } },
  ),
  'awkward text': on(awkward, { target: 'toString', algorithm: 'id3' }),
  'a tree 900 levels deep': on(zigzag(900), { target: 'y', algorithm: 'cart' }),
};

describe.each(Object.keys(ENGINES))('%s', (engine) => {
  test.each(Object.keys(CASES))('predicts as the model does: %s', async (name) => {
    const [model, records, options] = CASES[name];
    const results = await ENGINES[engine](model, records, options);
    expect(results.map(({ prediction }) => prediction)).toEqual(model.predict(records, options));
    if (!model.classes) return;
    const wanted = model.probabilities(records).flat();
    const errors = results
      .flatMap(({ probabilities }) => probabilities)
      .map((p, at) => Math.abs(p - wanted[at]));
    expect(errors).toHaveLength(wanted.length);
    // Only the fractions of a row are multiplied in another order.
    const tolerance = name.includes('C4.5') && engine !== 'javascript' ? 1e-14 : 0;
    expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThanOrEqual(tolerance);
  });

  test.each([1, 12])('scores as an isolation forest of %i does', async (trees) => {
    const odd = [...rows, { ...rows[0], step: 1e6 }, { ...rows[1], step: -1e6 }, { ...rows[2], step: null }];
    const [model, records] = on(
      odd,
      { algorithm: 'isolation-forest', features, trees, sampleRows: 64 },
      odd.slice(-80),
    );
    const results = await ENGINES[engine](model, records);
    // Engines round a power in their own ways.
    const wanted = model.predict(records).map((score) => expect.closeTo(score, 14));
    expect(results.map(({ prediction }) => prediction)).toEqual(wanted);
  });
});

describe('a forest too large for CASE expressions', () => {
  const many = mixedRows(6000, 3);
  const forests = [
    { target: 'score', trees: 15 },
    { target: 'grade', task: 'classification', trees: 30, equalWidthBins: 7, shrinkage: 3 },
  ].map((options) => trainSync(many, { features, outOfBag: false, ...options }));

  test.each(DIALECTS.filter((dialect) => dialect !== 'sqlite'))(
    'is walked as data in %s',
    async (dialect) => {
      for (const model of forests) {
        const last = withSurprises(model, fresh.slice(0, 24));
        expect(model.nodeCount).toBeGreaterThan(100_000);
        const results = await ENGINES[dialect](model, last);
        const wanted = model.classes ? model.probabilities(last) : model.predict(last);
        expect(results.map((result) => (model.classes ? result.probabilities : result.prediction))).toEqual(
          wanted,
        );
      }
    },
  );
});

test.each([...DIALECTS, 'javascript'])('%s matches categories and gaps as a file would', async (engine) => {
  const text = 'size,n,y\nSmall,1,a\nLarge,1,b\nm,1,c\n,1,d\nSmall,-999,e\nSmall,2,a\n';
  for (const missing of [undefined, ['-999', 'none']]) {
    const model = trainSync(await parseTable(text, { missing }), { target: 'y', algorithm: 'id3' });
    const sizes = [
      'Small',
      ' SMALL ',
      'large',
      'm',
      'M',
      '',
      ' ',
      'NA',
      '#N/A',
      'N/A',
      '?',
      '\\N',
      'none',
      null,
    ];
    const records = sizes.flatMap((size) => [1, -999].map((n) => ({ size, n })));
    const results = await ENGINES[engine](model, records);
    expect(results.map(({ probabilities }) => probabilities)).toEqual(model.probabilities(records));
  }
});

test.each([...DIALECTS, 'javascript'])('%s passes over a final period as the model does', async (engine) => {
  const model = trainSync({ firm: ['Inc.', 'Ltd', 'x'], y: [...'abc'] }, { target: 'y', algorithm: 'id3' });
  const records = ['INC.', 'inc', 'Ltd.', 'ltd..', 'x.'].map((firm) => ({ firm }));
  expect(model.probabilities(records).map((shares) => shares.indexOf(1))).toEqual([0, 0, 1, -1, -1]);
  const results = await ENGINES[engine](model, records);
  expect(results.map(({ probabilities }) => probabilities)).toEqual(model.probabilities(records));
});

describe.each(DIALECTS)('%s', (dialect) => {
  const run = async (model, table, options) => {
    const { query } = await databaseOf(dialect);
    await query('DROP TABLE IF EXISTS data');
    await query(`CREATE TABLE data AS ${table}`);
    return query(toSql(model, { dialect, ...options }));
  };
  const gappy = trainSync(
    { x: [0, 0, 9, 9, null, null], y: [...'aabbcc'] },
    { target: 'y', algorithm: 'cart' },
  );

  test('returns the kept columns', async () => {
    expect(await run(gappy, `SELECT 'r1' AS "my id", 7 AS x`, { keep: ['my id'] })).toEqual([['r1', 'b']]);
  });

  test('takes NaN for a gap', async () => {
    expect(await run(gappy, "SELECT 'NaN' AS x")).toEqual([['c']]);
  });

  test('fails on an absent column, and on text that is not a number', async () => {
    await expect(run(gappy, 'SELECT 1 AS other')).rejects.toThrow(/x/);
    await expect(run(gappy, "SELECT '1,200' AS x")).rejects.toThrow(/1,200/);
  });

  test('reads dates without a zone as UTC', async () => {
    const hours = [0, 2, 4].map((hour) => new Date(Date.UTC(2024, 0, 1, hour)));
    const model = trainSync({ at: hours, y: [...'abc'] }, { target: 'y', algorithm: 'cart' });
    const cells = [
      '2024-01-01',
      '2024-01-01 01:00:00',
      '2024-01-01T01:00:00.001Z',
      '2024-01-01T06:00:00+02:00',
      +hours[1],
    ];
    const table = cells.map((cell) => `SELECT '${cell}' AS "at"`).join(' UNION ALL ');
    expect((await run(model, table)).flat()).toEqual([...'aabcb']);
  });
});

test('DuckDB may hold yes and no as booleans', async () => {
  const model = trainSync({ phd: ['yes', 'no'], y: [...'ab'] }, { target: 'y', algorithm: 'id3' });
  const { query } = await databaseOf('duckdb');
  await query('CREATE TABLE flags AS SELECT * FROM (VALUES (true), (false)) AS flags(phd)');
  expect(await query(toSql(model, { dialect: 'duckdb', table: 'flags' }))).toEqual([['a'], ['b']]);
});

describe('a tree thousands of levels deep', () => {
  const records = zigzag(3000);
  const model = trainSync(records, { target: 'y', algorithm: 'cart' });

  test.each([...DIALECTS, 'javascript'])('runs in %s', async (engine) => {
    const last = records.slice(-20);
    const results = await ENGINES[engine](model, last);
    expect(results.map(({ prediction }) => prediction)).toEqual(last.map(({ y }) => y));
  });

  test('is refused by ONNX', () => {
    expect(() => toOnnx(model)).toThrow(expect.objectContaining({ code: 'LIMIT' }));
  });
});

test('hard votes on fractional rows run in JavaScript, and are refused elsewhere', async () => {
  const [model, records] = onMixed('grade', { ...few, base: 'c45', voting: 'hard' });
  const results = await ENGINES.javascript(model, records);
  expect(results.map(({ probabilities }) => probabilities)).toEqual(model.probabilities(records));
  for (const write of [toSql, toOnnx]) expect(() => write(model)).toThrow(/fractional rows/);
});

test('a JavaScript module reads and refuses the dates and numbers that the model does', async () => {
  const [model] = onMixed('score', few);
  const source = toJavaScript(model);
  expect(source).toMatch(/^[\n -~]*$/);
  const { predict } = await importModule(source);
  const outcome = (run) => {
    try {
      return run();
    } catch ({ message }) {
      return message;
    }
  };
  const days = [
    '2024-02-30',
    '2023-02-29',
    '2024-13-01',
    '2024-07',
    '5 June 2024',
    '2024年6月5日',
    '2024-06-05T10:00+0000',
    '3/4/2024',
    'NA',
  ];
  const cells = [
    ...days.map((day) => ({ day })),
    ...['$1,200', '−3', '45%', '0x10', true].map((x) => ({ x })),
  ];
  for (const record of cells.map((cell) => ({ ...fresh[0], ...cell })))
    expect(outcome(() => predict(record))).toBe(outcome(() => model.predictOne(record)));
  expect(() => predict({ ...fresh[0], day: '2024-02-30' })).toThrow(TypeError);
});

test('a JavaScript module reads a record as the model does, and refuses what it cannot read', async () => {
  const [model] = onMixed('score', few);
  const { predict } = await importModule(toJavaScript(model));
  const record = { ...fresh[0], x: '-1.5', ' STEP ': 3n, member: 'true', day: '2024-03-01T10:00' };
  delete record.step;
  delete record.town;
  expect(predict(record)).toBe(model.predictOne(record));
  expect(() => predict({ ...record, x: 'abc' })).toThrow('Column "x": "abc" is not a number.');
  expect(() => predict({ x: 1 })).toThrow('The record has no "step"');
});
