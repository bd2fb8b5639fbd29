import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { licenseOf, packagesOf } from './licenses.js';

/** An entry and all that it imports, as one classic script. */
async function bundleScript(entry, { minify = false } = {}) {
  const { output } = await build({
    input: fileURLToPath(new URL(`../${entry}`, import.meta.url)),
    output: { format: 'iife', strict: true, comments: false, minify },
    write: false,
  });
  return output[0];
}

const once = (make, made) => () => (made ??= make());

export const bundleWorker = once(async () => (await bundleScript('src/worker.ts')).code);

const bundleReport = once(async () => {
  const script = await bundleScript('src/report/view/page.ts', { minify: true });
  // Every report is a copy of the plotting library, so it carries the licences.
  const code = `/*\n${packagesOf(script.moduleIds).map(licenseOf).join('\n\n')}\n*/\n${script.code}`;
  if (/<\/script|<!--/i.test(code)) throw new Error("The report's script would end its own element.");
  return code;
});

const SOURCES = new Map([
  ['virtual:worker-source', bundleWorker],
  ['virtual:report-source', bundleReport],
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
