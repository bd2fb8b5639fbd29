import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser, openPage } from '../support/browser.js';
import { serveFolder } from '../support/static-site.js';
import { dropFile, press, serveStudio, trainOn } from '../support/studio.js';

export const PHONE = { viewport: { width: 360, height: 700 } };

/** For a suite: returns `visit`, which also checks that the page logs no error and asks only for its own files. */
export function studioVisits() {
  let browser;
  let sites;
  beforeAll(async () => {
    browser = await launchBrowser();
    sites = { 'copse studio': await serveStudio(), 'a plain static host': await serveFolder('dist/studio') };
  });
  afterAll(async () => {
    for (const site of Object.values(sites)) site.close();
    await browser.close();
  });
  return async ({ site = 'copse studio', ...options } = {}) => {
    const { url } = sites[site];
    const { page, errors, requests } = await openPage(browser, options);
    page.setDefaultTimeout(60_000);
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
      expect(requests.filter((address) => !address.startsWith(url))).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** The bytes that a button gives, with the file's name as `fileName`. */
export async function download(page, name) {
  const saving = page.waitForEvent('download');
  await page.locator('main').getByRole('button', { name }).click();
  const saved = await saving;
  return Object.defineProperty(readFileSync(await saved.path()), 'fileName', {
    value: saved.suggestedFilename(),
  });
}

export const eventually = (get) => expect.poll(get, { timeout: 60_000 });
export const textOf = (locator) => eventually(() => locator.innerText());
export const field = (page, label) => page.getByLabel(label, { exact: true });
export const problemAt = (page, label) => field(page, label).locator('..').getByRole('alert');

export const csvOf = (header, rowCount, cellsOf, delimiter = ',') =>
  [header, ...Array.from({ length: rowCount }, (_, row) => cellsOf(row).join(delimiter))].join('\n');

/** From a new page to a model of one CART tree, unless another learner is named. */
export async function learn(page, csv, target, learner = 'CART') {
  await dropFile(page, 'table.csv', csv);
  await press(page, 'Next: train a model');
  await page.getByRole('radio', { name: new RegExp(`^${learner}`) }).check();
  await trainOn(page, target);
}
