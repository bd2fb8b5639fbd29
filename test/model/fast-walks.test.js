import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { indices } from '../../src/core/arrays.js';
import { loadModel, predictAsync, trainSync } from '../../src/index.js';
import { predictJob } from '../../src/predict/answers.js';
import { countRowQuickly } from '../../src/predict/kernels/joined.js';
import { lockstepFinder } from '../../src/predict/kernels/lockstep.js';
import { partitionFinder } from '../../src/predict/kernels/partition.js';
import { countRowPlainly, partInPlace } from '../../src/predict/kernels/plain.js';
import { branchOf } from '../../src/predict/route.js';
import { Tally } from '../../src/predict/tally.js';
import * as scoring from '../../src/predict.js';
import { matchFeatures } from '../../src/table/match/match.js';
import { featureOf, firstChildOf, isLeaf } from '../../src/tree/layout.js';
import { randomTable, routeRows, tableShapes } from '../grow/random-tables.js';

/** A forest, and fresh rows that have missing values where it had, and categories that it never saw. */
function forestAndRows(shape, learner = {}, rows = 300) {
  const { data, options } = randomTable(shape);
  const model = trainSync(data, {
    ...options,
    trees: 7,
    minRowsPerSplit: 2,
    types: { c: 'categorical' },
    ...learner,
  });
  const fresh = randomTable({ ...shape, seed: shape.seed + 1, rows, categories: shape.categories + 2 }).data;
  return { model, fresh, block: matchFeatures(fresh, model.features) };
}

function slowLeaf(tree, { columns }, row) {
  let node = 0;
  while (!isLeaf(tree, node))
    node = firstChildOf(tree, node) + branchOf(tree, node, columns[featureOf(tree, node)][row], false);
  return node;
}

const inPlaceFinder = (block) => (tree, rows) => {
  const leaves = new Int32Array(block.rowCount);
  partInPlace(tree, block.columns, rows.slice(), leaves);
  return leaves;
};

// A node has bits for 30 categories. With 3,000, the small splits are too sparse for a bitmap in a joined forest.
const CATEGORIES = [3, 30, 31, 100, 3000];
const shapesOf = (categories, limits) =>
  tableShapes({
    rows: fc.constant(Math.max(400, 3 * categories)),
    categories: fc.constant(categories),
    ...limits,
  });
const check = (shapes, holds) => fc.assert(fc.property(shapes, holds), { seed: 8, numRuns: 5 });

function expectSlowLeaves(finderFor, { model: { forest }, block }) {
  const findLeaves = finderFor(block, forest);
  const everyRow = indices(block.rowCount);
  for (const rows of [everyRow, everyRow.filter((row) => row % 3 === 1), everyRow.slice(5, 6)]) {
    for (const tree of forest.trees) {
      const leaves = findLeaves(tree, rows);
      expect([...rows].map((row) => leaves[row])).toEqual([...rows].map((row) => slowLeaf(tree, block, row)));
    }
  }
}

describe('the lockstep kernel', () => {
  const numbersOnly = { features: ['a', 'b'] };

  it('finds the leaves of the slow walk', () =>
    check(shapesOf(3, { gaps: fc.constant(0) }), (shape) =>
      expectSlowLeaves(lockstepFinder, forestAndRows(shape, numbersOnly, 700)),
    ));

  it('declines rows with missing values', () =>
    check(shapesOf(3, { gaps: fc.constant(0.2) }), (shape) => {
      const { model, block } = forestAndRows(shape, numbersOnly);
      expect(lockstepFinder(block, model.forest)).toBeUndefined();
    }));
});

describe.each(CATEGORIES)('with %i categories', (categories) => {
  it('both partitioning kernels find the leaves of the slow walk', () =>
    check(shapesOf(categories), (shape) => {
      const made = forestAndRows(shape);
      expectSlowLeaves(partitionFinder, made);
      expectSlowLeaves(inPlaceFinder, made);
    }));

  it('both kernels for one row add up the leaves of the slow walk', () =>
    check(shapesOf(categories), (shape) => {
      const voting = shape.classes && shape.seed % 2 ? { voting: 'hard' } : {};
      const features = shape.seed % 3 ? {} : { features: ['a', 'b'] };
      const { model, block } = forestAndRows(shape, { ...voting, ...features });
      const answersBy = (countRow) => {
        const tally = new Tally(model.forest, block.rowCount, false);
        for (let row = 0; row < block.rowCount; row++)
          countRow(
            tally,
            Float64Array.from(block.columns, (cells) => cells[row]),
            row,
          );
        return tally.answers();
      };
      const slow = answersBy((tally, _, row) => {
        for (const tree of model.forest.trees) tally.addLeaf(tree, slowLeaf(tree, block, row), row);
      });
      expect(answersBy(countRowPlainly)).toEqual(slow);
      // So small a forest is joined within its first few rows.
      expect(answersBy(countRowQuickly)).toEqual(slow);
    }));
});

const shapes = tableShapes({ rows: fc.constantFrom(30, 900), categories: fc.constantFrom(3, 40, 700) });

/** Each row's answer, from the readable view of every tree. */
function slowAnswers(model, data) {
  const { trees } = model.forest;
  const answers = data.y.map(() => new Array(model.classes?.length ?? 1).fill(0));
  for (const tree of trees) {
    const numbered = { ...data, y: data.y.map((_, row) => row) };
    for (const { rows, answer } of routeRows(model, numbered, tree).filter(({ split }) => !split)) {
      const likeliest = answer.findIndex((part) => part > Math.max(...answer) - 1e-12);
      const vote = model.options.voting === 'hard' ? answer.map((_, k) => +(k === likeliest)) : answer;
      for (const { y: row } of rows)
        for (const [k, part] of vote.entries()) answers[row][k] += part / trees.length;
    }
  }
  return answers;
}

it('gives the answers of the slow walk: in blocks, row by row and after loading, from both entries', () => {
  const holds = (shape, features, noise, freshRows) => {
    const voting = shape.classes && shape.seed % 3 === 0 ? 'hard' : 'soft';
    // With many features and few trees, the columns are read where they lie.
    const learner = {
      voting,
      ...(voting === 'soft' && { shrinkage: shape.seed % 2 }),
      ...(noise ? { trees: 2 } : { features }),
    };
    const { model, fresh } = forestAndRows({ ...shape, noise }, learner, freshRows);
    const answersOf = (model) =>
      model.classes ? model.probabilities(fresh) : model.predict(fresh).map((value) => [value]);
    const answers = answersOf(model);
    const slow = slowAnswers(model, fresh).flat();
    expect(Math.max(...answers.flat().map((value, at) => Math.abs(value - slow[at])))).toBeLessThan(1e-12);

    const rows = fresh.y.map((_, row) => model.features.map(({ name }) => fresh[name][row]));
    for (const loaded of [loadModel(model.toBytes()), scoring.loadModel(model.toBytes())]) {
      expect(answersOf(loaded)).toEqual(answers);
      expect(rows.map((row) => loaded.predictOne(row))).toEqual(model.predict(fresh));
    }
  };
  const featureLists = fc.constantFrom(['a', 'b'], ['a', 'b', 'c']);
  fc.assert(fc.property(shapes, featureLists, fc.constantFrom(0, 0, 12), fc.constantFrom(1, 5, 700), holds), {
    seed: 8,
    numRuns: 50,
  });
});

it('gives the same answers on workers, as the forests that they keep come and go', async () => {
  const shape = { seed: 1, rows: 500, levels: 1e9, categories: 40, classes: 3, gaps: 0.2 };
  const made = [
    forestAndRows(shape, { trees: 50 }, 25_000),
    forestAndRows({ ...shape, classes: 2, gaps: 0 }, { trees: 50, features: ['a', 'b'] }, 25_000),
  ];
  // Workers have a copy of the job of their own.
  const runHere = vi.spyOn(predictJob, 'run');
  onTestFinished(() => runHere.mockRestore());
  for (const { model, fresh } of [made[0], made[1], made[0]]) {
    expect(await predictAsync(model, fresh, { threads: 2 })).toEqual(model.predict(fresh));
    expect(await predictAsync(model, fresh, { probabilities: true })).toEqual(model.probabilities(fresh));
  }
  expect(runHere).not.toHaveBeenCalled();
});

it('gives no probabilities for a regression', async () => {
  const { model, fresh } = forestAndRows({
    seed: 1,
    rows: 50,
    levels: 5,
    categories: 3,
    classes: 0,
    gaps: 0,
  });
  await expect(predictAsync(model, fresh, { probabilities: true })).rejects.toMatchObject({
    code: 'WRONG_TASK',
  });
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
