import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreClassification } from '../../src/tasks/metrics/classification.js';
import { metricsIn, metricsOf } from '../../src/tasks/metrics/metric.js';
import { scoreRegression } from '../../src/tasks/metrics/regression.js';
import { unpackedAs } from '../../src/tasks/packed-answers.js';

const stored = JSON.parse(readFileSync(new URL('../fixtures/metrics.json', import.meta.url), 'utf8'));

function closeTo(expected) {
  if (typeof expected === 'number') return expect.closeTo(expected, 10);
  if (Array.isArray(expected)) return expected.map(closeTo);
  return expected && Object.fromEntries(Object.entries(expected).map(([key, item]) => [key, closeTo(item)]));
}

function classify({ actual, predicted, probabilities, weights, ...rest }) {
  return scoreClassification({
    classes: probabilities[0].map((_, k) => k),
    positive: probabilities[0].length === 2 ? 1 : -1,
    actual: Int32Array.from(actual),
    predicted: Float64Array.from(predicted),
    probabilities: unpackedAs(Float64Array.from(probabilities.flat()), probabilities[0].length),
    weights: weights && Float64Array.from(weights),
    ...rest,
  });
}

function regress({ actual, predicted, weights }) {
  return scoreRegression({
    actual: Float64Array.from(actual),
    predicted: Float64Array.from(predicted),
    weights: weights && Float64Array.from(weights),
  });
}

const pairs = (ofSecond) => ofSecond.map((p) => [1 - p, p]);

test.each(stored.classification)("classification example %# has scikit-learn's scores", (example) => {
  expect(classify(example)).toMatchObject(closeTo(example.expected));
});

test.each(stored.regression)("regression example %# has scikit-learn's scores", (example) => {
  expect(regress(example)).toMatchObject(closeTo(example.expected));
});

test("each task's scores hold the metrics that the table lists for it", () => {
  expect(metricsIn(classify(stored.classification[0]))).toEqual(metricsOf('classification'));
  expect(metricsIn(regress(stored.regression[0]))).toEqual(metricsOf('regression'));
});

test('AUC is the share of pairs ranked rightly, ties counting half', () => {
  const score = fc.oneof(fc.constantFrom(0, 0.5, 1), fc.double({ min: 0, max: 1, noNaN: true }));
  const scores = fc.array(score, { minLength: 1, maxLength: 30 });
  const property = fc.property(scores, scores, (members, others) => {
    const wins = members.flatMap((a) => others.map((b) => (a === b ? 0.5 : +(a > b))));
    const actual = [...members.map(() => 1), ...others.map(() => 0)];
    const { auc } = classify({ actual, predicted: actual, probabilities: pairs([...members, ...others]) });
    expect(auc).toBeCloseTo(wins.reduce((a, b) => a + b) / wins.length, 12);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('rows without an answer or a target are not scored', () => {
  const probabilities = pairs([0, NaN, 1, 1]);
  expect(classify({ actual: [0, 1, 1, -1], predicted: [0, NaN, 1, 1], probabilities })).toMatchObject({
    rows: 2,
    unanswered: 1,
    accuracy: 1,
    brier: 0,
  });
  const scores = regress({ actual: [100, 100, NaN], predicted: [100, NaN, 5] });
  expect(scores).toMatchObject({ rows: 1, unanswered: 1, rmse: 0 });
});

test('undefined metrics are null, and scores survive JSON', () => {
  const oneClass = classify({ actual: [0, 0], predicted: [0, 0], probabilities: pairs([0, 0.25]) });
  expect(oneClass).toMatchObject({ accuracy: 1, auc: null, precision: null, recall: null, f1: null });
  const nothing = classify({ actual: [0], predicted: [NaN], probabilities: pairs([0]) });
  expect(nothing).toMatchObject({ accuracy: null, logLoss: null, baseline: { label: null } });
  const constant = regress({ actual: [0.1, 0.1, 0.1], predicted: [0, 0.1, 0.3] });
  expect(constant).toMatchObject({ r2: null, baseline: { rmse: 0, value: 0.1 } });
  for (const scores of [oneClass, nothing, constant, regress({ actual: [1], predicted: [NaN] })]) {
    expect(JSON.parse(JSON.stringify(scores))).toEqual(scores);
  }
});

test('the scores of 500 classes grow with the classes, not with their square', () => {
  const actual = Array.from({ length: 500 }, (_, k) => k);
  const probabilities = actual.map((truth) => actual.map((k) => +(k === truth)));
  const scores = classify({ actual, predicted: actual, probabilities });
  expect(scores).toMatchObject({ accuracy: 1, auc: 1, confusion: null });
  expect(JSON.stringify(scores).length).toBeLessThan(50_000);
});
