import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parseTable, toReport, trainSync } from '../../src/index.js';
import { serveFolder } from '../support/static-site.js';
import { serveStudio } from '../support/studio.js';
import { OTHER_BROWSERS } from './other-browsers.js';
import { sampleCsv } from './scenario.js';

const csv = sampleCsv();
const table = await parseTable(csv);
const model = trainSync(table, { target: 'kind' });

/** Runs in the page, so it can use nothing from this file. Returns what each step showed, and the downloads. */
async function journey(csv) {
  const seen = { errors: [] };
  addEventListener('error', ({ message }) => seen.errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => seen.errors.push(String(reason)));
  addEventListener('securitypolicyviolation', ({ violatedDirective }) => seen.errors.push(violatedDirective));
  const blobs = [];
  URL.createObjectURL = (blob) => blobs.push(blob);
  HTMLAnchorElement.prototype.click = () => {};

  async function until(get) {
    while (!get()) {
      const problem = document.querySelector('[role=alert]');
      if (problem) throw new Error(problem.textContent);
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return get();
  }
  const find = (selector, start = '') =>
    until(() =>
      [...document.querySelectorAll(selector)].find(
        (node) => node.textContent.startsWith(start) && !node.disabled,
      ),
    );
  const press = async (name, part = 'main') => (await find(`${part} button`, name)).click();
  async function choose(name) {
    const picker = await find('input[type=file]');
    const transfer = new DataTransfer();
    transfer.items.add(new File([csv], name));
    picker.files = transfer.files;
    picker.dispatchEvent(new Event('change'));
  }
  async function download(name) {
    await press(name);
    await until(() => blobs.length);
    return blobs.pop();
  }

  await choose('shapes.csv');
  await press('Next');
  await press('Train');
  await press('Read the report');
  await find('svg[aria-label="SHAP summary"] circle');
  await press('Tree', 'nav');
  seen.root = (await find('.row')).textContent;
  await press('What if', 'nav');
  await find('.reasons h3', 'Why');
  seen.answer = (await find('[role=status] strong')).textContent;
  await press('Score', 'nav');
  await find('h2', 'Score');
  await choose('again.csv');
  seen.predictions = await (await download('Download the predictions')).text();
  await press('Download', 'nav');
  seen.model = (await new Response(await download('Model file')).bytes()).join();
  return seen;
}

function reportParts() {
  const sizes = [...document.querySelectorAll('.chart')].map(
    (chart) => chart.querySelector('svg')?.clientWidth,
  );
  return {
    titles: [...document.querySelectorAll('figcaption strong')].map(({ textContent }) => textContent),
    undrawn: sizes.filter((width) => !(width > 100)).length,
    isStyled: getComputedStyle(document.querySelector('.tiles')).display === 'grid',
    hasHoles: /NaN|undefined/.test(document.querySelector('main').innerHTML),
  };
}

for (const { name, isAbsent, start } of OTHER_BROWSERS) {
  describe.skipIf(isAbsent)(`in ${name}`, () => {
    let browser;
    let studio;
    let site;
    beforeAll(async () => {
      studio = await serveStudio();
      site = await serveFolder('dist/studio', { pages: { '/report.html': await toReport(model, table) } });
      browser = await start();
    });
    afterAll(async () => {
      studio?.close();
      site?.close();
      await browser?.close();
    });

    test("the studio goes from a table to Node's own model, byte for byte", async () => {
      const seen = await browser.run(studio.url, journey, csv);
      const predictions = model.predict(table);
      expect(seen).toMatchObject({
        errors: [],
        root: expect.stringContaining('2,000 rows'),
        answer: predictions[0],
      });
      expect(
        seen.predictions
          .trim()
          .split('\n')
          .slice(1)
          .map((line) => line.split(',')[8]),
      ).toEqual(predictions);
      expect(seen.model === model.toBytes().join()).toBe(true);
    });

    test('a saved report draws every chart', async () => {
      expect(await browser.run(`${site.url}report.html`, reportParts, null)).toEqual({
        titles: expect.arrayContaining([
          'ROC curve',
          'Reliability',
          'SHAP summary',
          'The first of 100 trees',
        ]),
        undrawn: 0,
        isStyled: true,
        hasHoles: false,
      });
    });
  });
}
