import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadModel, predictAsync, trainSync } from '../../src/index.js';
import { randomTable, routeRows, tableShapes } from '../grow/random-tables.js';

const shapes = tableShapes({ rows: fc.constantFrom(30, 900), categories: fc.constantFrom(3, 40, 700) });

/** Each row's answer, by following `branchOf` through every tree. */
function slowAnswers(model, data) {
  const { trees } = model.forest;
  const answers = data.y.map(() => new Array(model.classes?.length ?? 1).fill(0));
  for (const tree of trees) {
    const numbered = { ...data, y: data.y.map((_, row) => row) };
    for (const { rows, answer } of routeRows(model, numbered, tree).filter(({ split }) => !split)) {
      for (const { y: row } of rows)
        for (const [k, part] of answer.entries()) answers[row][k] += part / trees.length;
    }
  }
  return answers;
}

it('gives the answers of the slow walk: in blocks, row by row, on workers and after loading', async () => {
  const holds = async (shape, features, freshRows) => {
    const { data, options } = randomTable(shape);
    const model = trainSync(data, { ...options, features, trees: 7, shrinkage: shape.seed % 2 });
    const fresh = randomTable({
      ...shape,
      seed: shape.seed + 1,
      rows: freshRows,
      categories: shape.categories + 2,
    }).data;
    const answers = model.classes ? model.probabilities(fresh) : model.predict(fresh).map((value) => [value]);
    const slow = slowAnswers(model, fresh).flat();
    expect(Math.max(...answers.flat().map((value, at) => Math.abs(value - slow[at])))).toBeLessThan(1e-12);

    const predictions = model.predict(fresh);
    const records = fresh.y.map((_, row) => ({ a: fresh.a[row], b: fresh.b[row], c: fresh.c[row] }));
    expect(records.map((record) => model.predictOne(record))).toEqual(predictions);
    expect(await predictAsync(model, fresh)).toEqual(predictions);
    expect(loadModel(model.toBytes()).predict(fresh)).toEqual(predictions);
  };
  const featureLists = fc.constantFrom(['a', 'b'], ['a', 'b', 'c']);
  await fc.assert(fc.asyncProperty(shapes, featureLists, fc.constantFrom(1, 5, 700), holds), {
    seed: 8,
    numRuns: 60,
  });
});

it('gives the same answers for many rows of small trees as for each row alone', () => {
  const holds = (shape, learner) => {
    const { data, options } = randomTable(shape);
    const features = ['a', 'b', 'c'];
    const model = trainSync(
      data,
      learner.algorithm ? { ...learner, features } : { ...options, ...learner, features },
    );
    const fresh = randomTable({
      ...shape,
      seed: shape.seed + 1,
      rows: 1100,
      categories: shape.categories + 2,
    }).data;
    const records = fresh.y.map((_, row) => ({ a: fresh.a[row], b: fresh.b[row], c: fresh.c[row] }));
    expect(model.predict(fresh)).toEqual(records.map((record) => model.predictOne(record)));
  };
  const learners = fc.constantFrom(
    { trees: 5, maxDepth: 0 },
    { trees: 7, maxDepth: 5 },
    { trees: 9, algorithm: 'isolation-forest' },
  );
  fc.assert(fc.property(shapes, learners, holds), { seed: 9, numRuns: 60 });
});

it.each([
  { base: 'id3', equalWidthBins: 12 },
  { base: 'id3', numericSplits: 'threshold', voting: 'hard' },
  { base: 'c45' },
  { equalWidthBins: 4 },
])('answers a block as it does each row alone: %j', (learner) => {
  const holds = (shape) => {
    const { data, options } = randomTable({ ...shape, classes: 2 + (shape.seed % 3) });
    const model = trainSync(data, { ...options, ...learner, trees: 3 });
    const fresh = randomTable({
      ...shape,
      seed: shape.seed + 1,
      rows: 200,
      categories: shape.categories + 2,
    });
    const records = fresh.data.y.map((_, row) =>
      Object.fromEntries(Object.entries(fresh.data).map(([name, cells]) => [name, cells[row]])),
    );
    expect(model.probabilities(records)).toEqual(records.map((record) => model.probabilities([record])[0]));
  };
  fc.assert(fc.property(shapes, holds), { seed: 8, numRuns: 10 });
});
