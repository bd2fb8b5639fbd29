import { writeFile } from 'node:fs/promises';
import { build } from 'rolldown';
import { inlinePlugin } from './inline-plugin.js';
import { licenseOf } from './licenses.js';

/** The packages that every run loads. Finding and opening their files took as long as training on a small table. */
const INLINED = ['commander', 'fastest-levenshtein', 'get-east-asian-width', 'valibot'];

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
  await writeFile(
    'dist/cli.licenses.txt',
    INLINED.map((name) => licenseOf(`node_modules/${name}`)).join('\n\n'),
  );
}
