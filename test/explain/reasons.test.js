import { describe, expect, it } from 'vitest';
import {
  explain,
  leaves,
  leavesAsync,
  reasons,
  similarRows,
  similarRowsAsync,
  trainSync,
} from '../../src/index.js';
import { shopRows } from '../support/dated.js';
import { LEARNERS, refusal, smaller } from '../support/learners.js';
import { mixedRecords, OF_AMOUNT, OF_KIND } from '../support/mixed-records.js';

const rows = mixedRecords(300).map((row) => ({ ...row, isHigh: row.kind === 'high' }));
const others = mixedRecords(12, 2).map((row) => ({ ...row, isHigh: null }));
const learn = (options) =>
  trainSync(rows, { features: ['size', 'steps', 'colour', 'town'], ...options, ignore: undefined });

describe('reasons', () => {
  it.each([
    ['three classes', OF_KIND, undefined],
    ['one of three classes', OF_KIND, 'low'],
    ['two classes', { target: 'isHigh', threshold: 0.3 }, undefined],
    ['the negative class', { target: 'isHigh' }, false],
    ['a number', OF_AMOUNT, undefined],
  ])("are the first of explain's contributions, for %s", async (_, options, label) => {
    const model = learn({ ...options, trees: 8 });
    const expected = others.map((record) => {
      const told = explain(model, record, { label });
      const close = (one) => ({ ...one, contribution: expect.closeTo(one.contribution, 11) });
      return {
        prediction: told.prediction,
        label: told.label,
        reasons: told.contributions.slice(0, 2).map(close),
      };
    });
    expect(await reasons(model, others, { count: 2, label })).toEqual(expected);
  });

  it('leave out the features that add nothing', async () => {
    const stump = learn({ ...OF_KIND, algorithm: 'cart', maxDepth: 1 });
    for (const row of await reasons(stump, others)) expect(row.reasons).toHaveLength(1);
    expect(await reasons(stump, [])).toEqual([]);
  });

  it('report progress, and can be cancelled', async () => {
    const controller = new AbortController();
    const onProgress = ({ stage }) => stage === 'explaining' && controller.abort();
    const work = reasons(learn({ ...OF_KIND, trees: 8 }), rows, { onProgress, signal: controller.signal });
    await expect(work).rejects.toThrow(refusal('CANCELLED'));
  });
});

describe('leaves and similar rows', () => {
  it.each(Object.entries(LEARNERS))("are where explain's path ends in %s", (_, learner) => {
    const model = learn({ ...OF_KIND, ...smaller(learner) });
    const endOf = (record, tree) => {
      const ends = explain(model, record, { tree }).path.filter(({ text }) => text.startsWith('→'));
      return ends.reduce((most, end) => (end.share > most.share ? end : most)).node;
    };
    const some = others.slice(0, 4);
    const trees = [...Array(model.treeCount).keys()];
    expect(leaves(model, some)).toEqual(some.map((record) => trees.map((tree) => endOf(record, tree))));
  });

  it.each([
    ['mixed columns', rows, learn({ ...OF_KIND, trees: 20 })],
    ['dates', shopRows(200), trainSync(shopRows(200), { target: 'y', trees: 20 })],
  ])('rank rows by their shared leaves, with %s', (_, data, model) => {
    const all = leaves(model, data);
    const expected = all
      .map((own, row) => ({ row, similarity: own.filter((leaf, tree) => leaf === all[7][tree]).length / 20 }))
      .sort((a, b) => b.similarity - a.similarity);
    expect(similarRows(model, data, data[7])).toEqual(expected.slice(0, 10));
    expect(similarRows(model, data, data[7], { count: 1000 })).toEqual(expected);
    expect(similarRows(model, [], data[7])).toEqual([]);
    expect(() => similarRows(model, data, data[7], { count: 0 })).toThrow(refusal('BAD_OPTION'));
  });

  it('are the same on worker threads, over several blocks', async () => {
    const model = learn({ ...OF_KIND, trees: 60 });
    const many = mixedRecords(20_000, 3);
    const found = await leavesAsync(model, many, { threads: 2 });
    expect(found.slice(-5)).toEqual(leaves(model, many.slice(-5)));
    expect(await similarRowsAsync(model, many, rows[0], { threads: 2 })).toEqual(
      similarRows(model, many, rows[0]),
    );
  });
});
