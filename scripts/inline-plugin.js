import { mkdir, writeFile } from 'node:fs/promises';
import { posix } from 'node:path';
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

/** The kernels' statements stay as they are written, and their names stay for stack traces and profiles. */
const SHORT_NAMES_ONLY = { compress: false, mangle: { keepNames: true } };

export const bundleWorker = once(
  async () => (await bundleScript('src/worker.ts', { minify: SHORT_NAMES_ONLY })).code,
);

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

const moduleOf = async (source) => `export default ${JSON.stringify(await source())};`;

/** Serves each script as a string, the one form that survives every user's bundler. Those `unused` are empty. */
export function inlinePlugin({ unused = [] } = {}) {
  return {
    name: 'inline-scripts',
    resolveId: (id) => (SOURCES.has(id) ? `\0${id}` : null),
    load(id) {
      const source = unused.includes(id.slice(1)) ? () => '' : SOURCES.get(id.slice(1));
      return source ? moduleOf(source) : null;
    },
  };
}

const fileOf = (id) => `scripts/${id.slice('virtual:'.length)}.js`;

/** Writes those strings as modules in `dist`, once for the library and the command. */
export async function writeScriptModules() {
  await mkdir('dist/scripts', { recursive: true });
  for (const [id, source] of SOURCES) await writeFile(`dist/${fileOf(id)}`, await moduleOf(source));
}

/** Imports the modules of `writeScriptModules`. */
export const scriptModulesPlugin = {
  name: 'script-modules',
  resolveId: (id) => (SOURCES.has(id) ? { id, external: true, moduleSideEffects: false } : null),
  renderChunk: (code, { fileName }) =>
    code.replace(/(?<=^import .*")virtual:[\w-]+/gm, (id) =>
      `./${posix.relative(posix.dirname(fileName), fileOf(id))}`.replace('./../', '../'),
    ),
};
