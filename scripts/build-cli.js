import { build } from 'rolldown';
import { scriptModulesPlugin } from './inline-plugin.js';
import { licensesPlugin } from './licenses.js';

/** The command is built apart from the library, so that the code of `copse train` is in one file, which starts quickly. */
export async function buildCli(isInstalled) {
  await build({
    input: { cli: 'src/cli/main.ts' },
    platform: 'node',
    external: isInstalled,
    plugins: [scriptModulesPlugin, licensesPlugin('cli.licenses.txt')],
    preserveEntrySignatures: false,
    output: { dir: 'dist', chunkFileNames: 'chunks/cli-[name]-[hash].js', comments: false },
  });
}
