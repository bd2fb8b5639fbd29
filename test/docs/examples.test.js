import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, describe, expect, it } from 'vitest';

const root = fileURLToPath(new URL('../..', import.meta.url));
const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(root, page), 'utf8');
const blocksOf = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);

// Examples write files, so they run in a folder that only looks like the repository.
const folder = mkdtempSync(join(tmpdir(), 'copse-docs-'));
mkdirSync(join(folder, 'node_modules'));
symlinkSync(root, join(folder, 'node_modules/copse'), 'junction');
for (const path of ['examples', 'node_modules/vega-datasets'])
  symlinkSync(join(root, path), join(folder, path), 'junction');
afterAll(() => rmSync(folder, { recursive: true }));

const node = (...words) => promisify(execFile)(process.execPath, words, { cwd: folder, maxBuffer: 1e8 });

describe.each(pages)('%s', (page) => {
  for (const [at, code] of blocksOf(page, 'js').entries()) {
    it(`runs example ${at + 1}`, () =>
      expect(node('--input-type=module', '--eval', code)).resolves.toBeDefined());
  }

  it('links only to files and headings that exist', () => {
    const anchorsOf = (path) =>
      [...textOf(path).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g)].filter(
      ([, file, anchor]) => {
        const path = file ? join(dirname(page), file) : page;
        return !existsSync(join(root, path)) || (anchor && !anchorsOf(path).includes(anchor));
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

it("runs the README's commands", async () => {
  const commands = blocksOf('README.md', 'sh').flatMap((block) => [...block.matchAll(/^npx copse (.*)$/gm)]);
  expect(commands).not.toEqual([]);
  for (const [, words] of commands)
    expect((await node(join(root, 'dist/cli.js'), ...words.split(' '))).stdout).not.toBe('');
});

it("runs the README's example", async () => {
  expect((await node(join(root, 'examples/penguins.js'))).stdout).toMatch(
    /accuracy of 100 trees: 0\.9.*Chinstrap/s,
  );
});
