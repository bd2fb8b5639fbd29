/**
 * Installs the packed package in a new project, and checks that it trains on workers and gives Node's
 * models, byte for byte, under each bundler and runtime. Chromium, bun and deno must be on the PATH.
 */
import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { sampleFiles } from '../test/browser/sample-files.js';
import { launchBrowser, openPage } from '../test/support/browser.js';
import { ISOLATION, serveFolder } from '../test/support/static-site.js';
import { projectWithPackedCopse, repository, run } from './packed.js';

const project = projectWithPackedCopse('vite@8', 'esbuild@0.28', 'webpack@5');
const write = (name, content) => writeFileSync(join(project, name), content);
const importTool = (name) => import(pathToFileURL(createRequire(join(project, 'any.js')).resolve(name)));

const program = (ending) => `
  import * as copse from 'copse';
  import * as scoring from 'copse/predict';
  import { runScenario } from './scenario.js';
  const start = () => runScenario(copse, scoring, ${JSON.stringify(sampleFiles)});
  ${ending}`;
const html = (script) =>
  `<meta charset="utf-8"><link rel="icon" href="data:,"><script type="module" src="${script}"></script>`;

copyFileSync(join(repository, 'test/browser/scenario.js'), join(project, 'scenario.js'));
write('script.js', program('console.log(JSON.stringify(await start()));'));
write('page.js', program('globalThis.outcome = start();'));
write('index.html', html('./page.js'));

const runScript = (...command) => JSON.parse(run(project, ...command, 'script.js'));
const expected = runScript(process.execPath).results;
const browser = await launchBrowser();

async function visit(site) {
  const { page, errors } = await openPage(browser);
  try {
    await page.goto(site.url);
    const outcome = await page.evaluate(() => globalThis.outcome);
    assert.deepEqual(errors, []);
    return outcome;
  } finally {
    await page.close();
    await site.close();
  }
}

const visitFolder = async (folder, options) => visit(await serveFolder(join(project, folder), options));

async function viteBuild(headers) {
  const { build } = await importTool('vite');
  await build({ root: project, logLevel: 'warn' });
  return visitFolder('dist', { headers });
}

const CHECKS = {
  Bun: () => runScript('bun'),
  Deno: () => runScript('deno', 'run', '--quiet'),
  async 'Vite, dev server'() {
    const { createServer } = await importTool('vite');
    const server = await createServer({ root: project, logLevel: 'warn', server: { host: '127.0.0.1' } });
    await server.listen();
    return visit({ url: server.resolvedUrls.local[0], close: () => server.close() });
  },
  'Vite, build': () => viteBuild({}),
  async esbuild() {
    const { build } = await importTool('esbuild');
    const options = { entryPoints: ['page.js'], bundle: true, minify: true, outdir: 'esbuild' };
    assert.deepEqual((await build({ ...options, absWorkingDir: project })).warnings, []);
    return visitFolder('esbuild', { headers: ISOLATION, pages: { '/index.html': html('page.js') } });
  },
  async webpack() {
    const { default: webpack } = await importTool('webpack');
    const options = { context: project, entry: './page.js', output: { path: join(project, 'webpack') } };
    const stats = await new Promise((resolve, reject) =>
      webpack({ ...options, mode: 'production', performance: false }, (error, result) =>
        error ? reject(error) : resolve(result),
      ),
    );
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString('errors-warnings'));
    const page = html('main.js').replace(' type="module"', '');
    return visitFolder('webpack', { pages: { '/index.html': page } });
  },
  'a module script'() {
    const page = program('globalThis.outcome = start();')
      .replace("'copse'", "'./node_modules/copse/dist/browser/copse.js'")
      .replace("'copse/predict'", "'./node_modules/copse/dist/browser/predict.js'");
    return visitFolder('.', { pages: { '/page.js': page } });
  },
  'Vite, build, strict policy'() {
    const setUp = "import url from 'copse/worker?url'; copse.setWorkerUrl(url);";
    write('page.js', program(`${setUp} globalThis.outcome = start();`));
    const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:";
    return viteBuild({ ...ISOLATION, 'Content-Security-Policy': policy });
  },
};

for (const [name, check] of Object.entries(CHECKS)) {
  try {
    const start = performance.now();
    const { results, workers } = await check();
    assert.deepEqual(results, expected);
    assert.equal(workers, 2, 'Two workers should have grown trees.');
    console.log(`ok      ${name} (${Math.round((performance.now() - start) / 1000)} s)`);
  } catch (error) {
    console.error(`FAILED  ${name}\n${error.stack}`);
    process.exitCode = 1;
  }
}
await browser.close();
