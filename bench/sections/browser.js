import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseTable, train } from '../../dist/index.js';
import { launchBrowser, noBrowser } from '../../test/support/browser.js';
import { ISOLATION, serveFolder } from '../../test/support/static-site.js';
import { goTo, press, serveStudio, trainOn } from '../../test/support/studio.js';
import { figure, paragraph, printTable, ratio, whole } from '../markdown.js';
import { writeCsv } from '../tables/write.js';
import { bestOf, timed } from '../timing.js';

export const title = 'In the browser';

const dist = fileURLToPath(new URL('../../dist', import.meta.url));

/** The first run warms the workers up. */
async function bestWarm(repeats, measure) {
  await measure();
  return (await bestOf(repeats, measure)).seconds;
}

async function inChromium(browser, headers, { bytes, reading, learner }, repeats) {
  const site = await serveFolder(dist, { headers, pages: { '/index.html': '', '/table': bytes } });
  const page = await browser.newPage();
  try {
    await page.goto(site.url);
    await page.evaluate(async (reading) => {
      globalThis.copse = await import('/browser/copse.js');
      globalThis.table = await globalThis.copse.parseTable(
        await (await fetch('/table')).arrayBuffer(),
        reading,
      );
    }, reading);
    return await bestWarm(repeats, () =>
      page.evaluate(async (learner) => {
        const start = performance.now();
        await globalThis.copse.train(globalThis.table, learner);
        return { seconds: (performance.now() - start) / 1000 };
      }, learner),
    );
  } finally {
    await page.close();
    site.close();
  }
}

/** Returns what gives the longest wait of a 10 ms timer since it was last asked. */
async function watchForStalls(page) {
  await page.evaluate(() => {
    let last = performance.now();
    globalThis.waits = [];
    setInterval(() => {
      globalThis.waits.push(performance.now() - last);
      last = performance.now();
    }, 10);
  });
  return () => page.evaluate(() => globalThis.waits.splice(0).reduce((a, b) => Math.max(a, b), 0));
}

async function inStudio(browser, { path, learner: { target, trees, task, ignore } }) {
  const site = await serveStudio();
  const page = await browser.newPage();
  page.setDefaultTimeout(600_000);
  const rows = [];
  try {
    await page.goto(site.url);
    const longestWait = await watchForStalls(page);
    const measure = async (name, work) =>
      rows.push([name, figure((await timed(work)).seconds), whole(await longestWait())]);
    await measure('reading', async () => {
      await page.locator('input[type=file]').setInputFiles(path);
      await page.locator('.column').first().waitFor();
    });
    for (const name of ignore) await page.getByLabel(name, { exact: true }).selectOption('Leave out');
    await press(page, 'Next: train a model');
    await page.getByText('More options').click();
    await page.getByLabel('Trees', { exact: true }).fill(String(trees));
    await page.getByLabel('Kind of answer').selectOption(task);
    await longestWait();
    await measure('training, from cold', () => trainOn(page, target));
    await measure('the report', async () => {
      await goTo(page, 'Report');
      await page.locator('.chart svg').last().waitFor();
    });
  } finally {
    await page.close();
    site.close();
  }
  return rows;
}

export async function run(context) {
  if (noBrowser) return paragraph('Skipped: Chromium is not installed.');
  const { repeats, threads, quick } = context;
  const browser = await launchBrowser();
  try {
    for (const set of context.sets(['weather', 'mixed']).filter(({ header }) => header !== false)) {
      const loaded = (quick || !set.path) && context.load(set);
      const { target, task, ignore = [] } = loaded || set;
      const path = loaded ? writeCsv(loaded) : set.path;
      const job = { path, bytes: readFileSync(path), reading: { ignore: loaded ? [] : ignore } };
      job.learner = { target, task, ...job.reading, trees: context.trees(), threads };
      const table = await parseTable(job.bytes, job.reading);
      const node = await bestWarm(repeats, () => timed(() => train(table, job.learner)));
      const isolated = await inChromium(browser, ISOLATION, job, repeats);
      const copying = await inChromium(browser, {}, job, repeats);

      paragraph(
        `A default forest on ${set.name} (${whole(table.rowCount)} rows), in Chromium ${browser.version()}.`,
      );
      const times = { Node: node, 'Chromium, isolated': isolated, 'Chromium, not isolated': copying };
      printTable(
        ['where', 'seconds', 'over Node'],
        Object.entries(times).map(([name, seconds]) => [name, figure(seconds), ratio(seconds / node)]),
      );
      paragraph(
        'The same file in the studio, on all cores, with the longest wait of a 10 ms timer in the page.',
      );
      printTable(['step', 'seconds', 'longest wait, ms'], await inStudio(browser, job));
    }
  } finally {
    await browser.close();
  }
}
