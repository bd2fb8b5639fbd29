import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { parseTable, reportData, reportTree, toReport, trainSync } from '../../src/index.js';

const random = new Random(8);
const staff = Array.from({ length: 20 }, (_, row) => ({
  name: `Person${String.fromCharCode(65 + row)}`,
  team: row === 0 ? 'Boardroom' : row < 3 ? 'Cellar' : ['Sales', 'Works'][row % 2],
  years: row + random.below(4),
  share: 1 + random.below(9),
  grade: row === 0 ? 'Chief' : row < 11 ? 'Senior' : 'Junior',
  salary: 31_007 + 2503 * (20 - row) + random.below(900),
}));
const SECRETS = [
  ...staff.flatMap(({ name, salary }) => [name, `\\b${salary}\\b`]),
  ...['Boardroom', 'Cellar', 'Chief'],
];
const secretsIn = (text) => SECRETS.filter((secret) => new RegExp(secret).test(text));
const NAMED = ['name', 'team', 'years'];

describe.each([
  { target: 'salary' },
  { target: 'salary', algorithm: 'cart' },
  { target: 'salary', algorithm: 'cart', features: NAMED },
  { target: 'salary', algorithm: 'cart', features: ['name'] },
  { target: 'salary', algorithm: 'cart', weightColumn: 'share' },
  { target: 'salary', algorithm: 'extra-trees', trees: 5, features: NAMED },
  { target: 'salary', trees: 5, features: NAMED, sampleRows: 200 },
  { target: 'grade', algorithm: 'id3', features: NAMED },
  { target: 'grade', algorithm: 'c45', features: NAMED },
  { target: 'grade', trees: 5, features: NAMED, classWeights: { Chief: 5 } },
])('a report on 20 staff, of %j', (options) => {
  const model = trainSync(staff, options);

  test.each([
    ['the same rows', staff],
    ['some of them', staff.slice(0, 12)],
  ])('given %s, names no person, salary, rare team or rare grade', async (_, rows) => {
    expect(secretsIn(JSON.stringify(await reportData(model, rows)))).toEqual([]);
  });
});

test('the page has none of them either, unless small groups are asked for', async () => {
  const model = trainSync(staff, { target: 'salary', algorithm: 'cart', features: NAMED });
  expect(secretsIn(await toReport(model, staff))).toEqual([]);
  expect(secretsIn(await toReport(model, staff, { smallGroups: true }))).not.toEqual([]);
  expect((await reportData(model, staff, { smallGroups: true })).tree).toEqual(reportTree(model));
});

test.each([1, 2, 3])(
  'no node has under three rows, or leaves so few to be worked out (seed %i)',
  async (seed) => {
    const draws = new Random(seed);
    const rows = Array.from({ length: 150 }, () => ({
      a: `a${draws.below(12)}`,
      b: `b${draws.below(4)}`,
      y: draws.below(2) === 0,
    }));
    for (const algorithm of ['cart', 'id3']) {
      const { nodes, leafCount } = (await reportData(trainSync(rows, { target: 'y', algorithm }), rows)).tree;
      const sizes = nodes.map(({ evidence }) => Number.parseInt(evidence, 10));
      const unlisted = [...sizes];
      for (const [at, { parent }] of nodes.entries()) if (parent >= 0) unlisted[parent] -= sizes[at];
      expect(nodes.length).toBeGreaterThan(8);
      expect([...sizes, ...unlisted].filter((size) => size === 1 || size === 2)).toEqual([]);
      const ends = nodes.filter(({ hiddenLeaves }, at) => !hiddenLeaves && unlisted[at] > 0);
      expect(nodes.reduce((sum, node) => sum + node.hiddenLeaves, ends.length)).toBe(leafCount);
    }
  },
);

test('notices keep their columns and lose their cells', async () => {
  const lines = staff.map(
    ({ name, years }, row) => `${name},${row === 4 ? 'SECRET' : row < 6 ? 'secret' : 'open'},${years}.5`,
  );
  const table = await parseTable(['name,kind,years', ...lines].join('\n'));
  const model = trainSync(table, { target: 'years', trees: 2 });
  expect(model.notices.join()).toContain('"SECRET"');
  const notices = (await reportData(model, table)).notices.join();
  expect(notices).not.toContain('SECRET');
  expect(notices).toMatch(/Column "kind".*Left out "name"/);
});

test('a model of two rows shows no answer', async () => {
  const pair = staff.slice(0, 2);
  const { tree } = await reportData(trainSync(pair, { target: 'salary', task: 'regression' }), pair);
  expect(tree.nodes).toMatchObject([{ answer: '…' }]);
});
