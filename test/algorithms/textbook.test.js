import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../bench/tables/random.js';
import { toText, treeSteps } from '../../src/index.js';
import { readTable } from '../../src/node.js';
import { dataPath, noData } from '../support/data.js';
import { learn, refusal, repeated, times } from '../support/learners.js';
import { interviewsPath } from '../support/paths.js';

const interviews = await readTable(interviewsPath);
const target = 'did_well';
const junior = { level: 'Junior', lang: 'Java', tweets: 'yes', phd: 'no' };
const intern = { ...junior, level: 'Intern' };

const splitsOf = (model, tree = 0) => model.toJSON().trees[tree].filter(({ kind }) => kind !== 'leaf');
const testedNames = (model, tree) => splitsOf(model, tree).map(({ feature }) => model.features[feature].name);

describe('ID3 on the interviews', () => {
  const model = learn(interviews, { target, algorithm: 'id3' });

  test('splits on level, then Junior on phd and Senior on tweets', () => {
    expect([model.nodeCount, model.leafCount, testedNames(model)]).toEqual([
      8,
      5,
      ['level', 'phd', 'tweets'],
    ]);
    const everyone = ['Junior', 'Mid', 'Senior'].flatMap((level) =>
      ['yes', 'no'].flatMap((tweets) => ['yes', 'no'].map((phd) => ({ level, lang: 'R', tweets, phd }))),
    );
    const rule = ({ level, tweets, phd }) =>
      ({ Junior: phd === 'no', Mid: true, Senior: tweets === 'yes' })[level];
    expect(model.predict(everyone)).toEqual(everyone.map((person) => String(rule(person))));
  });

  test("gives an unseen level the root's majority, no answer, or an error", () => {
    expect([model.predictOne(intern), model.probability(intern, true)]).toEqual([
      'true',
      expect.closeTo(9 / 14, 12),
    ]);
    expect(model.predictOne(intern, { unseen: 'abstain' })).toBeNull();
    expect(() => model.predictOne(intern, { unseen: 'error' })).toThrow(refusal('UNSEEN_CATEGORY', /Intern/));
  });

  test.each(['soft', 'hard'])('a forest of 100 ID3 trees with %s voting agrees', (voting) => {
    const forest = learn(interviews, { target, base: 'id3', voting });
    const votes = forest.votes(junior);
    expect([forest.predictOne(junior), votes[0].label]).toEqual(['true', 'true']);
    expect(votes.reduce((total, vote) => total + vote.votes, 0)).toBe(100);
  });

  test('trees that abstain are not counted, and hard votes are the probabilities', () => {
    const forest = learn(interviews, { target, base: 'id3', voting: 'hard' });
    const voters = times(100, (tree) => testedNames(forest, tree)).filter((names) => names[0] !== 'level');
    const counted = forest
      .votes(intern, { unseen: 'abstain' })
      .reduce((total, vote) => total + vote.votes, 0);
    expect(counted).toBeGreaterThan(0);
    expect(counted).toBeLessThanOrEqual(voters.length);
    for (const { label, votes } of forest.votes(junior))
      expect(forest.probability(junior, label)).toBeCloseTo(votes / 100, 12);
  });
});

test.each(['id3', 'cart'])('%s learns XOR, where the first split gains nothing', (algorithm) => {
  const data = { a: [...'ppqq'], b: [...'pqpq'], y: ['same', 'other', 'other', 'same'] };
  expect(learn(data, { algorithm }).predict(data)).toEqual(data.y);
});

test('ID3 uses a feature again in a sibling subtree', () => {
  const data = { a: [...'ppqq'], b: [...'pqpq'], y: [...'wxyz'] };
  expect(testedNames(learn(data, { algorithm: 'id3' }))).toEqual(['a', 'b', 'b']);
});

test('gain prefers the feature with many values, and gain ratio does not', () => {
  const data = repeated(2, { many: [...'abcdefgh'], two: [...'pppqqqqq'], y: [...'nnnnyyyy'] });
  const rootOf = (criterion) => testedNames(learn(data, { algorithm: 'id3', criterion }))[0];
  expect([rootOf('gain'), rootOf('gain-ratio')]).toEqual(['many', 'two']);
});

test.each([
  { algorithm: 'id3' },
  { algorithm: 'c45', equalWidthBins: 5 },
  { algorithm: 'cart', equalWidthBins: 5 },
])('%o cuts 0 … 10 at 2, 4, 6 and 8, with a cut in the lower bin and outliers in the end bins', (learner) => {
  const model = learn(repeated(5, { x: times(11, (x) => x), y: [...'aaabbccddee'] }), learner);
  expect(splitsOf(model)[0].cuts).toEqual([2, 4, 6, 8]);
  expect(model.predict({ x: [-50, 2, 2.001, 4, 6, 8, 8.001, 50] }).join('')).toBe('aabbcdee');
});

describe('ID3 with thresholds', () => {
  const thresholds = { algorithm: 'id3', numericSplits: 'threshold' };

  test.skipIf(noData)("gives the tree of Zhou's figure 4.8", async () => {
    const melons = await readTable(dataPath('watermelon-3.0.csv'));
    const model = learn(melons, { ...thresholds, target: '好瓜' });
    expect([testedNames(model), model.leafCount]).toEqual([['纹理', '密度', '触感'], 5]);
    expect(splitsOf(model)[1].threshold).toBeCloseTo(0.3815, 12);
  });

  test('uses a number again, however small its steps or its gain', () => {
    const data = { x: [1e-9, 2e-9, 3e-9, 4e-9, Infinity], y: [...'ababa'] };
    expect(learn(data, thresholds).predict(data)).toEqual(data.y);
    const xor = { a: [0, 0, 1, 1], b: [0, 1, 0, 1], y: [...'abba'] };
    expect(learn(xor, thresholds).predict(xor)).toEqual(xor.y);
  });

  test('gives missing values a branch of their own', () => {
    const data = { x: [1, 2, 3, 4, null, null], y: [...'aabbcc'] };
    const model = learn(data, thresholds);
    expect(toText(model)).toMatch(/x <= 2.5 → a.*\n.*x > 2.5 → b.*\n.*x is missing → c/);
    expect(treeSteps(model, data)[0].gains[0].gain).toBeCloseTo(Math.log2(3), 12);
    const constant = { x: [0, 0, null], y: [...'aab'] };
    expect(learn(constant, thresholds).predict(constant)).toEqual(constant.y);
  });

  test('keeps to the smallest leaf', () => {
    const model = learn({ x: [1, 2, 3, 4, 5], y: [...'abbbb'] }, { ...thresholds, minRowsPerLeaf: 2 });
    expect(splitsOf(model).map(({ threshold }) => threshold)).toEqual([2.5]);
  });

  test.each([
    { ...thresholds, equalWidthBins: 3 },
    { ...thresholds, algorithm: 'cart' },
    { algorithm: 'c45', spreadMissing: true },
  ])('%j is refused', (options) => {
    expect(() => learn({ x: [1, 2], y: ['a', 'b'] }, options)).toThrow(refusal('BAD_OPTION'));
  });
});

test.skipIf(noData)("ID3 spreads missing values as Zhou's section 4.4.2 does", async () => {
  const melons = await readTable(dataPath('watermelon-2.0alpha.csv'));
  const model = learn(melons, { target: '好瓜', algorithm: 'id3', spreadMissing: true });
  const [root, ...others] = treeSteps(model, melons);
  expect(root.gains.map(({ feature, gain }) => `${feature} ${gain.toFixed(3)}`).join(', ')).toBe(
    '纹理 0.424, 脐部 0.289, 色泽 0.252, 根蒂 0.171, 敲声 0.145, 触感 0.006',
  );
  // Melons 8 and 10 go down all three branches, which have 3, 7 and 5 of the other 15.
  expect(others.filter(({ depth }) => depth === 1).map(({ weight }) => weight)).toEqual(
    [3, 7, 5].map((known) => expect.closeTo(known + (2 * known) / 15, 12)),
  );
});

test('ties between classes go to the first', () => {
  const data = { x: [1, 1], y: ['b', 'a'] };
  for (const algorithm of ['id3', 'c45', 'cart', 'extra-trees'])
    expect(learn(data, { algorithm }).predictOne({ x: 1 })).toBe('a');
});

test('C4.5 says when the steps of a column are too small for it', () => {
  const model = learn(repeated(10, { tiny: [0, 1e-7], y: ['a', 'b'] }), { algorithm: 'c45' });
  expect([model.nodeCount, model.notices]).toEqual([1, [expect.stringContaining('"tiny"')]]);
});

describe('a classroom forest: three gain-ratio trees on five rows and three binned features each', () => {
  const classroom = {
    base: 'id3',
    criterion: 'gain-ratio',
    trees: 3,
    sampleRows: 5,
    withReplacement: false,
    featuresPerTree: 3,
    equalWidthBins: 5,
    voting: 'hard',
  };
  const random = seededRandom(1);
  const names = [...'abcdef'];
  // Every row is a class of its own, so a tree's leaves tell which rows it drew.
  const rows = times(12, (row) => ({
    ...Object.fromEntries(names.map((name) => [name, random.below(100)])),
    y: `row ${row + 10}`,
  }));

  const binOf = (drawn, name, row) => {
    const values = drawn.map((other) => other[name]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return [1, 2, 3, 4].filter((k) => row[name] > low + (k * (high - low)) / 5).length;
  };

  test.each(times(20, (seed) => seed))(
    'fits its rows as far as its features allow, and votes (seed %i)',
    (seed) => {
      const model = learn(rows, { ...classroom, seed });
      for (const [tree, nodes] of model.toJSON().trees.entries()) {
        const entries = nodes.filter(({ kind }) => kind === 'leaf').map((leaf) => leaf.entries);
        const leaves = entries.map((pairs) =>
          pairs.filter((_, at) => at % 2 === 0).map((label) => rows[label]),
        );
        const drawn = leaves.flat();
        expect(entries.flat().filter((_, at) => at % 2 === 1)).toEqual([1, 1, 1, 1, 1]);
        expect(new Set(drawn).size).toBe(5);

        const used = new Set(testedNames(model, tree));
        const cannotPart = (name) =>
          leaves.every((leaf) => new Set(leaf.map((row) => binOf(drawn, name, row))).size === 1);
        expect(used.size).toBeLessThanOrEqual(3);
        expect(names.filter(cannotPart)).toEqual(expect.arrayContaining([...used]));
        expect(names.filter(cannotPart).length).toBeGreaterThanOrEqual(3);
      }
      const votes = model.votes(rows[0]);
      expect(votes.reduce((total, vote) => total + vote.votes, 0)).toBe(3);
      expect(model.predictOne(rows[0])).toBe(votes[0].label);
    },
  );
});
