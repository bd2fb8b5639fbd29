import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { licenseOf, packagesOf } from './licenses.js';

/** An entry and all that it imports, as one classic script. With a `name`, it declares that as the entry's exports. */
async function bundleScript(entry, { minify = false, name } = {}) {
  const { output } = await build({
    input: fileURLToPath(new URL(`../${entry}`, import.meta.url)),
    output: { format: 'iife', strict: true, comments: false, minify, name },
    write: false,
  });
  return output[0];
}

const once = (make, made) => () => (made ??= make());

export const bundleWorker = once(async () => (await bundleScript('src/worker.ts')).code);

function fitForElement(code) {
  if (/<\/script|<!--/i.test(code)) throw new Error('A bundled script would end its own element.');
  return code;
}

const bundleReport = once(async () => {
  const script = await bundleScript('src/report/view/page.tsx', { minify: true });
  // Every report is a copy of the plotting library, so it carries the licences.
  return fitForElement(`/*\n${packagesOf(script.moduleIds).map(licenseOf).join('\n\n')}\n*/\n${script.code}`);
});

const bundleExportRuntime = once(async () => {
  const script = await bundleScript('src/export/javascript/runtime/runtime.ts', {
    minify: true,
    name: 'runtime',
  });
  return fitForElement(script.code);
});

const SOURCES = new Map([
  ['virtual:worker-source', bundleWorker],
  ['virtual:report-source', bundleReport],
  ['virtual:export-runtime', bundleExportRuntime],
]);

/** Serves each script as a string, the one form that survives every user's bundler. */
export function inlinePlugin() {
  return {
    name: 'inline-scripts',
    resolveId: (id) => (SOURCES.has(id) ? `\0${id}` : null),
    async load(id) {
      const source = SOURCES.get(id.slice(1));
      return source ? `export default ${JSON.stringify(await source())};` : null;
    },
  };
}
