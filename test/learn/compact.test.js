import { describe, expect, it } from 'vitest';
import {
  compact,
  compactAsync,
  evaluate,
  importance,
  loadModel,
  predictQuantiles,
  shap,
  trainSync,
} from '../../src/index.js';
import { viewTree } from '../../src/tree/view.js';
import { LEARNERS, refusal, smaller, times } from '../support/learners.js';
import { mixedRecords } from '../support/mixed-records.js';

const rows = mixedRecords(900).map((row) => ({ ...row, isHigh: row.kind === 'high' }));
const test = mixedRecords(2000, 2);
const learn = (options) => trainSync(rows, { features: ['size', 'steps', 'colour'], ...options });
const sizeOf = (model) => model.toBytes().length;

/** The size that leaves the trees about this share of their bytes. */
function roomFor(model, share) {
  const bare = sizeOf(compact(model, { maxBytes: 1500 }));
  return Math.round(bare + share * (sizeOf(model) - bare));
}

const FULL = { minRowsPerSplit: 2 };
const CASES = [
  ...Object.entries(LEARNERS).map(([name, learner]) => [
    name,
    { target: 'kind', ...smaller(learner), ...(learner.algorithm === 'c45' && { prune: false }) },
  ]),
  ['a shrunk forest', { target: 'kind', trees: 15, shrinkage: 5 }],
  ['a regression forest', { target: 'amount', trees: 15, ...FULL }],
  ['a quantile forest', { target: 'amount', trees: 15, quantiles: true }],
  ['an isolation forest', { algorithm: 'isolation-forest', trees: 15 }],
];

describe('compact', () => {
  it.each(CASES)('fits %s to a size, and saves it whole', async (_, options) => {
    const model = learn(options);
    // A quantile forest keeps the targets of at least one tree.
    const least = options.quantiles ? 7000 : 1500;
    for (const maxBytes of [sizeOf(model) - 1, least + (sizeOf(model) >> 3), least]) {
      if (maxBytes >= sizeOf(model)) continue;
      const small = compact(model, { maxBytes });
      const some = test.slice(0, 50);
      expect(sizeOf(small)).toBeLessThanOrEqual(maxBytes);
      expect(small.notices.at(-1)).toContain(`kept ${small.treeCount} of ${model.treeCount} tree`);
      expect(loadModel(small.toBytes()).predict(some)).toEqual(small.predict(some));
      if (options.quantiles) expect(predictQuantiles(small, some, [0.5])).toHaveLength(50);
      // Merged leaves hold the same training rows, so the average answer stands.
      const label = model.classes?.[0];
      if (model.treeCount > 1) continue;
      expect((await shap(small, [], { label })).baseline).toBeCloseTo(
        (await shap(model, [], { label })).baseline,
        9,
      );
    }
  });

  it('prunes a tree as cost-complexity pruning does', () => {
    const options = { target: 'amount', algorithm: 'cart' };
    const pruned = learn({ ...options, costComplexity: 0.002 });
    const small = compact(learn(options), { maxBytes: sizeOf(pruned) + 300 });
    const splitsOf = ({ forest }) => viewTree(forest.trees[0], forest).flatMap(({ split }) => split ?? []);
    expect(splitsOf(small)).toEqual(expect.arrayContaining(splitsOf(pruned)));
    expect(small.leafCount).toBeLessThan(1.5 * pruned.leafCount);
  });

  it('uses the room, loses little, and claims no scores', async () => {
    const model = learn({ target: 'kind', ...FULL });
    for (const share of [0.5, 0.25, 0.1]) {
      const maxBytes = roomFor(model, share);
      const small = compact(model, { maxBytes });
      expect(sizeOf(small)).toBeGreaterThan(0.93 * maxBytes);
      expect(evaluate(small, test).accuracy).toBeGreaterThan(evaluate(model, test).accuracy - 0.01);
      expect(small.outOfBag).toBeNull();
      expect(() => importance(small, { kind: 'held-out' })).toThrow(refusal('UNSUPPORTED'));
      expect((await compactAsync(model, { maxBytes, threads: 2 })).toBytes()).toEqual(small.toBytes());
    }
  });

  it.each(['amount', 'isHigh'])('stays monotonic in %s', (target) => {
    // The truth has no trend in steps, so only the constraint can keep one.
    const model = learn({ target, trees: 15, ...FULL, monotonic: { steps: 'up', size: 'up' } });
    const small = compact(model, { maxBytes: roomFor(model, 0.3) });
    const outputOf = (record) => (small.classes ? small.probability(record) : small.predictOne(record));
    expect(small.nodeCount / small.treeCount).toBeLessThan(model.nodeCount / model.treeCount);
    for (const record of test.slice(0, 100)) {
      const outputs = times(12, (steps) => outputOf({ ...record, steps }));
      expect(outputs).toEqual(outputs.toSorted((a, b) => a - b));
    }
  });

  it('keeps the threshold', () => {
    const model = learn({ target: 'isHigh', threshold: { recall: 0.95 } });
    const small = compact(model, { maxBytes: roomFor(model, 0.1) });
    expect(small.threshold).toBe(model.threshold);
    expect(small.predict(test)).toEqual(small.predict(test, { threshold: model.threshold }));
  });

  it('returns a model that fits, and refuses a size that none can', () => {
    const model = learn({ target: 'kind', trees: 5 });
    expect(compact(model, { maxBytes: sizeOf(model) })).toBe(model);
    expect(() => compact(model, { maxBytes: 100 })).toThrow(refusal('LIMIT', /take about [\d,]+ bytes/));
    expect(() => compact(model, {})).toThrow(refusal('BAD_OPTION', /maxBytes/));
    expect(() => compact(model, { maxBytes: 2000, signal: AbortSignal.abort() })).toThrow(
      refusal('CANCELLED'),
    );
  });
});
