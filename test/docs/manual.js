/** The manual's pages and their examples. scripts/check-package.js runs these too, where the package is installed. */
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
export const textOf = (page) => readFileSync(join(root, page), 'utf8');

/** Commands that start a server or need one have tests of their own. */
const runsAlone = (commands) => /^npx copse /m.test(commands) && !/copse studio|--redis/.test(commands);

/** A `js` block is a whole program, and a `ts` block is a fragment. */
export const examplesOf = (page) =>
  [...textOf(page).matchAll(/^```(js|sh)\n(.*?)^```/gms)]
    .map(([, language, code]) => ({ language, code }))
    .filter(({ language, code }) => language === 'js' || runsAlone(code));

/** Spares each command the start of npx. */
const NPX = 'npx() { shift; "$NODE" node_modules/copse/dist/cli.js "$@"; }';

/** Runs a page's examples in order, in an empty folder with the packages of `project`, and gives what they print. */
export async function runExamples(page, project) {
  const cwd = mkdtempSync(join(project, 'page-'));
  symlinkSync(join(project, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  const options = { cwd, env: { ...process.env, NODE: process.execPath }, maxBuffer: 1e8 };
  let printed = '';
  for (const { language, code } of examplesOf(page)) {
    const [program, ...words] =
      language === 'js'
        ? [process.execPath, '--input-type=module', '--eval', code]
        : ['sh', '-ec', `${NPX}\n${code}`];
    printed += (await promisify(execFile)(program, words, options)).stdout;
  }
  return printed;
}
