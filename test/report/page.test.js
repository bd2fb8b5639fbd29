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
  async function withReport(model, data, check, options = { smallGroups: true }) {
    const address = pathToFileURL(inScratch('report.html'));
    writeFileSync(address, await toReport(model, data, options));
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
        'Precision and recall',
        'Out-of-bag error by number of trees',
        'Importance',
        'SHAP summary',
        'Partial dependence',
        'The first of 20 trees',
      ]);
      expect(await page.locator('.chart svg').count()).toBe(8);
    });
  });

  it('leaves out the branches of a row or two by default, and says so', async () => {
    const check = async (page) => {
      await page
        .getByRole('button', { name: /2 leaves not shown/ })
        .first()
        .click();
      await page.getByText('would give away a row or two').waitFor();
      expect(await page.locator('.copse-tree .row').count()).toBe(4);
    };
    await withReport(id3, interviews, check, {});
  });

  it('folds and unfolds the tree, also by keyboard', async () => {
    await withReport(id3, interviews, async (page) => {
      const lines = () => expect.poll(() => page.locator('.copse-tree .row').count(), { timeout: 60_000 });
      await lines().toBe(8);
      await page.getByRole('button', { name: 'Fold all', exact: true }).click();
      await lines().toBe(4);
      await page.getByRole('button', { name: 'Branches of level = Senior' }).press('Enter');
      await lines().toBe(6);
      await page.getByText('All rows').click();
      await lines().toBe(1);
    });
  });

  it('writes long names in full, and keeps the labels of a scrolled matrix', async () => {
    const question = (topic) =>
      `How satisfied were you, all things considered, with the ${topic} at your last visit?`;
    const rows = times(300, (i) => ({
      [question('food')]: i % 5,
      [question('staff')]: i % 4,
      y: `class ${i % 20}`,
    }));
    await withReport(trainSync(rows, { target: 'y', trees: 4 }), rows, async (page) => {
      const shap = await page.getByRole('img', { name: 'SHAP summary' }).locator('.names').textContent();
      const bars = await page.locator('.copse-bars').first().innerText();
      for (const text of [shap, bars]) expect(text).toContain(question('staff'));
      const label = page.locator('.matrix tbody th').first();
      const { x } = await label.boundingBox();
      expect(
        await page
          .locator('.matrix')
          .evaluate((frame) => Object.assign(frame, { scrollLeft: 999 }).scrollLeft),
      ).toBeGreaterThan(0);
      expect((await label.boundingBox()).x).toBeCloseTo(x, 0);
    });
  });

  it('names the largest of the SHAP dots that lie together', async () => {
    const grade = (i) => (i < 3 ? 'rare' : i < 6 ? 'scarce' : i < 130 ? 'usual' : 'good');
    const rows = times(200, (i) => ({ grade: grade(i), y: i < 130 ? 1 + i / 1e3 : 5e9 }));
    await withReport(
      trainSync(rows, { target: 'y', algorithm: 'cart', maxDepth: 1 }),
      rows,
      async (page, text) => {
        const labels = await page
          .getByRole('img', { name: 'SHAP summary' })
          .locator('text')
          .allTextContents();
        expect(labels.filter((label) => /^(rare|scarce|usual|good)$/.test(label))).toEqual(['usual', 'good']);
        expect(text).toMatch(/\dB\b/);
      },
    );
  });

  it('moves along the precision-recall curve, and answers a click on a cut-off node', async () => {
    const rows = times(200, (i) => ({ x: i + 0.5, y: 'ab'[i % 2] }));
    await withReport(trainSync(rows, { target: 'y', algorithm: 'cart' }), rows.slice(2), async (page) => {
      await page.getByLabel('Try a threshold').fill('0');
      await page.getByText('At 0.00: precision 50.0%, recall 100.0%.').waitFor();
      await page.getByRole('button', { name: 'Unfold all' }).click();
      for (const block of await page.locator('.copse-tree > ul').all()) await block.scrollIntoViewIfNeeded();
      await page.getByRole('button', { name: /leaves not shown/ }).click();
      await page.getByText('the foot of a large tree').waitFor();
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
