import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FOLD_OPTIONS } from '../../src/options/folds.js';
import { LEARNER_GROUPS } from '../../src/options/learner-options.js';
import { PREDICT_OPTIONS, RUN_OPTIONS } from '../../src/options/run.js';
import { READ_OPTIONS } from '../../src/read/options.js';
import { METRICS } from '../../src/tasks/metrics/metric.js';

const page = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');

/** Each row of a section's table of options, by the option's name. */
function rowsUnder(heading) {
  const section = page('options')
    .split(/^#+ /m)
    .find((text) => text.startsWith(`${heading}\n`));
  const rows = [...section.matchAll(/^\| `(\w+)` +\| (.*?) *\|(.*)/gm)];
  return Object.fromEntries(rows.map(([, name, usual, meaning]) => [name, { usual, meaning }]));
}

const asCode = (value) =>
  JSON.stringify(value)
    .replace(/^\{"(\w+)":(.*)\}$/, '{ $1: $2 }')
    .replaceAll('"', "'");

test.each(Object.entries({ ...LEARNER_GROUPS, Running: RUN_OPTIONS, Predicting: PREDICT_OPTIONS }))(
  '"%s" has a row for each option, with its default and its choices',
  (heading, table) => {
    const rows = rowsUnder(heading);
    expect(Object.keys(rows).sort()).toEqual(Object.keys(table).sort());
    for (const [name, { default: usual, choices = [] }] of Object.entries(table)) {
      if (usual !== undefined && typeof usual !== 'function')
        expect(rows[name].usual.replaceAll('`', ''), name).toBe(asCode(usual));
      for (const choice of choices.filter((choice) => typeof choice === 'string'))
        expect(rows[name].meaning, name).toContain(asCode(choice));
    }
  },
);

test.each([
  ['data', READ_OPTIONS],
  ['evaluation', FOLD_OPTIONS],
  ['evaluation', METRICS],
])('docs/%s.md names each entry of its table', (name, table) => {
  expect(Object.keys(table).filter((option) => !page(name).includes(`\`${option}`))).toEqual([]);
});
