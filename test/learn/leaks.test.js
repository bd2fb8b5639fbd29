import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { worded } from '../../src/core/message.js';
import { Random } from '../../src/core/random.js';
import { crossValidate, trainSync } from '../../src/index.js';
import { frameProblem } from '../../src/learn/problem/problem.js';
import { readTable } from '../../src/node.js';
import { dataPath, noData } from '../support/data.js';

const doubts = (data, options) =>
  frameProblem(data, { target: 'y', ...options })
    .notices.map((notice) => worded(notice))
    .filter((notice) => /leak|groupBy|copies/.test(notice));

function table(rowCount, recordOf) {
  const random = new Random(rowCount);
  const draw = () => random.fraction();
  return Array.from({ length: rowCount }, (_, row) => ({
    a: draw(),
    b: draw(),
    ...recordOf(draw(), draw, row),
  }));
}

describe.each([60, 1000, 20_000])('in %i rows', (rowCount) => {
  test.each([
    ['a threshold', (u) => ({ x: u, y: u > 0.7 })],
    ['the classes renamed', (u) => ({ x: 'cab'[Math.floor(3 * u)], y: 'pqr'[Math.floor(3 * u)] })],
    ['a value that only one class has', (u, draw) => ({ x: u > 0.7 ? draw() : null, y: u > 0.7 })],
    ['an amount in other units', (u, draw) => ({ x: 3 * u + 0.01 * draw(), y: u })],
    ['the logarithm of a heavy tail', (u) => ({ x: -Math.log(u), y: 1 / u })],
  ])('%s is a leak', (_, recordOf) => {
    expect(doubts(table(rowCount, recordOf))).toEqual([
      expect.stringMatching(/^"x" alone .*ignore: \["x"\]/),
    ]);
  });

  test.each([
    ['a strong feature', (u, draw) => ({ x: u, y: u + 0.4 * draw() > 0.7 })],
    ['a strong feature of an amount', (u, draw) => ({ x: u, y: u + 0.5 * draw() })],
    ['noise beside a rare class', (u, draw) => ({ x: draw(), y: u > 0.98 })],
    ['the date of a smooth series', (_, __, row) => ({ x: new Date(864e5 * row), y: Math.sqrt(row) })],
    ['a constant in a sorted table', (_, __, row) => ({ x: 1, y: row < rowCount / 2 })],
    ['a whole number that measures', (u, draw) => ({ x: Math.round(90 * u), y: u + 0.5 * draw() })],
  ])('%s is none', (_, recordOf) => {
    expect(doubts(table(rowCount, recordOf))).toEqual([]);
  });
});

test('a leak is found beside a class of 1%, and in cross-validation', async () => {
  const rows = table(5000, (u) => ({ x: u, y: u > 0.99 }));
  const { notices } = await crossValidate(
    rows,
    { target: 'y', algorithm: 'cart', maxDepth: 1 },
    { folds: 2 },
  );
  expect(notices.join()).toMatch(/"x" alone/);
});

describe('visits of 150 patients', () => {
  const isIll = table(150, (u) => ({ ill: u > 0.5 })).map(({ ill }) => ill);
  const visits = (name, codeOf = (patient) => 1000 + patient) =>
    table(1200, (u, _, row) => ({ [name]: codeOf(row % 150), y: isIll[row % 150] === u > 0.05 }));

  test.each(['patient', 'PatientID', 'chart'])('a number named %s points to groupBy', (name) => {
    expect(doubts(visits(name))).toEqual([expect.stringContaining(`groupBy: "${name}"`)]);
  });

  test('and so does text', () => {
    expect(doubts(visits('patient_id', (patient) => `P${patient}`)).join()).toMatch(/groupBy/);
  });

  test('the cure leaves no notice of it', async () => {
    const learner = { target: 'y', algorithm: 'cart' };
    const { notices } = await crossValidate(visits('patient'), learner, { groupBy: 'patient', folds: 2 });
    expect(notices).toEqual(['Left out "patient": it names the groups.']);
  });
});

describe.skipIf(noData)('public tables', () => {
  test("tomorrow's rainfall gives tomorrow's rain away", { timeout: 60_000 }, async () => {
    const weather = await readTable(dataPath('weatherAUS.csv'));
    const { notices } = trainSync(weather, { target: 'RainTomorrow', trees: 1, maxDepth: 1 });
    expect(notices.filter((notice) => /leak/.test(notice))).toEqual([
      expect.stringMatching(/^"RISK_MM" alone/),
    ]);
  });

  test('the clean ones get no notice', { timeout: 120_000 }, async () => {
    const others = {
      'interviews.csv': 'did_well',
      'watermelon-3.0.csv': '好瓜',
      'lihang-loan-bom.csv': '类别',
      'penguins.csv': 'species',
      'titanic.csv': 'Survived',
      'telco-churn.csv': 'Churn',
      'ames-kaggle-train.csv': 'SalePrice',
      'mushrooms.csv': 'type',
      'melbourne-temperatures.csv': 'Temp',
    };
    const sets = [
      ...JSON.parse(readFileSync(dataPath('benchmark.json'), 'utf8')),
      ...Object.entries(others).map(([file, target]) => ({ file, target })),
      ...readdirSync(dataPath('arff')).map((name) => ({ file: `arff/${name}`, target: -1 })),
    ];
    for (const { file, header, target, task, ignore, categorical = [] } of sets) {
      const types = Object.fromEntries(categorical.map((name) => [name, 'categorical']));
      const data = await readTable(dataPath(file), { header, types });
      const name = typeof target === 'number' ? data.columns.at(target).name : target;
      expect(doubts(data, { target: name, task, ignore }), file).toEqual([]);
    }
  });
});
