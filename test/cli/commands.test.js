import { readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { evaluate, trainSync } from '../../src/index.js';
import { readModel, readTable, writeModel } from '../../src/node.js';
import { copse, scratchFolder } from '../support/cli.js';
import { interviewsPath } from '../support/paths.js';

const inFolder = scratchFolder();
const [shops, forest, tree, regressor] = ['shops.csv', 'forest', 'tree', 'regressor'].map(inFolder);
const json = async (words) => JSON.parse((await copse([...words, '--json'])).stdout);

beforeAll(async () => {
  const rows = Array.from(
    { length: 60 },
    (_, i) => `${i + 1},${i % 10},${'abc'[i % 3]},${i * 1.5},${+(i % 10 > 6)}`,
  );
  writeFileSync(shops, `Id,size,kind,sales,open\n${rows.join('\n')}\n`);
  const table = await readTable(shops);
  await writeModel(forest, trainSync(table, { target: 'open', ignore: ['sales'], featuresPerSplit: 'all' }));
  await writeModel(regressor, trainSync(table, { target: 'sales', trees: 5 }));
  await writeModel(
    tree,
    trainSync(await readTable(interviewsPath), { target: 'did_well', algorithm: 'id3' }),
  );
});

describe.concurrent('train', () => {
  test("flags give the library's model, byte for byte", async () => {
    const flags =
      '--target open --ignore sales --trees 7 --sample-rows 30% --without-replacement --types size=categorical ' +
      '--class-weights 1=5,0=1 --features-per-split all --positive 0 --seed 4 --threads 1';
    const { status, stdout, stderr } = await copse([
      'train',
      shops,
      ...flags.split(' '),
      '-o',
      inFolder('flags'),
    ]);
    const expected = trainSync(await readTable(shops), {
      target: 'open',
      ignore: ['sales'],
      trees: 7,
      sampleRows: { fraction: 0.3 },
      withReplacement: false,
      types: { size: 'categorical' },
      classWeights: { 0: 1, 1: 5 },
      featuresPerSplit: 'all',
      positive: 0,
      seed: 4,
    });
    expect(status).toBe(0);
    expect(new Uint8Array(readFileSync(inFolder('flags')))).toEqual(expected.toBytes());
    expect(stdout).toMatch(/categorical +size \(10\), kind \(3\)\n +left out +Id, sales/);
    expect(stdout).toMatch(/accuracy +\d\.\d{4} +0\.7000/);
    expect(stderr).toBe(
      'note: Left out "Id": it counts the rows. Use it with --types Id=numeric, or name it in --features.\n' +
        'note: "size" alone gives the target "open" away, which usually means a leak. Unless it is known before the target is, leave it out with --ignore size.\n',
    );
  });

  test('it reads standard input, and says when the model is not saved', async () => {
    const words = ['train', '-', '-t', 'did_well', '-a', 'id3', '--json'];
    const { stdout, stderr } = await copse(words, { input: readFileSync(interviewsPath) });
    expect(JSON.parse(stdout)).toMatchObject({ nodeCount: 8, leafCount: 5, outOfBag: null, output: null });
    expect(stderr).toContain('not saved');
  });
});

describe.concurrent('predict', () => {
  test('kept cells come through as written, but formulas stay text', async () => {
    const input = 'code,kind,size\n007,a,9\n"x,""y""",zzz,0\n=1+1,b,8\n-1.50,c,\n';
    const { stdout, stderr } = await copse(['predict', forest, '-', '--keep', 'code'], { input });
    expect(stdout).toBe('code,prediction\n007,1\n"x,""y""",0\n\'=1+1,1\n-1.50,0\n');
    expect(stderr).toContain('"kind": a category that training never saw, in 1 row');
  });

  test('many groups of rows keep their order, and errors their row number', async () => {
    const rows = Array.from({ length: 70_000 }, (_, i) => `${i},${(i * 7) % 10},a\n`);
    const input = `n,size,kind\n${rows.join('')}`;
    const { stdout } = await copse(['predict', forest, '-', '--keep', 'n', '--threads', '2'], { input });
    const expected = rows.map((_, i) => `${i},${+((i * 7) % 10 > 6)}\n`);
    expect(stdout === `n,prediction\n${expected.join('')}`).toBe(true);
    const refusal = await copse(['predict', forest, '-', '--unseen', 'error'], {
      input: `${input}0,0,new\n`,
    });
    expect(refusal).toMatchObject({ status: 1, stderr: expect.stringContaining('row 70001') });
  });

  test("probabilities are the library's, under the names of the classes", async () => {
    const records = await json(['predict', forest, shops, '--probabilities', '--prediction-column', 'p']);
    const [model, table] = await Promise.all([readModel(forest), readTable(shops)]);
    expect(Object.keys(records[0])).toEqual(['p', 'probability_0', 'probability_1']);
    expect(records.map((record) => Object.values(record).slice(1))).toEqual(model.probabilities(table));
  });

  test('a row with no answer keeps its line, and a file with no rows its header', async () => {
    const header = 'level,lang,tweets,phd\n';
    const input = `${header}Intern,R,no,no\nMid,R,no,no\n`;
    const abstaining = await copse(['predict', tree, '-', '--unseen', 'abstain'], { input });
    expect(abstaining.stdout).toBe('prediction\n""\ntrue\n');
    expect((await copse(['predict', tree, '-'], { input: header })).stdout).toBe('prediction\n');
  });
});

describe.concurrent('evaluate, inspect and show', () => {
  test("evaluate gives the library's scores", async () => {
    const expected = evaluate(await readModel(forest), await readTable(shops), { positive: 0, threshold: 0 });
    expect(await json(['evaluate', forest, shops, '--positive', '0', '--threshold', '0'])).toEqual(expected);
  });

  test('evaluate shows the baseline, and warns of the training rows', async () => {
    const { stdout, stderr } = await copse(['evaluate', regressor, shops]);
    expect(stdout).toMatch(/always the mean\n +RMSE +[\d.]+ +25\.9772/);
    expect(stderr).toContain('learned from these rows');
  });

  test('inspect lists columns and gains', async () => {
    const { stdout } = await copse(['inspect', interviewsPath, '--target', 'did_well']);
    expect(stdout).toMatch(/level +categorical +0 +3 +Junior, Senior, Mid/);
    expect(stdout).toMatch(/0\.9403 bits\n.*\n +level +0\.2467 +1\.5774 +0\.1564/);
    const { columns, gains } = await json(['inspect', shops, '--target', 'size']);
    expect(columns[0]).toMatchObject({ name: 'Id', identifier: true, min: 1, max: 60 });
    expect(gains[0].feature).toBe('open');
  });

  test("show prints a tree, a forest's summary, or the steps", async () => {
    expect((await copse(['show', tree])).stdout).toContain('level = Mid → true');
    expect((await copse(['show', forest])).stdout).toContain('Forest of 100 CART trees');
    const { stdout } = await copse(['show', tree, interviewsPath, '--steps']);
    expect(stdout).toMatch(
      /level = Senior\n +5 rows \(false 3, true 2\), entropy 0\.9710\n.*\n +tweets .*chosen/,
    );
  });

  test("a table's control characters do not reach the terminal", async () => {
    const { stdout } = await copse(['inspect', '-'], { input: 'a\u001b[2J,b\nx\u001b[2J,1\ny,2\n' });
    expect(stdout).toContain('a\\u001b[2J');
    expect(stdout).not.toContain('\u001b');
  });
});

test.concurrent.each([
  [['trian'], 2, 'Did you mean train'],
  [['train', shops], 2, '--target'],
  [['train', shops, '-t', 'open', '--n-estimators', '5'], 2, 'Use --trees'],
  [['train', shops, '-t', 'open', '-a', 'cart', '--trees', '5'], 2, '--trees is for forests'],
  [['train', shops, '-t', 'size'], 1, '--task classification or --task regression'],
  [['train', inFolder('absent.csv'), '-t', 'open'], 1, 'no such file'],
  [['predict', shops, forest], 1, 'not a copse model'],
  [['predict', forest, interviewsPath], 1, '"size"'],
  [['predict', regressor, shops, '--probabilities'], 2, 'needs classes'],
  [['predict', forest, shops, '--keep', 'open', '--prediction-column', 'open'], 2, 'two columns'],
  [['predict', forest, shops, '--output', inFolder('out.xlsx')], 2, 'CSV or JSON'],
  [['show', tree, '--steps'], 2, 'training data'],
])('mistake %# ends in one message and no output', async (words, status, message) => {
  const outcome = await copse(words);
  expect(outcome).toEqual({ status, stdout: '', stderr: expect.stringContaining(message) });
  expect(outcome.stderr).not.toMatch(/\n\s+at /);
});

test('predictions are JSON in a file that is named so', async () => {
  await copse(['predict', forest, shops, '--output', inFolder('out.json')]);
  expect(JSON.parse(readFileSync(inFolder('out.json'), 'utf8'))[0]).toEqual({ prediction: 0 });
});
