import { readFileSync } from 'node:fs';
import { parseTable } from '../../src/index.js';

export const read = (path) => parseTable(readFileSync(path));
export const penguins = (await read('node_modules/vega-datasets/data/penguins.json')).toRecords();

export const AWKWARD = [
  "'); drop table t; --",
  '</script>',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it has to stay text
  '${x}',
  'a"b\\',
  'two\nlines',
  '<b>&amp;',
  '__proto__',
  'constructor',
  '*/ `纹理` $&',
];

/** Every awkward text as a column, a category and a class. Each column decides one class. */
export const awkward = AWKWARD.flatMap((label, chosen) =>
  AWKWARD.slice(0, 4).map(() =>
    Object.fromEntries([
      ...AWKWARD.map((name, at) => [name, AWKWARD[(at + Number(at === chosen)) % AWKWARD.length]]),
      ['toString', label],
    ]),
  ),
);

/** Seeded rows with numbers, dates, few and many categories, gaps, and several targets. */
export function mixedRows(count, seed) {
  let state = seed;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const whole = (below) => Math.floor(random() * below);
  const gappy = (value) => (random() < 0.12 ? null : value);
  return Array.from({ length: count }, () => {
    const [x, step, town, day] = [random() * 10 - 5, whole(8), whole(40), whole(300)];
    const score = x + (step % 3) + (town % 5) + day / 100 + 3 * random();
    return {
      x: gappy(x),
      step,
      town: gappy(`town ${town}`),
      size: gappy(['S', 'M', 'L', 'XL'][whole(4)]),
      member: random() < 0.5,
      day: gappy(new Date(Date.UTC(2024, 0, day))),
      score,
      high: score > 6,
      grade: Math.floor(Math.abs(score)) % 5,
    };
  });
}

/** The rows, and copies with a gap or an unseen category in one column after another. */
export function withSurprises(model, rows) {
  const { features } = model;
  const changed = rows.map((row, at) => {
    const { name, categories } = features[at % features.length];
    const isUnseen = typeof categories?.[0] === 'string' && Math.floor(at / features.length) % 2 === 0;
    return { ...row, [name]: isUnseen ? 'never seen' : null };
  });
  return [...rows, ...changed];
}

/** Alternating labels make a tree as deep as the table is long. */
export const zigzag = (count) => Array.from({ length: count }, (_, x) => ({ x, y: x % 2 }));
