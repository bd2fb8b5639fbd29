import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { examplesOf, pages, root, runExamples, textOf } from './manual.js';

const project = mkdtempSync(join(tmpdir(), 'copse-docs-'));
mkdirSync(join(project, 'node_modules'));
symlinkSync(root, join(project, 'node_modules/copse'), 'junction');
afterAll(() => rmSync(project, { recursive: true }));

describe.each(pages)('%s', (page) => {
  if (examplesOf(page).length > 0)
    it('has examples that run', async () => expect(await runExamples(page, project)).not.toBe(''));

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

it('runs `npm run example`', () => {
  expect(execFileSync(process.execPath, ['examples/penguins.js'], { cwd: root, encoding: 'utf8' })).toMatch(
    /accuracy of 100 trees: 0\.9.*Chinstrap/s,
  );
});

it('prints what the README says that its example prints', async () => {
  const [, shown] = textOf('README.md').match(/^```text\n(.*?)^```/ms);
  expect(await runExamples('README.md', project)).toContain(shown);
});
