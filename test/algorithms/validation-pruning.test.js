import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../bench/tables/random.js';
import { crossValidate, evaluate, loadModel, toText, trainSync, treeSteps } from '../../src/index.js';
import { readTable } from '../../src/node.js';
import { viewTree } from '../../src/tree/view.js';
import { copse, scratchFolder } from '../support/cli.js';
import { dataPath, noData } from '../support/data.js';
import { learn, refusal, times } from '../support/learners.js';

const inScratch = scratchFolder();

describe.skipIf(noData)("the worked example of Zhou's Machine Learning, section 4.3", () => {
  // The book breaks ties for 脐部 and for the good melons, so those come first.
  const features = ['脐部', '色泽', '根蒂', '敲声', '纹理', '触感'];
  async function pruned(prune) {
    const melons = (await readTable(dataPath('watermelon-2.0.csv')))
      .toRecords()
      .map((melon) => ({ ...melon, y: melon.好瓜 === '是' ? 'good' : 'poor' }));
    const validation = melons.filter(({ 编号 }) => [4, 5, 8, 9, 11, 12, 13].includes(编号));
    const training = melons.filter((melon) => !validation.includes(melon));
    const model = learn(training, { algorithm: 'id3', features, ...(prune && { prune, validation }) });
    const percent = (share) => (100 * share).toFixed(1);
    const trials = treeSteps(model, training).flatMap(({ chosen, validation: trial }) =>
      trial
        ? `${trial.feature} ${percent(trial.withoutSplit)} ${percent(trial.withSplit)} ${chosen ? 'yes' : 'no'}`
        : [],
    );
    return [percent(evaluate(model, validation).accuracy), ...trials];
  }

  test('the full tree gets three of the seven right', async () => {
    expect(await pruned()).toEqual(['42.9']);
  });

  test('pre-pruning leaves a stump', async () => {
    expect(await pruned('pre')).toEqual([
      '71.4',
      '脐部 42.9 71.4 yes',
      '色泽 71.4 57.1 no',
      '根蒂 71.4 71.4 no',
    ]);
  });

  test('post-pruning removes two splits, and keeps those that tie', async () => {
    expect(await pruned('post')).toEqual([
      '71.4',
      '脐部 42.9 71.4 yes',
      '色泽 71.4 57.1 no',
      '根蒂 57.1 57.1 yes',
      '色泽 57.1 57.1 yes',
      '纹理 57.1 42.9 no',
    ]);
  });
});

function noisyRows(count, seed) {
  const random = seededRandom(seed);
  const sometimes = (value) => (random.below(8) === 0 ? null : value);
  return times(count, () => {
    const [a, b, c] = [random.below(3), random.below(10), random.below(20)];
    const amount = a + b / 4 + random.below(20) / 10;
    const cells = { a: sometimes('pqr'[a]), b: sometimes(b), c, w: 1 + random.below(3) };
    return { ...cells, amount, y: 'xyz'[Math.min(2, Math.floor(amount / 2))] };
  });
}

/** By the definition: the whole tree is scored afresh for each split. Gives the paths of the leaves, and the loss. */
function slowPrune(full, validation, when) {
  const nodes = viewTree(full.forest.trees[0], full.forest);
  const isCut = nodes.map(({ split }) => !split || when === 'pre');
  function answerOf({ id, split, children, weight, answer }, row) {
    if (isCut[id]) return answer;
    const { name, categories } = full.features[split.feature];
    const cell = row[name];
    if (cell === null && split.gaps === 'spread') {
      const parts = children.map((child) => answerOf(nodes[child], row).map((p) => p * nodes[child].weight));
      return answer.map((_, k) => parts.reduce((sum, part) => sum + part[k], 0) / weight);
    }
    const code = split.cuts ? split.cuts.filter((cut) => cut < cell).length : categories?.indexOf(cell);
    let branch;
    if (cell === null) branch = { left: 0, right: 1, branch: children.length - 1 }[split.gaps];
    else if (split.kind === 'threshold') branch = Number(cell > split.threshold);
    else if (split.kind === 'subset')
      branch = Number(split.right.includes(code) || (!split.left.includes(code) && split.others === 'right'));
    else branch = split.categories.indexOf(code);
    if (branch === -1 && split.gaps === 'spread') return answerOf(nodes[id], { ...row, [name]: null });
    return branch >= 0 ? answerOf(nodes[children[branch]], row) : answer;
  }
  const loss = () =>
    validation.reduce((sum, row) => {
      const answer = answerOf(nodes[0], row);
      if (!full.classes) return sum + row.w * (answer[0] - row.amount) ** 2;
      const best = answer.findIndex((p) => p > Math.max(...answer) - 1e-9);
      return sum + row.w * Number(full.classes[best] !== row.y);
    }, 0);
  function tryChanging(id) {
    const before = loss();
    isCut[id] = !isCut[id];
    if (loss() > before - 1e-9) isCut[id] = !isCut[id];
  }
  function visit({ id, split, children }) {
    if (!split) return;
    if (when === 'pre') tryChanging(id);
    if (!isCut[id])
      for (const child of when === 'pre' ? children : children.toReversed()) visit(nodes[child]);
    if (when === 'post') tryChanging(id);
  }
  visit(nodes[0]);
  return leafPaths(nodes, ({ id }) => isCut[id]);
}

function leafPaths(nodes, isLeaf = ({ split }) => !split, node = nodes[0], path = '') {
  if (isLeaf(node)) return [`${path} ${node.weight.toFixed(6)}`];
  return node.children.flatMap((child, at) => leafPaths(nodes, isLeaf, nodes[child], `${path}/${at}`));
}

describe.each(['pre', 'post'])('%s-pruning', (prune) => {
  test.each([
    { algorithm: 'id3' },
    { algorithm: 'id3', numericSplits: 'threshold' },
    { algorithm: 'id3', numericSplits: 'threshold', spreadMissing: true },
    { algorithm: 'c45', prune: false },
    { algorithm: 'cart' },
    { algorithm: 'cart', target: 'amount' },
  ])('of %j is as the definition has it', (learner) => {
    const options = { features: ['a', 'b', 'c'], weightColumn: 'w', ...learner };
    for (let seed = 0; seed < 8; seed++) {
      const [rows, validation] = [noisyRows(80, seed), noisyRows(60, 100 + seed)];
      const { forest } = learn(rows, { ...options, prune, validation });
      expect(leafPaths(viewTree(forest.trees[0], forest))).toEqual(
        slowPrune(learn(rows, options), validation, prune),
      );
    }
  });
});

describe('validation', () => {
  const rows = noisyRows(200, 1);
  const cart = { algorithm: 'cart', features: ['a', 'b', 'c'], prune: 'post' };

  test('data stays out of the model, and the figures are saved', () => {
    const validation = noisyRows(50, 2).map((row) => ({ ...row, note: 'private' }));
    const model = learn(rows, { ...cart, validation });
    expect(model.options).not.toHaveProperty('validation');
    expect(JSON.stringify(model)).not.toContain('private');
    const [root] = treeSteps(loadModel(model.toBytes()), rows);
    expect(root.validation.withSplit).toBeCloseTo(evaluate(model, validation).accuracy, 6);
  });

  test('a share is held out of each class, and the options give the same tree again', () => {
    const model = learn(rows, { ...cart, validation: { fraction: 0.25 } });
    const [root] = treeSteps(model, rows);
    expect([root.weight, model.header.pruning.rowCount]).toEqual([150, 50]);
    for (const [k, label] of model.classes.entries())
      expect(Math.abs(root.classWeights[k] - 0.75 * rows.filter(({ y }) => y === label).length)).toBeLessThan(
        1,
      );
    expect(toText(trainSync(rows, model.options))).toBe(toText(model));
  });

  test('each fold holds out a share of its own', async () => {
    const options = { ...cart, target: 'y', validation: { fraction: 0.3 } };
    expect((await crossValidate(rows, options, { folds: 3 })).mean.accuracy).toBeGreaterThan(0.5);
    await expect(crossValidate(rows, { ...options, validation: rows })).rejects.toThrow(
      refusal('BAD_OPTION'),
    );
  });

  test.each([
    [{}, 'BAD_OPTION', /needs rows/],
    [{ validation: rows, prune: undefined }, 'BAD_OPTION', /judge the splits/],
    [{ validation: rows, algorithm: 'forest' }, 'BAD_OPTION', /single tree/],
    [{ validation: rows, algorithm: 'c45', pruneConfidence: 0.1 }, 'BAD_OPTION', /does nothing/],
    [{ validation: { fraction: 1 } }, 'BAD_OPTION', /below 1/],
    [{ validation: [] }, 'BAD_DATA', /`validation`: No row/],
    [{ validation: [{ ...rows[0], y: 'other' }] }, 'BAD_DATA', /training classes/],
    [{ validation: { a: ['p'], y: ['x'] } }, 'MISSING_COLUMN', /`validation`.*"b", "c"/],
  ])('refusal %#', (options, code, pattern) => {
    expect(() => learn(rows, { ...cart, ...options })).toThrow(refusal(code, pattern));
  });

  test('a file is read as the training file was, and the steps need only the model', async () => {
    const [training, validation, model] = ['train.csv', 'validation.csv', 'tree.copse'].map(inScratch);
    writeFileSync(training, 'code,y\n7,a\n7,a\n12,b\nA3,a\n');
    writeFileSync(validation, 'y,code\na,7\nb,12\n');
    const flags = ['-t', 'y', '-a', 'id3', '--prune', 'pre', '--validation', validation];
    expect((await copse(['train', training, ...flags, '-o', model])).stdout).toMatch(/2 validation rows/);
    const { stdout } = await copse(['show', model, training, '--steps']);
    expect(stdout).toContain('accuracy 50.0% without the split and 100.0% with it, so it is made');
  });
});
