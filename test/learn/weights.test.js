import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { evaluate, loadModel, reportData, trainSync } from '../../src/index.js';

const random = new Random(3);
const rows = Array.from({ length: 400 }, () => {
  const [x, z, u] = [random.fraction(), random.fraction(), random.fraction()];
  return {
    x,
    z,
    kind: 'abcde'[random.below(5)],
    u,
    y: x + z / 2 + random.fraction() / 2 > 1 ? 'a' : 'b',
    amount: 3 * x + random.fraction(),
  };
});
const features = ['x', 'z', 'kind'];
const weighted = (weightOf) => rows.map((row) => ({ ...row, w: weightOf(row) }));
const answersOf = (model) => (model.classes ? model.probabilities(rows).flat() : model.predict(rows));

describe.each([{ algorithm: 'cart' }, { trees: 20 }, { algorithm: 'extra-trees', trees: 5 }])(
  '%o',
  (learner) => {
    it.each(['y', 'amount'])('predicts %s alike at every scale of the weights', (target) => {
      const modelOf = (weightOf) =>
        trainSync(weighted(weightOf), { ...learner, target, features, weightColumn: 'w' });
      const unweighted = trainSync(rows, { ...learner, target, features });
      expect(answersOf(modelOf(() => 1e-170))).toEqual(answersOf(unweighted));
      for (const weightOf of [({ u }) => u, ({ u }) => 10 ** (-18 * u)]) {
        const usual = modelOf(weightOf);
        for (const scale of [1e-170, 0.1, 1e200]) {
          const scaled = loadModel(modelOf((row) => scale * weightOf(row)).toBytes());
          expect(scaled.options).toEqual(usual.options);
          expect(answersOf(scaled)).toEqual(answersOf(usual).map((answer) => expect.closeTo(answer, 8)));
          expect(scaled.outOfBag?.auc ?? 0).toBeCloseTo(usual.outOfBag?.auc ?? 0, 8);
        }
      }
    });

    it('takes a class weight of 1e308', () => {
      const model = loadModel(
        trainSync(rows, { ...learner, target: 'y', features, classWeights: { a: 1e308 } }).toBytes(),
      );
      expect(answersOf(model).every(Number.isFinite)).toBe(true);
      const { perClass } = evaluate(model, rows);
      expect(perClass[0].recall).toBe(1);
      expect(perClass[1].recall).toBeGreaterThan(0);
    });

    it('is right with huge targets, or refuses them', () => {
      const modelOf = (unit) =>
        trainSync(
          rows.map((row) => ({ ...row, amount: row.amount * unit })),
          { ...learner, target: 'amount', features },
        );
      const [usual, huge] = [modelOf(1), modelOf(2 ** 1000)];
      expect(answersOf(huge)).toEqual(answersOf(usual).map((answer) => answer * 2 ** 1000));
      expect(huge.outOfBag?.r2).toBe(usual.outOfBag?.r2);
      expect(() => modelOf(1e307)).toThrow('sums overflow');
    });
  },
);

it('says why C4.5 grows one leaf from weights that sum to 1, and refuses weights that no count could be', () => {
  const treeOf = (weight) =>
    trainSync(
      weighted(() => weight),
      { target: 'y', features, algorithm: 'c45', weightColumn: 'w' },
    );
  expect(treeOf(1 / rows.length)).toMatchObject({
    leafCount: 1,
    notices: [expect.stringContaining('add up to only 1.')],
  });
  expect(treeOf(1).notices).toEqual([]);
  expect(() => treeOf(1e200)).toThrow('counts of rows');
});

describe('scores', () => {
  const options = { target: 'y', features, trees: 20, weightColumn: 'w' };
  const data = weighted(({ u }) => Math.floor(4 * u));
  const model = trainSync(data, options);

  it('count a row as often as its weight says, or once where the data has no weights', () => {
    const repeated = rows.flatMap((row, at) => Array(data[at].w).fill(row));
    const [scores, expected] = [evaluate(model, data), evaluate(model, repeated)];
    expect([scores.weighted, model.outOfBag.weighted, expected.weighted]).toEqual([true, true, undefined]);
    expect(scores.confusion).toEqual(expected.confusion);
    expect(scores.rows).toBe(model.header.rowCount);
    for (const name of ['auc', 'averagePrecision', 'brier'])
      expect(scores[name]).toBeCloseTo(expected[name], 12);
    expect(() => evaluate(model, data.with(4, { ...data[4], w: -1 }))).toThrow('-1 in row 5');
  });

  it("agree with the area under the report's curve", async () => {
    // The few heavy rows are noise.
    const noisy = rows.map((row, at) =>
      at % 4 ? { ...row, w: 1 } : { ...row, w: 50, y: row.u > 0.5 ? 'a' : 'b' },
    );
    const { outOfBag, roc } = await reportData(trainSync(noisy, options), noisy);
    const [{ points }] = roc;
    const area = points
      .slice(1)
      .reduce((sum, [x, y], at) => sum + ((x - points[at][0]) * (y + points[at][1])) / 2, 0);
    expect(outOfBag.auc).toBeLessThan(0.7);
    expect(area).toBeCloseTo(outOfBag.auc, 2);
  });
});
