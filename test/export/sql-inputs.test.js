/** Whatever a column's type and a cell's spelling, a query answers as the model does, or fails. */
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { parseTable, toSql, trainSync } from '../../src/index.js';
import { closeDatabases, DIALECTS, databaseOf } from './engines.js';
import { noPostgres, startPostgres } from './postgres.js';

afterAll(closeDatabases);

const SESSIONS = {
  postgresql: [
    "SET datestyle = 'SQL, DMY'",
    "SET TIME ZONE 'Asia/Kolkata'",
    'SET standard_conforming_strings = off',
    'CREATE EXTENSION citext',
    "CREATE COLLATION nocase (provider = icu, locale = 'und-u-ks-level1', deterministic = false)",
    'CREATE DOMAIN measure AS REAL',
  ],
  sqlite: ['PRAGMA case_sensitive_like = ON'],
  duckdb: ["SET TimeZone = 'America/St_Johns'", "SET default_collation = 'nocase.noaccent'"],
};
const TYPES = {
  postgresql: {
    text: ['TEXT', 'VARCHAR(80)', 'CITEXT', 'TEXT COLLATE nocase', 'TEXT COLLATE "tr-x-icu"'],
    number: ['DOUBLE PRECISION', 'REAL', 'measure', 'NUMERIC', 'NUMERIC(7,2)'],
    flag: ['BOOLEAN', 'SMALLINT', 'NUMERIC(5,2)', 'REAL'],
  },
  sqlite: {
    text: ['TEXT', 'TEXT COLLATE NOCASE', 'TEXT COLLATE RTRIM', ''],
    number: ['REAL', 'NUMERIC(7,2)'],
    flag: ['BOOLEAN', 'REAL'],
  },
  duckdb: {
    text: ['TEXT', 'TEXT COLLATE NOCASE', 'TEXT COLLATE NOACCENT'],
    number: ['DOUBLE', 'FLOAT', 'DECIMAL(7,2)', 'DECIMAL(38,25)'],
    flag: ['BOOLEAN', 'UTINYINT', 'DECIMAL(5,2)', 'FLOAT'],
  },
};

const check = (numRuns, ...property) =>
  fc.assert(fc.asyncProperty(...property), { seed: 1, numRuns, endOnFailure: true });
const SPACES = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).filter(
  (mark) => !mark.trim(),
);
const padding = fc.string({ unit: fc.constantFrom(...SPACES), maxLength: 2 });
const padded = (text) =>
  fc.oneof(
    text,
    fc.tuple(padding, text, padding).map((parts) => parts.join('')),
  );

/** Each value, and a missing one, has a class of its own, so that no misreading goes unseen. */
function tellApart(values, options) {
  const cell = [...values, null];
  const data = { cell: [...cell, ...cell], y: [...cell, ...cell].map((_, at) => `c${at % cell.length}`) };
  return trainSync(data, { target: 'y', features: ['cell'], algorithm: 'cart', ...options });
}
const ofCategories = (values) => tellApart(values, { algorithm: 'id3', types: { cell: 'categorical' } });
const C45 = { algorithm: 'c45', prune: false, minRowsPerLeaf: 1 };

describe.each(DIALECTS)('%s', (dialect) => {
  const types = TYPES[dialect];
  let query;
  beforeAll(async () => {
    ({ query } = await databaseOf(dialect));
    for (const statement of SESSIONS[dialect]) await query(statement);
  });

  /** The cells go in as text, which the engine converts to the column's type. */
  async function load(type, cells) {
    await query('DROP TABLE IF EXISTS data');
    await query(`CREATE TABLE data (id INTEGER, cell ${type})`);
    const rows = cells.map((_, at) => `(${at}, ${dialect === 'sqlite' ? '?' : '$'}${at + 1})`);
    await query(
      `INSERT INTO data VALUES ${rows}`,
      cells.map((cell) => cell?.toString() ?? null),
    );
  }

  const run = (model) => query(toSql(model, { dialect, probabilities: true }));

  /** `values` are what the stored `cells` mean. */
  async function expectAgreement(model, type, cells, values = cells) {
    await load(type, cells);
    const found = (await run(model)).map(([, ...shares]) => shares);
    const wanted = model.probabilities(values.map((cell) => ({ cell })));
    const shown = (rows) =>
      rows.map((shares, at) => `${type} ${JSON.stringify(cells[at])}: ${shares.map((p) => p.toFixed(9))}`);
    expect(shown(found)).toEqual(shown(wanted));
  }

  async function expectRefusal(model, cell) {
    await load('TEXT', [cell]);
    await expect(run(model), cell).rejects.toThrow();
  }

  test('reads categories in any case, spacing and collation', () => {
    const names = [
      'm',
      'M',
      'é',
      'Inc.',
      'inc',
      'x.',
      'New York',
      'École',
      'ecole',
      'Москва',
      'ΟΔΌΣ',
      'Iris',
      'm²',
      '東京',
      'a_%',
      'a\\b',
      'None',
      '1.50',
    ];
    const respellings = [
      (name) => name,
      (name) => name.toUpperCase(),
      (name) => name.toLowerCase(),
      (name) => `${name}.`,
      (name) => (name.length > 1 ? name.normalize('NFD') : name),
      (name) => name.replace(' ', '\u00a0'),
    ];
    const respelled = fc
      .tuple(fc.constantFrom(...names), fc.constantFrom(...respellings))
      .map(([name, respell]) => respell(name));
    const cell = padded(
      fc.oneof(
        { arbitrary: respelled, weight: 4 },
        fc.constantFrom('', 'NA', 'Na', 'n/a', '#N/A', '\\N', '?', 'other', '1.5'),
      ),
    );
    return check(
      25,
      fc.subarray(names, { minLength: 6 }),
      fc.constantFrom(...types.text),
      fc.array(cell, { minLength: 60, maxLength: 60 }),
      (known, type, cells) => expectAgreement(ofCategories(known), type, [...cells, ...known, null]),
    );
  });

  const hundredths = fc
    .uniqueArray(fc.integer({ min: -300, max: 300 }), { minLength: 8, maxLength: 14 })
    .map((all) => all.map((n) => n / 100));

  test('reads numbers, and categories that are numbers, from every numeric type', () =>
    check(4, hundredths, async (values) => {
      const known = values.slice(2);
      const models = [
        tellApart(known),
        tellApart(known, C45),
        ofCategories(known),
        ofCategories(known.map(String)),
      ];
      const between = known.slice(1).map((value, at) => Math.round(50 * (value + known[at])) / 100);
      for (const type of types.number)
        for (const model of models) await expectAgreement(model, type, [...values, ...between, null]);
    }));

  test('reads numbers from text', () => {
    const spellings = [
      String,
      (n) => n.toFixed(3),
      (n) => n.toExponential().toUpperCase(),
      (n) => (n < 0 ? `${n}` : `+${n}`),
    ];
    return check(10, hundredths, fc.constantFrom(...types.text), padding, async (values, type, space) => {
      const cells = values.flatMap((value) => spellings.map((spell) => space + spell(value) + space));
      await expectAgreement(tellApart(values, C45), type, [
        ...cells,
        '',
        'NA',
        'None',
        '-',
        '#DIV/0!',
        'inf',
        '-Infinity',
      ]);
      await expectAgreement(ofCategories(values), type, [...cells, '9', 'NA']);
    });
  });

  test('refuses text that it cannot read as the model does', async () => {
    for (const cell of ['abc', '0x10', '1_000', '1,200', '12 kg', '1e', 'information'])
      await expectRefusal(tellApart([1, 2]), cell);
    const model = tellApart([new Date(0), new Date(1e12)]);
    const dates = [
      '2024-02-30',
      '2023-02-29 10:00',
      '2024-13',
      '3/4/2024',
      '01-02-03',
      '20240105',
      '2024',
      'now',
      'epoch',
      '10:00',
      '2024-01-05 10:00 EST',
      '2024-01-05 10:00 PM',
      '2024-01-05 10:00+2',
    ];
    for (const cell of dates) await expectRefusal(model, cell);
  });

  test('reads text with the decimal comma and the missing values of the training file', async () => {
    const table = await parseTable('cell;y\n0,5;a\n1,25;b\n1.200,5;c\n-999;d\nkeine;d\n', {
      missing: ['-999', 'keine'],
    });
    const model = trainSync(table, { target: 'y', algorithm: 'cart' });
    await expectAgreement(model, 'TEXT', ['0,5', '1,25', '1,200', '1.25', '700', '-999', '-999,0', 'keine']);
    await expectAgreement(model, types.number[0], [0.5, 1.125, 700, -999]);
    await expectRefusal(model, '1.200');
  });

  test('reads numbers with the unit of the training file', async () => {
    const table = await parseTable('cell,y\n1 year,a\n2.5 years,b\n7 years,c\nnull years,d\n');
    const model = trainSync(table, { target: 'y', algorithm: 'cart' });
    await expectAgreement(model, 'TEXT', ['1 year', '3years', '8', 'null years', '']);
    await expectRefusal(model, '3 days');
  });

  test.skipIf(dialect === 'sqlite')(
    'reads 32-bit floats as they are for a model that learned from such',
    async () => {
      const floats = Float32Array.of(0.1, 0.2, 0.3, 0.7, 0.9, 1.3);
      const model = trainSync({ cell: floats, y: [...'abcdef'] }, { target: 'y', ...C45 });
      await expectAgreement(model, 'REAL', [0.1, 0.2, 0.3, 0.7, 0.9, 1.3], [...floats]);
    },
  );

  test('reads booleans, and 0 and 1, as the words for no and yes', async () => {
    const pairs = [
      [false, true],
      ['no', 'yes'],
      ['No', 'Yes'],
      ['FALSE', 'TRUE'],
      ['f', 't'],
      ['N', 'Y'],
      [0, 1],
      ['0', '1'],
    ];
    for (const type of types.flag)
      for (const pair of pairs)
        await expectAgreement(ofCategories(pair), type, [0, 1, null], [...pair, null]);
    await expectAgreement(ofCategories(['F', 'M']), 'BOOLEAN', [0, 1]);
  });

  test('reads codes from a column of integers', async () => {
    const codes = ['007', '010', '9007199254740992', '9007199254740993'];
    await expectAgreement(ofCategories(codes), 'BIGINT', [...codes, '9007199254740994']);
  });

  test('reads dates to the millisecond from every type and ISO spelling', () => {
    const instant = fc.integer({ min: -3e12, max: 4e12 });
    const minutes = fc.constantFrom(0, 60, -300, 345, -210);
    return check(
      5,
      fc.uniqueArray(instant, { minLength: 3, maxLength: 3 }),
      minutes,
      padding,
      async (instants, shift, space) => {
        const zone = `${shift < 0 ? '-' : '+'}${new Date(Math.abs(shift) * 60_000).toJSON().slice(11, 16)}`;
        const utc = instants.map((ms) => new Date(ms).toJSON());
        const local = instants.map((ms) => new Date(ms + shift * 60_000).toJSON().slice(0, -1));
        const texts = [
          ...utc.flatMap((iso) => [7, 10, 16, 19, 23, 24].map((length) => iso.slice(0, length))),
          ...utc.flatMap((iso) => [iso.replace('T', ' ').replace('Z', ' UTC'), iso.toLowerCase()]),
          ...local.flatMap((iso) => [
            iso + zone,
            iso.slice(0, 16) + zone.replace(':', ''),
            `${iso} ${zone.slice(0, 3)}`,
          ]),
        ];
        // JavaScript's own parser is the oracle, with the zone spelled out.
        const instantOf = (text) =>
          Date.parse(
            text
              .toUpperCase()
              .replace(' UTC', 'Z')
              .replace(/ ([-+]\d\d)$/, '$1:00')
              .replace(' ', 'T')
              .replace(/T[\d:.]+$/, '$&Z'),
          );
        const around = [
          ...new Set(texts.flatMap((text) => [-1, 0, 1].map((step) => instantOf(text) + step))),
        ];
        const model = tellApart(around.map((ms) => new Date(ms)));
        const agree = (type, cells, meant = cells) =>
          expectAgreement(
            model,
            type,
            cells,
            meant.map((text) => new Date(instantOf(text))),
          );
        for (const type of types.text.slice(0, 2))
          await agree(
            type,
            texts.map((text) => space + text),
            texts,
          );
        await agree('BIGINT', instants, utc);
        await agree('TIMESTAMPTZ', utc);
        await agree(
          'TIMESTAMP',
          utc.map((iso) => iso.slice(0, -1)),
        );
        await agree(
          'DATE',
          utc.map((iso) => iso.slice(0, 10)),
        );
      },
    );
  });

  test('reads dates as categories', () =>
    expectAgreement(ofCategories(['2024-01-02', '2024-02-01']), 'DATE', [
      '2024-01-02',
      '2024-02-01',
      '2024-03-01',
    ]));

  test('gives each class a column of its own, however long or alike their names', async () => {
    const y = ['m', 'M', 'M_1', `${'é'.repeat(40)}a`, `${'é'.repeat(40)}b`];
    const model = trainSync({ cell: [1, 2, 3, 4, 5], y }, { target: 'y', algorithm: 'cart' });
    const sql = toSql(model, { dialect, probabilities: true });
    await load('INTEGER', [1, 2, 3, 4, 5]);
    await query(`CREATE TABLE scored AS ${sql}`);
    const names = sql.match(/"probability_.*"/g);
    const rows = await query(`SELECT ${names} FROM scored`);
    expect(rows).toEqual(model.probabilities({ cell: [1, 2, 3, 4, 5] }));
  });

  test('refuses features whose names the engine cannot tell apart', () => {
    const [first, second] =
      dialect === 'postgresql' ? [1, 2].map((n) => 'x'.repeat(63) + n) : ['size', 'Size'];
    const model = trainSync(
      { [first]: [0, 0, 1, 1], [second]: [0, 1, 0, 1], y: [...'abcd'] },
      { target: 'y', algorithm: 'cart' },
    );
    expect(() => toSql(model, { dialect })).toThrow(/cannot tell the columns/);
  });

  test.runIf(dialect === 'postgresql')('keeps every digit where floats print short', async () => {
    await query('SET extra_float_digits = 0');
    const [doubles, floats] = [
      [0.3, 0.1 + 0.2, 0.7],
      [0.1, 1234567, 1234568, 1234569],
    ];
    for (const [type, values] of [
      ['DOUBLE PRECISION', doubles],
      ['REAL', floats],
    ]) {
      const model = tellApart(values, {
        algorithm: 'extra-trees',
        trees: 1,
        withReplacement: false,
        shrinkage: 0,
      });
      await expectAgreement(model, type, values);
    }
    await query('RESET extra_float_digits');
  });
});

test.skipIf(noPostgres)('a PostgreSQL database need not be in UTF-8', async () => {
  const { client, connect, stop } = await startPostgres();
  onTestFinished(stop);
  const model = ofCategories(['voilà', 'New York', 'École']);
  for (const encoding of ['LATIN1', 'SQL_ASCII']) {
    await client.query(`CREATE DATABASE "${encoding}" ENCODING '${encoding}' TEMPLATE template0`);
    const database = await connect(encoding);
    await database.query("SET client_encoding = 'UTF8'");
    await database.query("CREATE TABLE data AS SELECT unnest(ARRAY['voilà', ' new york', 'ÉCOLE']) AS cell");
    const { rows } = await database.query(toSql(model));
    expect(rows.map(({ prediction }) => prediction)).toEqual(['c0', 'c1', 'c2']);
  }
});
