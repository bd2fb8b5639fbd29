import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { toReport, trainSync } from '../../src/index.js';
import { readTable, writeModel } from '../../src/node.js';
import { launchBrowser, noBrowser, openPage } from '../support/browser.js';
import { copse, scratchFolder } from '../support/cli.js';
import { times } from '../support/learners.js';
import { interviewsPath } from '../support/paths.js';

const inScratch = scratchFolder();
const interviews = await readTable(interviewsPath);
const target = interviews.columns.at(-1).name;
const id3 = trainSync(interviews, { target, algorithm: 'id3' });

it('copse report writes what toReport gives, and not over its input', async () => {
  const [model, output] = [inScratch('id3.copse'), inScratch('cli.html')];
  await writeModel(model, id3);
  const [written, refused] = await Promise.all(
    [output, model].map((path) => copse(['report', model, interviewsPath, '--output', path])),
  );
  expect(written).toMatchObject({ status: 0, stderr: expect.stringContaining('learned from these rows') });
  expect(readFileSync(output, 'utf8')).toBe(await toReport(id3, interviews));
  expect(refused.status).toBe(2);
});

describe.skipIf(noBrowser)('the report in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  /** Opens the report at phone width, and checks what holds for every report. */
  async function withReport(model, data, check) {
    const address = pathToFileURL(inScratch('report.html'));
    writeFileSync(address, await toReport(model, data));
    const { page, errors, requests } = await openPage(browser, { viewport: { width: 360, height: 740 } });
    await page.goto(address.href);
    await page.locator('.chart:empty').first().waitFor({ state: 'detached' });
    await check(page, await page.locator('body').innerText());
    expect(errors).toEqual([]);
    expect(requests).toEqual([address.href]);
    expect(await page.locator('main').innerHTML()).not.toMatch(/NaN|undefined/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await page.close();
  }

  it('leads with out-of-bag scores on the training data, and has every part', async () => {
    await withReport(trainSync(interviews, { target, trees: 20 }), interviews, async (page, text) => {
      expect(text).toContain('This is the training data.');
      expect(await page.locator('h2').first().innerText()).toBe('Out-of-bag scores');
      expect(await page.locator('figcaption strong').allInnerTexts()).toEqual([
        'Confusion matrix',
        'ROC curve',
        'Out-of-bag error by number of trees',
        'Impurity importance',
        'Permutation importance',
        'SHAP summary',
        'Partial dependence',
        'The first of 20 trees',
      ]);
      expect(await page.locator('.chart svg').count()).toBe(9);
    });
  });

  it('folds and unfolds the tree, also by keyboard', async () => {
    await withReport(id3, interviews, async (page) => {
      const lines = () => page.locator('.copse-tree .row:visible').count();
      expect(await lines()).toBe(8);
      await page.getByRole('button', { name: 'Fold all', exact: true }).click();
      expect(await lines()).toBe(4);
      await page.getByRole('button', { name: 'Branches of level = Senior' }).press('Enter');
      expect(await lines()).toBe(6);
      await page.getByText('All rows').click();
      expect(await lines()).toBe(1);
    });
  });

  it('keeps hostile names as text', async () => {
    const names = [
      '</script><img src=x onerror=alert(1)>',
      "'); drop table t; --",
      `\${x}`,
      '<!--<script>',
      '__proto__',
    ];
    const rows = times(60, (i) => ({
      [names[0]]: names[i % 5],
      [names[4]]: i % 4,
      [names[3]]: names[((i % 5) % 3) + Number(i % 4 === 0)],
    }));
    await withReport(trainSync(rows, { target: names[3], algorithm: 'id3' }), rows, async (page, text) => {
      for (const name of names) expect(text).toContain(name);
      expect(await page.locator('img').count()).toBe(0);
      expect(await page.title()).toBe(`${names[3]}: model report`);
    });
  });

  it.each([
    [
      'regression on dates and gaps',
      'Residuals',
      (i) => ({ day: new Date(864e5 * i), x: i % 7 || null, y: i * 1.5 + (i % 7) }),
    ],
    ['a constant target', 'Nothing: it gives every row', (i) => ({ x: i % 3, y: 'same' })],
    ['40 classes', 'The 30 commonest of 40', (i) => ({ x: i % 40, y: `class ${i % 40}` })],
  ])('draws %s', async (_, expected, rowOf) => {
    const rows = times(120, rowOf);
    await withReport(trainSync(rows, { target: 'y', trees: 4 }), rows.slice(1), (_, text) => {
      expect(text).toContain(expected);
      expect(text).not.toContain('This is the training data');
    });
  });
});
