import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { numberBound } from '../../src/describe/conditions/bounds.js';
import { outlineTree } from '../../src/describe/outline.js';
import { sourceOf } from '../../src/features/sources.js';
import { toDot, toJavaScript, toRules, toSql, toSvg, toText, trainSync } from '../../src/index.js';
import { viewTree } from '../../src/tree/view.js';
import { lacks } from '../support/needs.js';
import { AWKWARD, awkward, mixedRows, penguins, read, zigzag } from './tables.js';

const interviewTable = await read('examples/interviews.csv');
const target = interviewTable.columns.at(-1).name;
const interviews = trainSync(interviewTable, { target, algorithm: 'id3' });
const awkwardTree = trainSync(awkward, { target: 'toString', algorithm: 'id3' });
const cart = (data, options) => trainSync(data, { target: 'y', algorithm: 'cart', ...options });
const lines = (text) => text.trimEnd().split('\n');
const DISPLAYS = [toText, toRules, toDot, toSvg];

describe('text', () => {
  test("shows the textbook's tree", () => {
    const [yes, no] = interviews.classes.toReversed();
    expect(lines(toText(interviews))).toEqual([
      `${target} (14 rows)`,
      '├─ level = Junior',
      `│  ├─ phd = no → ${yes} (3 rows)`,
      `│  └─ phd = yes → ${no} (2 rows)`,
      `├─ level = Mid → ${yes} (4 rows)`,
      '└─ level = Senior',
      `   ├─ tweets = no → ${no} (3 rows)`,
      `   └─ tweets = yes → ${yes} (2 rows)`,
    ]);
  });

  test('folds below a depth', () => {
    expect(lines(toText(interviews, { maxDepth: 1 }))[1]).toMatch(/Junior → \w+ \(5 rows, 60%\) … 2 leaves$/);
  });

  test('shows bins as intervals, dates as dates and gaps as gaps', () => {
    const x = [0, 3, 5, 7, 10, null];
    expect(
      lines(toText(trainSync({ x, y: [...'abcdef'] }, { target: 'y', algorithm: 'id3' }))).slice(1),
    ).toEqual([
      '├─ x <= 2 → a (1 row)',
      '├─ x in (2, 4] → b (1 row)',
      '├─ x in (4, 6] → c (1 row)',
      '├─ x in (6, 8] → d (1 row)',
      '├─ x > 8 → e (1 row)',
      '└─ x is missing → f (1 row)',
    ]);
    expect(toText(cart({ at: [new Date('2024-03-01'), new Date('2024-03-03')], y: [...'ab'] }))).toContain(
      'at <= 2024-03-02 →',
    );
    expect(toText(cart({ x: [0, 0, null], y: [...'aab'] }))).toMatch(
      /x is present → a.*\n.*x is missing → b/,
    );
  });

  test('keeps the digits that tell values apart', () => {
    expect(toText(cart({ x: [1700000000, 1700000001], y: [...'ab'] }))).toContain('x <= 1700000000.5 ');
    const regressor = cart({ x: [1, 2], y: [1e9 + 0.25, 1e9 + 0.5] }, { task: 'regression' });
    expect(toText(regressor)).toMatch(/→ 1000000000\.25 .*\n.*→ 1000000000\.5 /);
  });
});

test('a threshold as written sorts short numbers as the threshold itself does', () => {
  const measured = fc.integer({ min: -99999, max: 99999 }).map((whole) => whole / 1000);
  const sortsAlike = fc.property(measured, measured, (a, b) => {
    const threshold = (a + b) / 2;
    const { text, isAbove } = numberBound(threshold, { exact: true });
    const written = Number(text);
    return [a, b, written].every(
      (value) => (isAbove ? value < written : value <= written) === value <= threshold,
    );
  });
  fc.assert(sortsAlike, { seed: 1, numRuns: 2000 });
  expect(numberBound((0.1 + 0.2) / 2)).toEqual({ text: '0.15', isAbove: false });
  expect(numberBound(Math.PI).text).toBe('3.14159…');
  expect(numberBound(Math.PI, { near: [Math.PI + 5e-8] }).text).toBe('3.1415926…');
});

describe('rules', () => {
  test('merge the conditions on a feature, and give support and confidence', () => {
    const model = cart({ x: [1, 1, 3, 3, 3, 3, 5, 5], y: [...'aabbbcaa'] });
    expect(lines(toRules(model))[1]).toBe('IF x in (2, 4] THEN y = b  [support 4 rows, 50%; confidence 75%]');
    expect(toRules(cart({ x: [1, 2], y: [...'aa'] }))).toMatch(/^ALWAYS y = a /);
  });

  const CALENDAR = {
    year: (date) => date.getUTCFullYear(),
    month: (date) => date.getUTCMonth() + 1,
    dayOfYear: (date) => (date - Date.UTC(date.getUTCFullYear(), 0, 0)) / 86_400_000,
    day: (date) => date.getUTCDate(),
    weekday: (date) => date.getUTCDay() || 7,
  };
  const rows = mixedRows(200, 3);
  test.each([{ algorithm: 'cart' }, { algorithm: 'cart', equalWidthBins: 6 }, { algorithm: 'id3' }])(
    "of %o cover each training row once, with the model's answer",
    (options) => {
      const model = trainSync(rows, { target: 'high', ignore: ['score', 'grade'], maxDepth: 6, ...options });
      const meets = (row, { kind, feature, gaps, intervals, codes, negated }) => {
        const { column, part } = sourceOf(model.forest, feature);
        const { name, categories } = model.features[column];
        if (row[name] === null) return gaps;
        const cell = part ? CALENDAR[part](row[name]) : row[name];
        if (kind === 'category') return codes.includes(categories.indexOf(cell)) !== negated;
        return intervals.some(({ above, upTo }) => cell > (above ?? -Infinity) && cell <= (upTo ?? Infinity));
      };
      const nodes = viewTree(model.forest.trees[0], model.forest);
      const rules = outlineTree(model, nodes)
        .filter(({ view }) => !view.split)
        .map(({ view, conditions }) => [conditions, [...view.answer]]);
      const answers = rows.map((row) =>
        rules
          .filter(([conditions]) => conditions.every((one) => meets(row, one)))
          .map(([, answer]) => answer),
      );
      expect(answers).toEqual(model.probabilities(rows).map((answer) => [answer]));
    },
  );
});

/** The lines of text in a picture, as a reader sees them. */
function textsOf(svg) {
  const names = { amp: '&', lt: '<', gt: '>', quot: '"' };
  const decode = (text) =>
    text.replace(/&(#?)(\w+);/g, (_, isCode, name) => (isCode ? String.fromCodePoint(name) : names[name]));
  return [...svg.matchAll(/<text[^>]*>([^<]*)<\/text>/g)].map(([, text]) => decode(text));
}

const shown = AWKWARD.map((text) => text.replace('\n', '\\n'));

describe('SVG', () => {
  test('folds a large tree unless given a depth', () => {
    const model = trainSync(penguins, { target: 'Body Mass (g)', algorithm: 'cart' });
    const cards = (svg) => svg.match(/<g>/g).length;
    expect(cards(toSvg(model))).toBeLessThan(48);
    expect(cards(toSvg(model, { maxDepth: Infinity }))).toBe(model.nodeCount);
  });

  test("keeps users' text as text", () => {
    const svg = toSvg(awkwardTree);
    expect(textsOf(svg)).toEqual(expect.arrayContaining(shown));
    expect(new Set(svg.match(/(?<=<\/?)[^/\s>]+/g))).toEqual(
      new Set(['svg', 'title', 'rect', 'text', 'path', 'g']),
    );
  });
});

const graphviz = (input) => spawnSync('dot', ['-Tsvg'], { input, encoding: 'utf8' });

test.skipIf(lacks('Graphviz', graphviz('digraph {}').status === 0))(
  "Graphviz draws the DOT, with users' text as text",
  () => {
    const { status, stdout } = graphviz(toDot(awkwardTree));
    expect(status).toBe(0);
    expect(stdout.match(/class="node"/g)).toHaveLength(awkwardTree.nodeCount);
    expect(textsOf(stdout)).toEqual(expect.arrayContaining(shown.filter((text) => !text.includes('{'))));
  },
);

test('control characters reach no display, and no script ends early', () => {
  const model = cart({
    'a\x1b[2J': ['\x07', '\x9b\u202e'],
    y: ['\r', '\x1b]0;x'].map((mark) => `<${mark}>`),
  });
  for (const display of DISPLAYS) expect(display(model).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(toJavaScript(awkwardTree)).not.toMatch(/<\/script|<!--/i);
});

test('a tree thousands of levels deep is shown in space that follows its nodes', () => {
  const model = cart(zigzag(3000));
  for (const display of DISPLAYS) expect(display(model).length).toBeLessThan(400 * model.nodeCount);
  expect(lines(toText(model))).toHaveLength(model.nodeCount);
  expect(lines(toRules(model))).toHaveLength(model.leafCount);
});

test('a forest is shown one tree at a time', () => {
  const forest = trainSync(penguins, { target: 'Species', trees: 3 });
  for (const display of DISPLAYS) expect(display(forest, { tree: 2 })).toContain('Species, tree 2 of 3');
  expect(lines(toText(forest, { tree: 1 }))).toHaveLength(forest.forest.trees[1].nodeCount);
});

test.each([
  [() => toText(interviews, { tree: 1 }), /`tree`/],
  [() => toSvg(interviews, { maxDepth: -1 }), /`maxDepth`/],
  [() => toDot(interviews, { maxdepth: 1 }), /Did you mean `maxDepth`/],
  [() => toRules(interviews.toJSON()), /not a model/],
  [() => toSql(interviews, { dialect: 'oracle' }), /`dialect`/],
  [() => toSql(interviews, { keep: 'id' }), /`keep`/],
  [() => toJavaScript(awkwardTree, { threshold: 0.5 }), /two classes/],
])('a bad call is explained: %#', (call, message) => {
  expect(call).toThrow(
    expect.objectContaining({ name: 'CopseError', message: expect.stringMatching(message) }),
  );
});
