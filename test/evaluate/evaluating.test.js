import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evaluate, parseTable, splitTable, trainSync } from '../../src/index.js';
import { refusal } from '../support/learners.js';

const x = [0, 0, 0, 0, 1, 1, 1, 1];
const y = ['no', 'no', 'no', 'yes', 'no', 'yes', 'yes', 'no'];
const model = trainSync({ x, y }, { target: 'y', algorithm: 'cart' });

describe('evaluate', () => {
  test('the threshold and the scores follow the positive class', () => {
    expect(evaluate(model, { x, y })).toMatchObject({
      positive: 'yes',
      accuracy: 5 / 8,
      recall: 0,
      precision: null,
    });
    expect(evaluate(model, { x, y }, { threshold: 0.5 })).toMatchObject({ precision: 0.5, recall: 2 / 3 });
    const aboutNo = evaluate(model, { x, y }, { positive: 'no', threshold: 0.75 });
    expect(aboutNo).toMatchObject({ positive: 'no', precision: 0.75, recall: 0.6 });
    expect(aboutNo.confusion.flat()).toEqual([3, 2, 1, 2]);
  });

  test('a new label is an error of the model, and a row without a target is passed over', async () => {
    const records = [{ x: 0, y: 'NO' }, { x: 0, y: 'maybe' }, { x: 0, y: null }, { x: 1 }];
    const file = await parseTable('x,y\n0,NO\n0,maybe\n0,\n1,NA\n', { schema: model });
    for (const scores of [evaluate(model, records), evaluate(model, file)]) {
      expect(scores).toMatchObject({ rows: 2, accuracy: 0.5, classes: ['no', 'yes', 'maybe'] });
      expect(scores.confusion[2]).toEqual([1, 0, 0]);
    }
  });

  test('rows on which every tree abstains are counted apart', () => {
    const tree = trainSync({ kind: ['a', 'b'], y: [1, 0] }, { target: 'y', algorithm: 'id3' });
    const scores = evaluate(tree, { kind: ['a', 'z'], y: [1, 1] }, { unseen: 'abstain' });
    expect(scores).toMatchObject({ rows: 1, unanswered: 1, accuracy: 1 });
  });

  test('regression scores stand beside those of the mean', () => {
    const tree = trainSync({ x: [0, 1], y: [0, 10] }, { target: 'y', algorithm: 'cart', task: 'regression' });
    const scores = evaluate(tree, { x: [0, 1], y: [1, 9] });
    expect(scores).toMatchObject({ rmse: 1, mae: 1, r2: 15 / 16, baseline: { value: 5, rmse: 4, r2: 0 } });
  });

  test('out-of-bag scores have the same shape', () => {
    const forest = trainSync({ x, y }, { target: 'y', trees: 20 });
    expect(Object.keys(forest.outOfBag)).toEqual(Object.keys(evaluate(forest, { x, y })));
  });

  test('what cannot be scored is refused', () => {
    expect(() => evaluate(model, { x })).toThrow(refusal('MISSING_COLUMN'));
    expect(() => evaluate(model, [{ x: 0 }])).toThrow(refusal('BAD_DATA'));
    expect(() => evaluate(model, [[0]])).toThrow(refusal('BAD_DATA'));
    expect(() => evaluate({ x, y }, model)).toThrow(refusal('BAD_MODEL'));
    expect(() => evaluate(model, { x, y }, { treshold: 0.5 })).toThrow('Did you mean `threshold`');
    expect(() => evaluate(model, { x, y }, { positive: 'maybe' })).toThrow(refusal('BAD_OPTION'));
  });
});

describe('splitTable', () => {
  const rowsOf = (table) => table.toRecords().map(({ row }) => row);

  test('every row lands in one part, and each class gets its share to within a row', () => {
    const labels = fc.array(fc.constantFrom('a', 'b', 'b', 'b', 'c', null), { minLength: 10, maxLength: 80 });
    const property = fc.property(labels, fc.integer(), (label, seed) => {
      const row = [...label.keys()];
      const { train, test } = splitTable({ row, label }, { test: 0.3, stratify: 'label', seed });
      expect(test.rowCount).toBe(Math.round(0.3 * row.length));
      expect([...rowsOf(train), ...rowsOf(test)].sort((a, b) => a - b)).toEqual(row);
      for (const wanted of new Set(label)) {
        const count = (rows) => rows.filter((at) => label[at] === wanted).length;
        expect(Math.abs(count(rowsOf(test)) - (count(row) * test.rowCount) / row.length)).toBeLessThan(1);
      }
    });
    fc.assert(property, { seed: 1 });
  });

  test('the seed alone decides the split', () => {
    const data = { row: [...Array(100).keys()] };
    const testRows = (seed) => rowsOf(splitTable(data, { test: 10, seed }).test);
    expect(testRows(1)).toEqual(testRows(1));
    expect(testRows(1)).not.toEqual(testRows(2));
  });

  test.each([{ test: 0 }, { test: 8 }, { test: '0.2' }, { stratify: true }, { test_size: 0.2 }])(
    '%j is refused',
    (options) => expect(() => splitTable({ x, y }, options)).toThrow(refusal('BAD_OPTION')),
  );
});
