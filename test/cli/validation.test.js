import { readFileSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { crossValidate, predictQuantiles, tune } from '../../src/index.js';
import { readModel, readTable } from '../../src/node.js';
import { copse, scratchFolder } from '../support/cli.js';
import { mixedRecords } from '../support/mixed-records.js';

const path = scratchFolder();
const data = path('data.csv');
writeFileSync(data, Papa.unparse(mixedRecords(200)));
const table = await readTable(data);
const recordsOf = (csv) => Papa.parse(csv, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;

describe('the command line', () => {
  it('shows precision and recall of a rare class, the threshold, and how rows are weighed', async () => {
    const rows = mixedRecords(400).map(({ size, colour, amount, steps }) => ({
      size,
      colour,
      big: amount > 6,
      w: 1 + steps,
    }));
    writeFileSync(path('rare.csv'), Papa.unparse(rows));
    writeFileSync(path('unweighted.csv'), Papa.unparse(rows, { columns: ['size', 'colour', 'big'] }));
    const learn = (...flags) =>
      copse(['train', path('rare.csv'), '-t', 'big', '--weight-column', 'w', ...flags]);
    expect((await learn()).stdout).toMatch(
      /400 rows, weighted\n.*precision of true +0\.\d+\n +recall of true +0\./s,
    );
    const { stdout } = await learn('--threshold', 'fn=10,fp=1', '-o', path('rare.copse'));
    expect(stdout).toContain(
      `true from a probability of ${(await readModel(path('rare.copse'))).threshold} up`,
    );
    expect((await copse(['evaluate', path('rare.copse'), path('rare.csv')])).stdout).toContain(
      '400 rows, weighted',
    );
    expect((await copse(['evaluate', path('rare.copse'), path('unweighted.csv')])).stderr).toContain(
      'each row counts once',
    );
  });

  it('cross-validates as the library does, with a column for the groups alone', async () => {
    const flags = [
      '-t',
      'kind',
      '-a',
      'cart',
      '--features',
      'size,colour',
      '--group-by',
      'town',
      '--folds',
      '3',
    ];
    const { stdout } = await copse(['cv', data, ...flags, '--predictions', path('held-out.csv')]);
    const options = { target: 'kind', algorithm: 'cart', features: ['size', 'colour'] };
    const { mean, std, predictions } = await crossValidate(table, options, { groupBy: 'town', folds: 3 });
    expect(stdout).toMatch(new RegExp(`accuracy +${mean.accuracy.toFixed(4)} +${std.accuracy.toFixed(4)}`));
    expect(recordsOf(readFileSync(path('held-out.csv'), 'utf8')).map((row) => row.prediction)).toEqual(
      predictions,
    );
  });

  it('writes held-out predictions of a date as dates', async () => {
    writeFileSync(path('days.csv'), `x,day\n${'0,2024-03-01\n1,2024-05-01\n2,2024-07-01\n'.repeat(4)}`);
    const flags = ['-t', 'day', '-a', 'cart', '--folds', '12', '--predictions', path('days-out.csv')];
    await copse(['cv', path('days.csv'), ...flags]);
    expect(readFileSync(path('days-out.csv'), 'utf8').split('\n')[1]).toMatch(/,2024-03-01\r?$/);
  });

  it('tunes over a grid of flags, and predicts intervals with the winner', async () => {
    const grid = ['--grid', 'max-depth=0,default', '--grid', 'features-per-split=100%'];
    const flags = ['-t', 'amount', '--trees', '5', '--quantiles', '-o', path('model')];
    const { stdout, stderr } = await copse(['tune', data, ...grid, ...flags]);
    expect(stdout).toContain('Best: --features-per-split 100%\n');
    expect(stderr).toContain('optimistic');
    const search = { grid: { maxDepth: [0, null], featuresPerSplit: [{ fraction: 1 }] } };
    const { model } = await tune(table, { target: 'amount', trees: 5, quantiles: true }, search);
    expect((await readModel(path('model'))).toJSON()).toEqual(model.toJSON());

    const predicted = await copse(['predict', path('model'), data, '--quantiles', '0.05,0.95']);
    const bounds = recordsOf(predicted.stdout).map((row) => [row['quantile_0.05'], row['quantile_0.95']]);
    expect(bounds).toEqual(predictQuantiles(model, table, [0.05, 0.95]));
  });

  it('writes tuned class weights as the flag takes them', async () => {
    const { stdout } = await copse([
      'tune',
      data,
      '-t',
      'kind',
      '-a',
      'cart',
      '--grid',
      'class-weights=low=5',
    ]);
    expect(stdout).toContain('Best: --class-weights low=5\n');
  });

  it.each([
    [['tune', '--grid', 'max-depth'], /max-depth=3,5,8/],
    [['tune', '--grid', 'max-dept=3'], /Did you mean --max-depth/],
    [['cv', '--folds', '1'], /--folds must be/],
    [['train', '--shards'], /--shards needs --redis/],
  ])('refuses %j as a bad call', async ([command, ...flags], message) => {
    expect(await copse([command, data, '-t', 'kind', ...flags])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});
