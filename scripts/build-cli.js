import { readdir, readFile, writeFile } from 'node:fs/promises';
import { build } from 'rolldown';
import { inlinePlugin } from './inline-plugin.js';

/** The packages that every run loads. Finding and opening their files took as long as training on a small table. */
const INLINED = ['commander', 'fastest-levenshtein', 'get-east-asian-width', 'valibot'];

async function licenceOf(name) {
  const folder = `node_modules/${name}`;
  const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name}\n\n${await readFile(`${folder}/${file}`, 'utf8')}`;
}

/** The command is built apart from the library, so that all that `copse train` needs is in one file. */
export async function buildCli(isPackage) {
  await build({
    input: { cli: 'src/cli/main.ts' },
    platform: 'node',
    external: (id) => isPackage(id) && !INLINED.includes(id),
    plugins: [inlinePlugin()],
    preserveEntrySignatures: false,
    output: { dir: 'dist', chunkFileNames: 'chunks/cli-[name]-[hash].js', comments: false },
  });
  await writeFile('dist/cli.licenses.txt', (await Promise.all(INLINED.map(licenceOf))).join('\n\n'));
}
