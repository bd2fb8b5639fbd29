import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import * as copse from '../../src/index.js';
import { launchBrowser, noBrowser, openPage } from '../support/browser.js';
import { ISOLATION, serveFolder } from '../support/static-site.js';
import { sampleFiles } from './sample-files.js';
import { runScenario } from './scenario.js';

const STRICT = { 'Content-Security-Policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };

describe.skipIf(noBrowser)('the library from a plain module script', () => {
  let browser;
  let expected;
  beforeAll(async () => {
    browser = await launchBrowser();
    expected = (await runScenario(copse, copse, sampleFiles)).results;
  });
  afterAll(() => browser.close());

  async function runInPage(headers, setUp = '') {
    const pages = {
      '/index.html': '<link rel="icon" href="main.js"><script type="module" src="main.js"></script>',
      '/scenario.js': readFileSync('test/browser/scenario.js'),
      '/main.js': `
        import * as copse from './browser/copse.js';
        import * as scoring from './browser/predict.js';
        import { runScenario } from './scenario.js';
        ${setUp}
        globalThis.outcome = runScenario(copse, scoring, ${JSON.stringify(sampleFiles)})
          .catch(({ code, message }) => ({ code, message }));`,
    };
    const site = await serveFolder('dist', { headers, pages });
    const { page, errors } = await openPage(browser);
    onTestFinished(() => page.close().then(site.close));
    await page.goto(site.url);
    return { ...(await page.evaluate(() => globalThis.outcome)), errors };
  }

  test("gives Node's models on workers that share memory, where the page is isolated", async () => {
    expect(await runInPage(ISOLATION)).toEqual({
      results: expected,
      workers: 2,
      sharesMemory: true,
      errors: [],
    });
  });

  test("gives Node's models on workers that get copies, where it is not", async () => {
    expect(await runInPage({})).toEqual({ results: expected, workers: 2, sharesMemory: false, errors: [] });
  });

  test('runs under a strict content security policy, given the address of copse/worker', async () => {
    const outcome = await runInPage({ ...ISOLATION, ...STRICT }, "copse.setWorkerUrl('/worker.js');");
    expect(outcome).toEqual({ results: expected, workers: 2, sharesMemory: true, errors: [] });
  });

  test('names the cure where the policy forbids its workers', async () => {
    const { code, message } = await runInPage(STRICT);
    expect([code, message]).toEqual(['WORKER_FAILED', expect.stringContaining('setWorkerUrl')]);
  });

  test('names a worker address that serves nothing', async () => {
    const { code, message } = await runInPage({}, "copse.setWorkerUrl('/absent.js');");
    expect([code, message]).toEqual(['WORKER_FAILED', expect.stringContaining('/absent.js')]);
  });
});
