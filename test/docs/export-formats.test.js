import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXPORT_FORMATS } from '../../src/export/formats.js';

const pageOf = ({ purpose }) => (purpose === 'show' ? 'displays' : 'exports');

test.each(['displays', 'exports'])('docs/%s.md has a row for each format, and names its options', (page) => {
  const text = readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8');
  const [table] = text.match(/(^\|.*\n)+/m);
  const listed = [...table.matchAll(/^\|[^|]*\| `(\w+)` /gm)].map(([, name]) => name);
  const formats = EXPORT_FORMATS.filter((format) => pageOf(format) === page);
  expect(listed.sort()).toEqual(formats.map(({ name }) => name).sort());
  for (const option of formats.flatMap(({ optionNames }) => optionNames))
    expect(text).toContain(`\`${option}\``);
});
