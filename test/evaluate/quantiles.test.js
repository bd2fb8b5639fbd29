import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadModel, predictQuantiles, splitTable, train, trainSync } from '../../src/index.js';
import { readTable } from '../../src/node.js';
import { dataPath, noData } from '../support/data.js';
import { mixedRecords } from '../support/mixed-records.js';

const OPTIONS = { target: 'amount', ignore: ['kind'], quantiles: true };

function coverage(model, records) {
  const bounds = predictQuantiles(model, records, [0.05, 0.95]);
  const covered = records.filter(({ [model.target]: y }, row) => bounds[row][0] <= y && y <= bounds[row][1]);
  return covered.length / records.length;
}

describe('predictQuantiles', () => {
  it("gives the weighted quantiles of a leaf's targets", () => {
    const row = fc.record({
      x: fc.constant(1),
      y: fc.integer({ min: -9, max: 9 }),
      w: fc.integer({ min: 1, max: 4 }),
    });
    const property = fc.property(fc.array(row, { minLength: 1, maxLength: 40 }), (rows) => {
      const options = {
        task: 'regression',
        weightColumn: 'w',
        trees: 3,
        withReplacement: false,
        quantiles: true,
      };
      const model = trainSync(rows, { target: 'y', ...options });
      const sorted = rows.flatMap(({ y, w }) => Array(w).fill(y)).sort((a, b) => a - b);
      const tenths = [9, 0, 1, 5, 3, 10];
      expect(
        predictQuantiles(
          model,
          [{ x: 1 }],
          tenths.map((tenth) => tenth / 10),
        ),
      ).toEqual([tenths.map((tenth) => sorted[Math.max(0, Math.ceil((tenth * sorted.length) / 10) - 1)])]);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it.each([{}, { equalWidthBins: 6 }, { costComplexity: 0.01 }, { algorithm: 'extra-trees' }])(
    'describes the distribution whose mean is the prediction: %j',
    (options) => {
      const model = trainSync(mixedRecords(300), {
        ...OPTIONS,
        trees: 7,
        maxDepth: 4,
        shrinkage: 0,
        ...options,
      });
      const rows = mixedRecords(10, 2);
      const levels = Array.from({ length: 1000 }, (_, i) => (i + 0.5) / 1000);
      const quantiles = predictQuantiles(loadModel(model.toBytes()), rows, levels);
      for (const [row, mean] of model.predict(rows).entries()) {
        expect(quantiles[row].reduce((sum, value) => sum + value) / 1000).toBeCloseTo(mean, 2);
        expect(quantiles[row]).toEqual(quantiles[row].toSorted((a, b) => a - b));
      }
    },
  );

  it('says what it needs', () => {
    const records = mixedRecords(50);
    const quantilesBy = (options, levels) => () =>
      predictQuantiles(trainSync(records, { trees: 2, ...options }), records, levels);
    expect(quantilesBy({ target: 'amount' }, [0.5])).toThrow(/`quantiles: true`/);
    expect(quantilesBy({ target: 'kind' }, [0.5])).toThrow(/for regression/);
    expect(quantilesBy(OPTIONS, [5, 95])).toThrow(/from 0 to 1/);
  });

  it.skipIf(noData).each([
    ['california-housing.csv', 'median_house_value'],
    ['diamonds.csv', 'price'],
  ])('covers about 90 in 100 held-out rows of %s', async (file, target) => {
    const parts = splitTable(await readTable(dataPath(file)));
    const covered = coverage(
      await train(parts.train, { target, quantiles: true, outOfBag: false }),
      parts.test.toRecords(),
    );
    expect(covered).toBeGreaterThan(0.87);
    expect(covered).toBeLessThan(0.96);
  });
});
