import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { retrace } from '../../src/describe/gains/tree-steps.js';
import { entropy, rankFeatures, trainSync, treeSteps } from '../../src/index.js';
import { readTable } from '../../src/node.js';
import { dataPath, noData } from '../support/data.js';
import { refusal } from '../support/learners.js';
import { mixedRecords } from '../support/mixed-records.js';
import { interviewsPath } from '../support/paths.js';

const interviews = await readTable(interviewsPath);
const brief = (gains) => gains.map(({ feature, gain }) => `${feature} ${gain.toFixed(4)}`).join(', ');

test('entropy is in bits, over the labels that are present', () => {
  expect([[], ['a', 'a'], [1, '1', null, NaN], Int32Array.of(0, 1, 2, 3)].map(entropy)).toEqual([0, 0, 1, 2]);
  expect(entropy(interviews.toRecords().map((row) => row.did_well))).toBeCloseTo(0.9403, 4);
});

test('the interview table has its textbook gains', () => {
  const gains = rankFeatures(interviews, { target: 'did_well' });
  expect(brief(gains)).toBe('level 0.2467, tweets 0.1518, lang 0.0802, phd 0.0481');
  expect(gains[0].gainRatio).toBeCloseTo(0.1564, 4);
});

test('a constant feature has no gain, and no gain ratio', () => {
  expect(rankFeatures({ n: [1, 1], c: ['a', 'a'], y: [0, 1] }, { target: 'y' })).toEqual(
    ['n', 'c'].map((feature) => ({ feature, gain: 0, splitInfo: 0, gainRatio: 0 })),
  );
});

test.skipIf(noData).each([
  [
    'watermelon-2.0.csv',
    '好瓜',
    '纹理 0.3806, 脐部 0.2892, 根蒂 0.1427, 敲声 0.1408, 色泽 0.1081, 触感 0.0060',
  ],
  ['watermelon-2.0alpha.csv', '好瓜', '纹理 0.4236, 脐部 0.2888, 色泽 0.2520'],
  ['watermelon-3.0.csv', '好瓜', '含糖率 0.3493, 脐部 0.2892, 密度 0.2624'],
  ['lihang-loan-bom.csv', '类别', '有自己的房子 0.4200, 信贷情况 0.3630, 有工作 0.3237, 年龄 0.0830'],
])('%s has its textbook gains', async (file, target, expected) => {
  const gains = rankFeatures(await readTable(dataPath(file)), { target });
  expect(brief(gains)).toContain(expected);
  const thresholds = gains.flatMap(({ threshold }) => threshold?.toFixed(4) ?? []);
  expect(thresholds).toEqual(file.includes('3.0') ? ['0.1260', '0.3815'] : []);
});

describe('treeSteps', () => {
  const id3 = trainSync(interviews, { target: 'did_well', algorithm: 'id3' });

  test('each table is that of the rows that reach the node', () => {
    const steps = treeSteps(id3, interviews);
    expect(steps.map(({ chosen, label }) => chosen ?? label).join(' ')).toBe(
      'level phd true false true tweets false true',
    );
    const seniors = interviews.toRecords().filter(({ level }) => level === 'Senior');
    expect(steps[5].gains).toEqual(rankFeatures(seniors, { target: 'did_well', ignore: ['level'] }));
  });

  test.skipIf(noData)("CART has the Gini indices of Li Hang's example 5.4", async () => {
    const loans = await readTable(dataPath('lihang-loan-bom.csv'));
    const [root] = treeSteps(trainSync(loans, { target: '类别', algorithm: 'cart' }), loans);
    expect(root.impurity).toBeCloseTo(0.48, 12);
    expect(root.gains.map(({ feature, impurity }) => `${feature} ${impurity.toFixed(2)}`).join(', ')).toBe(
      '有自己的房子 0.27, 有工作 0.32, 信贷情况 0.32, 年龄 0.44',
    );
  });

  test('a regression tree has the variance that each feature leaves', () => {
    const data = { x: [1, 2, 3, 4], c: [...'pqpq'], y: [1.5, 2.5, 7.5, 10.5] };
    const [root] = treeSteps(trainSync(data, { target: 'y', algorithm: 'cart' }), data);
    const near = (value) => expect.closeTo(value, 12);
    expect(root).toMatchObject({
      label: 5.5,
      impurity: near(13.5),
      gains: [
        { feature: 'x', test: '<= 2.5', threshold: 2.5, impurity: near(1.25), gain: near(12.25) },
        { feature: 'c', test: expect.stringMatching(/^= [pq]$/), impurity: near(12.5), gain: near(1) },
      ],
    });
  });

  const cell = (values) => fc.option(values, { freq: 8 });
  const row = fc.record({
    a: cell(fc.constantFrom('p', 'q', 'r')),
    b: cell(fc.integer({ min: 0, max: 9 })),
    c: fc.integer({ min: 0, max: 30 }),
    w: fc.constantFrom(0, 0.5, 1, 1, 2),
    y: cell(fc.constantFrom('x', 'y', 'z')),
  });
  const tables = fc.array(row, { minLength: 30, maxLength: 80, size: 'max' });

  test.each([
    [{ algorithm: 'id3' }, 'gain'],
    [{ algorithm: 'id3', criterion: 'gain-ratio', weightColumn: 'w' }, 'gainRatio'],
    [{ algorithm: 'id3', numericSplits: 'threshold' }, 'gain'],
    [
      { algorithm: 'id3', numericSplits: 'threshold', spreadMissing: true, criterion: 'gain-ratio' },
      'gainRatio',
    ],
    [{ algorithm: 'cart' }, 'gain'],
    [{ algorithm: 'cart', criterion: 'entropy', weightColumn: 'w', equalWidthBins: 4 }, 'gain'],
    [{ algorithm: 'cart', target: 'c', task: 'regression', minRowsPerLeaf: 3 }, 'gain'],
    [{ trees: 3, featuresPerSplit: 'all', target: 'c', task: 'regression' }, 'gain'],
    [{ algorithm: 'c45', prune: false, classWeights: 'balanced' }, 'gainRatio'],
    [{ base: 'c45', trees: 2, featuresPerTree: 2, equalWidthBins: 3 }, 'gainRatio'],
    [{ algorithm: 'c45', weightColumn: 'w' }, null],
  ])('under %j the tables lead to the splits that were made', (options, merit) => {
    const property = fc.property(tables, (rows) => {
      const model = trainSync(rows, { target: 'y', ...options });
      const steps = treeSteps(model, rows, { tree: model.treeCount - 1 });
      if (model.treeCount === 1) expect(steps).toHaveLength(model.nodeCount);
      for (const { chosen, gains, averageGain = 0 } of merit ? steps.filter((step) => step.chosen) : []) {
        const best = Math.max(
          ...gains.filter(({ gain }) => gain >= averageGain - 1e-3).map((one) => one[merit]),
        );
        expect(gains.find(({ feature }) => feature === chosen)[merit]).toBeCloseTo(best, 5);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('a forest that keeps copied rows together is retraced with them', () => {
    const once = mixedRecords(200);
    const rows = [...once, ...once, ...once];
    const model = trainSync(rows, { target: 'kind', ignore: ['amount'], trees: 2 });
    const steps = treeSteps(model, rows, { tree: 1 });
    expect([model.header.keepsCopiesTogether, steps.length]).toEqual([true, model.forest.trees[1].nodeCount]);
    expect(retrace(model, rows, 1, [steps[2].node])).toEqual([steps[2]]);
  });

  test('other rows, other labels and other trees are refused', () => {
    const rows = interviews.toRecords();
    expect(() => treeSteps(id3, rows.slice(1))).toThrow(refusal('BAD_DATA'));
    const relabelled = rows.map((record) => ({ ...record, did_well: rows[0].did_well }));
    expect(() => treeSteps(id3, relabelled)).toThrow(refusal('BAD_DATA'));
    expect(() => treeSteps(id3, rows, { tree: 1 })).toThrow(refusal('BAD_OPTION'));
    const amounts = trainSync({ x: [1, 2], y: [0.5, 2] }, { target: 'y', algorithm: 'cart' });
    expect(() => treeSteps(amounts, { x: [1, 2], y: [2, 0.5] })).toThrow(refusal('BAD_DATA'));
    const random = trainSync(rows, { target: 'did_well', algorithm: 'extra-trees' });
    expect(() => treeSteps(random, rows)).toThrow(refusal('UNSUPPORTED'));
  });
});
