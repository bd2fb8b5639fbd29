import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import * as library from '../../src/index.js';
import { noBrowser } from '../support/browser.js';
import { copse, scratchFolder } from '../support/cli.js';
import { cliPath } from '../support/paths.js';
import { dropFile, goTo, press, trainOn } from '../support/studio.js';
import { sampleFiles } from './sample-files.js';
import { sampleCsv } from './scenario.js';
import { download, field, PHONE, problemAt, studioVisits, textOf } from './studio-visits.js';

describe.skipIf(noBrowser)('the studio', () => {
  const inScratch = scratchFolder();
  const visit = studioVisits();
  beforeAll(() => {
    mkdirSync(inScratch('node_modules'));
    symlinkSync(resolve('.'), inScratch('node_modules/copse'));
  });

  /** What the command and the program that the page shows leave in `modelName`. */
  async function retrained(page, modelName) {
    const [command, program] = await page.locator('pre').allTextContents();
    const run = (...words) => {
      writeFileSync(inScratch(modelName), '');
      execFileSync(words[0], words.slice(1), { cwd: inScratch(), stdio: 'pipe' });
      return readFileSync(inScratch(modelName));
    };
    return [
      run('sh', '-c', command.replace(/^copse/, '"$0" "$1"'), process.execPath, cliPath),
      run(process.execPath, '--input-type=module', '--eval', program),
    ];
  }

  test.each([
    ['copse studio', true],
    ['a plain static host', false],
  ])("under %s, a dropped CSV becomes the command line's own model", async (site, isIsolated) => {
    const page = await visit({ site });
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(isIsolated);
    writeFileSync(inScratch('shapes.csv'), sampleCsv());
    await dropFile(page, 'shapes.csv', sampleCsv());
    await page.getByRole('heading', { name: '2,000 rows, 8 columns' }).waitFor();
    await textOf(page.locator('.column').first()).toMatch(/Number \(detected\).*\d+ missing values/s);
    await page.getByLabel('noise').selectOption('Leave out');
    await page.getByLabel('day').selectOption('Category');
    await press(page, 'Next: train a model');
    await page.getByText('More options').click();
    await page.getByLabel('Trees', { exact: true }).fill('120');
    await trainOn(page, 'kind');
    expect(page.workers().some((worker) => worker.url().endsWith('/worker.js'))).toBe(true);
    await press(page, 'Download the model');
    const model = await download(page, 'Model file');

    const flags = '--target kind --trees 120 --ignore noise --types day=categorical'.split(' ');
    await copse(['train', inScratch('shapes.csv'), ...flags, '--output', inScratch('own.copse')]);
    expect(model.equals(readFileSync(inScratch('own.copse')))).toBe(true);
    writeFileSync(inScratch('downloaded.copse'), model);
    const { status, stdout } = await copse([
      'predict',
      inScratch('downloaded.copse'),
      inScratch('shapes.csv'),
    ]);
    expect([status, stdout.trim().split('\n').length]).toEqual([0, 2001]);
  });

  test('training shows its progress, and cancelling keeps the earlier model', async () => {
    const page = await visit();
    await dropFile(page, 'shapes.csv', sampleCsv());
    await press(page, 'Next: train a model');
    await page.getByText('More options').click();
    const trees = page.getByLabel('Trees', { exact: true });
    await trees.fill('3');
    await trainOn(page, 'kind');
    await trees.fill('200000');
    await press(page, 'Train');
    await page.getByText(/Growing trees: [1-9][\d,]* of 200,000/).waitFor();
    await press(page, 'Cancel');
    await page.getByText('Cancelled.').waitFor();
    await press(page, 'Try again');
    await press(page, 'Cancel');
    await press(page, 'Download the model');
    expect(library.loadModel(await download(page, 'Model file')).treeCount).toBe(3);

    await goTo(page, 'Train');
    await trees.fill('150');
    await trainOn(page, 'kind');
    await page.getByText('150 trees').waitFor();
  });

  test('a broken file gets a message where it can be cured', async () => {
    const page = await visit();
    await dropFile(page, 'ragged.csv', 'a,b\n1,2\n3,4,5\n');
    await textOf(page.getByRole('alert')).toMatch(/[Ll]ine 3.*“Delimiter”/);
    expect(await page.locator('nav').getByRole('button', { name: 'Train' }).isDisabled()).toBe(true);

    await dropFile(page, 'windows.csv', Buffer.from('city,n\nZürich,1\nOslo,2\n', 'latin1'));
    await textOf(page.getByRole('alert')).toContain('“Encoding”');
    await page.getByLabel('Encoding').fill('windows-1252');
    await page.keyboard.press('Enter');
    await page.getByText('Zürich').waitFor();

    const rows = Array.from({ length: 200 }, (_, row) => `${row === 40 ? 'about 30' : row},${row % 4}`);
    await dropFile(page, 'ages.csv', ['age,grade', ...rows].join('\n'));
    await textOf(problemAt(page, 'age')).toMatch(
      /row 41.*"about 30" is not a number.*“Words for a missing value”/,
    );
    await page.getByLabel('Words for a missing value').fill('about 30');
    await page.keyboard.press('Enter');
    await press(page, 'Next: train a model');
    await press(page, 'Train');
    await textOf(problemAt(page, 'Kind of answer')).toContain('could be classes or amounts');
    await page.getByLabel('Kind of answer').selectOption('A class');
    await page.getByRole('alert').waitFor({ state: 'detached' });
    await page.getByText('More options').click();
    await page.getByLabel('Greatest depth').fill('deep');
    await press(page, 'Train');
    await textOf(problemAt(page, 'Greatest depth')).toContain('must be a whole number');
    expect(await page.getByRole('alert').count()).toBe(1);
  });

  test('every format opens under the strict policy', async () => {
    const page = await visit();
    for (const [name, bytes] of Object.entries(sampleFiles).filter(([name]) => !name.includes('1252'))) {
      await dropFile(page, name, Uint8Array.from(bytes));
      await textOf(page.locator('.column').first()).toMatch(/^age.*31 to/s);
    }
  });

  test('odd names stay text, in the page and in the command and program that it shows', async () => {
    const names = ['__proto__', "it's, $(echo x)", '<img src=x>', 'back\\', '-y `z`'];
    const rows = Array.from({ length: 30 }, (_, row) => [
      row % 3,
      row,
      `<b>${row % 2}</b>`,
      row,
      row % 2 ? 'a' : 'b',
    ]);
    const csv = [names.map((name) => `"${name}"`), ...rows].map((cells) => cells.join(';')).join('\n');
    writeFileSync(inScratch("-odd 'file'.csv"), csv);
    const page = await visit();
    await dropFile(page, "-odd 'file'.csv", csv);
    await page.getByLabel(names[0]).selectOption('Category');
    await page.getByLabel(names[3]).selectOption('Leave out');
    await page.getByLabel(names[1]).selectOption('Leave out');
    await press(page, 'Next: train a model');
    await page.getByRole('radio', { name: 'C4.5' }).check();
    await page.getByText('More options').click();
    await field(page, 'Pruning').selectOption('Off');
    await trainOn(page, names[4]);
    for (const step of ['Report', 'Tree', 'What if']) {
      await goTo(page, step);
      await textOf(page.locator('main')).toContain('<img src=x>');
      expect(await page.locator('main img').count()).toBe(0);
    }
    await goTo(page, 'Download');
    const model = await download(page, 'Model file');
    expect(await retrained(page, model.fileName)).toEqual([model, model]);
  });

  test('a second file is scored, and the exports are the library’s', async () => {
    const page = await visit();
    await page.getByRole('button', { name: 'Interviews' }).click();
    await press(page, 'Next: train a model');
    await trainOn(page, 'did_well');
    await goTo(page, 'Score');
    await dropFile(page, 'short.csv', 'level,lang\nMid,R\n');
    await textOf(page.getByRole('alert')).toContain('needs "tweets", "phd"');
    const lines = ['id,level,lang,tweets,phd,did_well', '1.50,Mid,R,no,no,true', '=1+1,Senior,NA,no,no,true'];
    await dropFile(page, 'new.csv', lines.join('\n'));
    expect(String(await download(page, 'Download the predictions')).split('\n')).toEqual([
      `${lines[0]},prediction,probability_false,probability_true`,
      `${lines[1]},true,0,1`,
      `'${lines[2]},false,1,0`,
      '',
    ]);
    await textOf(page.locator('.scores')).toMatch(/Accuracy\s+50\.0%/);
    await press(page, 'Report on these rows');
    await page.getByText('On 2 rows. The baseline').waitFor();
    expect(String(await download(page, 'Download the report'))).toContain('"rows":2,"isTrainingData":false');

    await goTo(page, 'Download');
    const model = library.loadModel(await download(page, 'Model as JSON'));
    const exports = {
      JavaScript: library.toJavaScript(model),
      ONNX: library.toOnnx(model),
      SQLite: library.toSql(model, { table: 'data', dialect: 'sqlite' }),
      Picture: library.toSvg(model),
      Rules: library.toRules(model),
    };
    for (const [name, content] of Object.entries(exports)) {
      expect(await download(page, new RegExp(`^${name}`))).toEqual(Buffer.from(content));
    }
    expect(String(await download(page, /^Report/))).toMatch(/^<!doctype html>/);
    expect((await download(page, /^JavaScript/)).fileName).toBe('interviews-did_well.mjs');
    await field(page, 'Key column for SQL').selectOption('lang');
    await field(page, 'Probabilities in SQL').check();
    const query = library.toSql(model, { dialect: 'duckdb', keep: ['lang'], probabilities: true });
    expect(String(await download(page, /^DuckDB/))).toBe(query);
  });

  test('it works by keyboard alone, at the width of a phone', async () => {
    const page = await visit(PHONE);
    async function tabTo(locator) {
      await locator.waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      for (let presses = 0; !(await locator.evaluate((node) => node === document.activeElement)); presses++) {
        expect(presses).toBeLessThan(60);
        await page.keyboard.press('Tab');
      }
    }
    async function enter(name, part = 'main') {
      await tabTo(page.locator(part).getByRole('button', { name }).first());
      await page.keyboard.press('Enter');
    }
    await enter('Interviews');
    await enter('Next');
    await enter('Train');
    await enter('Explore the tree');
    await textOf(page.locator('.gains')).toMatch(/entropy 0\.9403.*level \(chosen\)\s+0\.2467/s);
    await enter(/^level = Senior/);
    await textOf(page.locator('.gains')).toMatch(/5 rows.*tweets \(chosen\)\s+0\.9710/s);
    await page.keyboard.press('Enter');
    await textOf(page.locator('.gains')).toContain('5 rows');

    await enter('What if', 'nav');
    await textOf(page.getByRole('status')).toMatch(/Predicted did_well\s+false/);
    await tabTo(page.getByLabel('tweets'));
    await page.keyboard.press('ArrowDown');
    await textOf(page.getByRole('status')).toMatch(/Predicted did_well\s+true/);
    await textOf(page.locator('.reasons')).toMatch(/level is Senior\s+tweets is yes/);
  });
});
