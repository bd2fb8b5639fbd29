import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { importance, loadModel, permutationImportance, reportData, trainSync } from '../../src/index.js';
import { readTable } from '../../src/node.js';
import { dataPath, noData } from '../support/data.js';

const byName = (list) => Object.fromEntries(list.map((entry) => [entry.feature, entry.importance]));

function tableOf(count, targetOf) {
  const random = new Random(5);
  return Array.from({ length: count }, () => {
    const row = {
      a: random.fraction(),
      b: random.below(2),
      noise: random.fraction(),
      code: `c${random.below(25)}`,
    };
    return { ...row, y: targetOf(row, random) };
  });
}

describe.skipIf(noData)('on the Titanic with a random column of 25 values', () => {
  /** Any one random column has some chance link with the target, so `rankingOf` is averaged over four. */
  async function meanShares(rankingOf) {
    const ignore = ['PassengerId', 'Name', 'Ticket', 'Cabin'];
    const records = (await readTable(dataPath('titanic.csv'), { ignore })).toRecords();
    const means = {};
    for (const random of [1, 2, 3, 4].map((seed) => new Random(seed))) {
      const ranking = await rankingOf(
        records.map((record) => ({ ...record, random: `r${random.below(25)}` })),
      );
      for (const { feature, importance } of ranking) means[feature] = (means[feature] ?? 0) + importance / 4;
    }
    return means;
  }

  it('the noise earns about nothing, where impurity ranks it high', async () => {
    const modelOf = (rows) =>
      loadModel(trainSync(rows, { target: 'Survived', minRowsPerSplit: 2 }).toBytes());
    const { Sex, Pclass, Fare, Age, random } = await meanShares((rows) => importance(modelOf(rows)));
    expect(Sex).toBeGreaterThan(0.5);
    expect(Math.min(Pclass, Fare, Age)).toBeGreaterThan(0.05);
    expect(Math.abs(random)).toBeLessThan(0.02);
    expect(
      (await meanShares((rows) => importance(modelOf(rows), { kind: 'impurity' }))).random,
    ).toBeGreaterThan(0.15);
  });

  const inReport = async (model, rows) => (await reportData(model, rows)).importance;
  it.each([
    ['shuffling', {}, permutationImportance],
    ['shuffling reordered rows', {}, (model, rows) => permutationImportance(model, rows.toReversed())],
    ['shuffling', { outOfBag: false }, permutationImportance],
    ['the report', {}, inReport],
    ['the report', { algorithm: 'extra-trees' }, inReport],
    ['the report', { algorithm: 'cart', trees: undefined }, inReport],
    ['the report', { base: 'id3' }, inReport],
  ])('%s is not fooled: %o', async (_, options, rankingOf) => {
    const { Sex, random } = await meanShares((rows) =>
      rankingOf(trainSync(rows, { target: 'Survived', trees: 30, ...options }), rows),
    );
    expect(random).toBeLessThan(0.08 * Sex);
  });
});

describe('held-out gain', () => {
  it.each([
    ['two classes', (_, random) => random.fraction() < 0.5],
    ['amounts', (_, random) => random.fraction()],
    ['six classes', (_, random) => `k${random.below(6)}`],
  ])('is about 0 throughout where %s are noise', (_, targetOf) => {
    for (const [options, most] of [
      [{}, 0.08],
      [{ minRowsPerSplit: 2 }, 0.15],
    ]) {
      for (const { importance: share } of importance(
        trainSync(tableOf(1500, targetOf), { target: 'y', ...options }),
      ))
        expect(Math.abs(share)).toBeLessThan(most);
    }
  });

  it('shares out an additive target by the variance of its terms', () => {
    const rows = tableOf(3000, ({ a, b }, random) => 1e6 + 6 * a + 2 * b + 3 * random.fraction());
    const [a, b, none] = [0.75, 0.25, 0].map((share) => expect.closeTo(share, 1));
    expect(byName(importance(trainSync(rows, { target: 'y' })))).toEqual({ a, b, noise: none, code: none });
  });

  it.each([5, 80])('finds the features behind %d classes', (count) => {
    const rows = tableOf(
      3000,
      ({ a, b }, random) => `k${random.below(4) ? Math.floor((count * (a + b)) / 2) : random.below(count)}`,
    );
    const { a, b, noise, code } = byName(importance(trainSync(rows, { target: 'y', trees: 30 })));
    expect(Math.min(a, b)).toBeGreaterThan(0.03);
    expect(Math.max(Math.abs(noise), Math.abs(code))).toBeLessThan(0.03);
  });

  it('is refused for a model that has none', () => {
    const tree = trainSync(
      tableOf(60, ({ a }) => a > 0.5),
      { target: 'y', algorithm: 'cart' },
    );
    expect(() => importance(tree, { kind: 'held-out' })).toThrow('out-of-bag');
    expect(() => importance(tree, { kind: 'gain' })).toThrow('`kind` must be');
  });
});

it('shuffling finds the driver of a rare class that is never the answer', async () => {
  const rows = tableOf(4000, ({ b }, random) => random.fraction() < 0.01 + 0.15 * b);
  const model = trainSync(rows, { target: 'y', trees: 40 });
  const { b, ...others } = byName(await permutationImportance(model, rows));
  expect(b).toBeGreaterThan(5 * Math.max(...Object.values(others).map(Math.abs)));
  expect(Math.abs(byName(await permutationImportance(model, rows, { metric: 'accuracy' })).b)).toBeLessThan(
    0.001,
  );
});
