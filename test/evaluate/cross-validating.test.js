import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { encodeTable } from '../../src/encode/encode.js';
import { selectRows } from '../../src/encode/select.js';
import { crossValidate, evaluate, train, trainSync } from '../../src/index.js';
import { readTable } from '../../src/node.js';
import { runSync } from '../../src/parallel/plan.js';
import { asTable } from '../../src/table/from-data.js';
import { takeRows } from '../../src/table/table.js';
import { dataPath, noData } from '../support/data.js';
import { mixedRecords, OF_AMOUNT, OF_KIND } from '../support/mixed-records.js';

const records = mixedRecords(600);
const rowsWhere = (rows, { foldOfRow }, test) => rows.filter((_, row) => test(foldOfRow[row]));
const countsOf = (values) =>
  [...new Set(values)].map((value) => values.filter((other) => other === value).length);
const spreadOf = (counts) => Math.max(...counts) - Math.min(...counts);

describe('selecting rows of an encoded table', () => {
  it('equals encoding those rows alone', () => {
    const table = asTable(mixedRecords(1200));
    const whole = runSync(encodeTable(table.contents, table.rowCount));
    const keepsLevels = table.contents.map(() => false);
    const property = fc.property(fc.integer(), fc.integer({ min: 1, max: 1200 }), (seed, count) => {
      const rows = new Random(seed)
        .shuffle(Int32Array.from({ length: 1200 }, (_, i) => i))
        .slice(0, count)
        .sort();
      const selected = runSync(selectRows({ table: whole, rows, keepsLevels })).table;
      const direct = runSync(encodeTable(takeRows(table, rows).contents, count));
      expect(selected).toEqual(direct);
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

describe('crossValidate', () => {
  it.each([
    { ...OF_KIND, trees: 8 },
    { ...OF_KIND, trees: 5, algorithm: 'extra-trees', classWeights: 'balanced' },
    { ...OF_KIND, trees: 5, base: 'id3', voting: 'hard' },
    { ...OF_KIND, algorithm: 'id3' },
    { ...OF_KIND, algorithm: 'c45' },
    { ...OF_KIND, algorithm: 'cart', equalWidthBins: 7 },
    { ...OF_AMOUNT, trees: 8 },
    { ...OF_AMOUNT, algorithm: 'cart', costComplexity: 0.01 },
  ])('answers as a model trained on the other folds alone: %j', async (options) => {
    const result = await crossValidate(records, options, { folds: 3 });
    for (const [fold, scores] of result.folds.entries()) {
      const model = trainSync(
        rowsWhere(records, result, (other) => other !== fold),
        options,
      );
      const heldOut = (rows) => rowsWhere(rows, result, (other) => other === fold);
      expect(heldOut(result.predictions)).toEqual(model.predict(heldOut(records)));
      if (model.classes) expect(heldOut(result.probabilities)).toEqual(model.probabilities(heldOut(records)));
      expect(scores).toEqual(evaluate(model, heldOut(records)));
    }
  });

  it('does so too for forests that are spread over the threads', async () => {
    const many = mixedRecords(6000);
    const options = { ...OF_AMOUNT, trees: 120, maxDepth: 4 };
    const result = await crossValidate(many, options, { folds: 2, threads: 2 });
    const model = await train(
      rowsWhere(many, result, (fold) => fold === 0),
      options,
    );
    const heldOut = (rows) => rowsWhere(rows, result, (fold) => fold === 1);
    expect(heldOut(result.predictions)).toEqual(model.predict(heldOut(many)));
  });

  it('gives the mean and the sample deviation of the folds, with totals for counts', async () => {
    const { mean, std, folds } = await crossValidate(
      records,
      { ...OF_KIND, algorithm: 'cart' },
      { folds: 2 },
    );
    const [a, b] = folds.map(({ accuracy }) => accuracy);
    expect(mean.accuracy).toBeCloseTo((a + b) / 2, 12);
    expect(std.accuracy).toBeCloseTo(Math.abs(a - b) / Math.SQRT2, 12);
    expect(mean.perClass[0].recall).toBeCloseTo(
      (folds[0].perClass[0].recall + folds[1].perClass[0].recall) / 2,
      12,
    );
    expect(mean.confusion.flat().reduce((sum, count) => sum + count)).toBe(600);
    expect(Object.keys(std)).toEqual(Object.keys(folds[0]));
  });

  it('stratifies, and deals by the seed', async () => {
    const deal = (seed) =>
      crossValidate(records, { ...OF_KIND, algorithm: 'cart', maxDepth: 1 }, { folds: 7, seed });
    const { foldOfRow, classes } = await deal(3);
    expect(spreadOf(countsOf(foldOfRow))).toBeLessThanOrEqual(1);
    for (const kind of classes) {
      expect(
        spreadOf(countsOf(foldOfRow.filter((_, row) => records[row].kind === kind))),
      ).toBeLessThanOrEqual(1);
    }
    expect((await deal(3)).foldOfRow).toEqual(foldOfRow);
    expect((await deal(4)).foldOfRow).not.toEqual(foldOfRow);
  });

  it('passes over rows with no target or no weight', async () => {
    const rows = records.map((record, row) => ({
      ...record,
      kind: row === 0 ? null : record.kind,
      w: row === 1 ? 0 : 1,
    }));
    const result = await crossValidate(rows, { ...OF_KIND, algorithm: 'c45', weightColumn: 'w' });
    expect(result.predictions.slice(0, 3).map((label) => label === null)).toEqual([true, true, false]);
    expect(result.mean).toMatchObject({ rows: 598, unanswered: 0 });
  });

  it('holds groups out whole, so that memorising them earns nothing', async () => {
    const random = new Random(1);
    const visits = Array.from({ length: 200 }, (_, patient) => {
      const visit = { patient, height: random.fraction(), ill: random.below(2) === 1 };
      return Array.from({ length: 2 + random.below(5) }, (_, week) => ({ ...visit, week }));
    }).flat();
    const options = { target: 'ill', algorithm: 'cart' };
    const grouped = await crossValidate(visits, options, { groupBy: 'patient', folds: 5 });
    expect(new Set(visits.map(({ patient }, row) => `${patient} ${grouped.foldOfRow[row]}`)).size).toBe(200);
    expect(spreadOf(countsOf(grouped.foldOfRow))).toBeLessThan(6);
    expect(grouped.mean.accuracy).toBeLessThan(0.62);
    expect(grouped.notices).toContain('Left out "patient": it names the groups.');
    expect((await crossValidate(visits, options)).mean.accuracy).toBeGreaterThan(0.9);
  });

  it('predicts each period from earlier rows only', async () => {
    const days = records.map((record, row) => ({ ...record, day: new Date(((row * 7) % 50) * 864e5) }));
    const options = { ...OF_AMOUNT, ignore: ['kind', 'day'], algorithm: 'cart' };
    const result = await crossValidate(days, options, { orderBy: 'day', folds: 4 });
    expect(result.foldOfRow).toEqual(days.map(({ day }) => [null, 0, 1, 2, 3][Math.floor(day / 864e6)]));
    const model = trainSync(
      rowsWhere(days, result, (fold) => fold === null || fold < 2),
      options,
    );
    const third = (rows) => rowsWhere(rows, result, (fold) => fold === 2);
    expect(third(result.predictions)).toEqual(model.predict(third(days)));
    const asTheyStand = await crossValidate(records.slice(0, 6), OF_AMOUNT, { inOrder: true, folds: 2 });
    expect(asTheyStand.foldOfRow).toEqual([null, null, 0, 0, 1, 1]);
  });

  it('fills every period when most rows share one time', async () => {
    const rows = [1, 2, 3, 3, 3, 3, 3, 3, 3, 3].map((t, y) => ({ t, y: y / 3 }));
    const { foldOfRow } = await crossValidate(rows, { target: 'y' }, { orderBy: 't' });
    expect(foldOfRow).toEqual([null, 0, 1, 1, 1, 1, 1, 1, 1, 1]);
  });

  it('reports progress, and can be cancelled', async () => {
    const controller = new AbortController();
    const seen = [];
    const onProgress = ({ done, total }) => seen.push([done, total]) === 3 && controller.abort();
    const work = crossValidate(records, { ...OF_KIND, onProgress, signal: controller.signal });
    await expect(work).rejects.toMatchObject({ code: 'CANCELLED' });
    expect(seen.slice(0, 3)).toEqual([
      [0, 10],
      [1, 10],
      [2, 10],
    ]);
  });

  it.each([
    [{ folds: 1 }, /2 or more/],
    [{ folds: 601 }, /600 rows with a target cannot fill 601 folds/],
    [{ cv: 5 }, /Use `folds`/],
    [{ groupBy: 'colour', inOrder: true }, /only one of/],
    [{ groupBy: 'color' }, /Did you mean "colour"/],
    [{ groupBy: 'colour' }, /row \d+: `groupBy` needs a value/],
    [{ orderBy: 'town' }, /needs dates or numbers/],
  ])('refuses %j', (validation, message) =>
    expect(crossValidate(records, OF_KIND, validation)).rejects.toThrow(message),
  );
});

describe('with shuffled labels', () => {
  async function expectChance(table, target, options, margin) {
    new Random(1).shuffle(table.contents.find(({ name }) => name === target).codes);
    const { mean } = await crossValidate(table, { target, ...options }, { folds: 3 });
    const { outOfBag } = await train(table, { target, ...options });
    for (const { auc, accuracy, baseline } of [mean, outOfBag]) {
      expect(Math.abs(auc - 0.5)).toBeLessThan(margin);
      expect(accuracy).toBeLessThan(baseline.accuracy + margin);
    }
  }

  it('scores are at chance', () => expectChance(asTable(mixedRecords(3000)), 'kind', { trees: 30 }, 0.04));

  it.skipIf(noData)('scores are at chance on flight delays, with their many categories', async () => {
    await expectChance(
      await readTable(dataPath('flight-delays-100k.csv')),
      'dep_delayed_15min',
      { trees: 10 },
      0.01,
    );
  });
});
