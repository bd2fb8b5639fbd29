import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { parseTable } from '../../src/index.js';
import { readTable } from '../../src/node.js';
import { contents } from '../support/tables.js';

const fixture = (name) => new URL(`../fixtures/formats/${name}`, import.meta.url);
const clean = await readTable(fixture('table.csv'));
const FILES =
  'table.tsv table.csv.gz records.json columns.json split.json table.jsonl table.parquet zstd.parquet gzip.parquet plain.parquet checked.parquet v2.parquet brotli.parquet delta.parquet table.feather zstd.feather stream.arrow table.xlsx'.split(
    ' ',
  );

describe('the same table in each format', () => {
  test('is right as CSV', () => {
    expect(clean.rowCount).toBe(60);
    expect(clean.toRecords()[2]).toEqual({
      price: -141.62,
      count: 4_000_012,
      rooms: null,
      city: 'Zürich, ZH',
      size: 'large',
      seen: Date.UTC(2024, 0, 27, 12),
      sold: 'no',
    });
  });

  test.each(FILES)('%s, with and without its name', async (name) => {
    expect(contents(await readTable(fixture(name)))).toEqual(contents(clean));
    expect(contents(await parseTable(readFileSync(fixture(name))))).toEqual(contents(clean));
  });
});

test.each(['kinds.parquet', 'kinds.feather'])(
  '%s: decimals, dates, booleans and long integers',
  async (name) => {
    await expect(readTable(fixture(name))).rejects.toThrow(/"nested", row 1: .*`ignore/);
    const day = Date.UTC(2024, 2, 4);
    expect(
      (await readTable(fixture(name), { ignore: ['nested'], types: { id: 'categorical' } })).toRecords(),
    ).toEqual([
      { decimal: 0.3, day, zoned: day, flag: true, id: '4611686018427387905' },
      { decimal: null, day: null, zoned: null, flag: null, id: '4611686018427387906' },
    ]);
  },
);

test('a sheet is chosen by name or number, and otherwise named in a notice', async () => {
  const book = fixture('table.xlsx');
  expect((await readTable(book)).notices.join()).toMatch(/Read the sheet "Sales"/);
  for (const options of [{ sheet: 'rates' }, { sheet: 3 }, { sheet: '3' }, { target: 'rate' }]) {
    expect((await readTable(book, options)).toRecords()).toEqual([{ code: 'a', rate: 0.5 }]);
  }
  await expect(readTable(book, { sheet: 'x' })).rejects.toThrow(/The sheets are "Cover", "Sales", "Rates"/);
});

describe('JSON', () => {
  test.each([
    '{"a": [1, null], "b": [null, "x"]}',
    '{"count": 2, "rows": [{"a": 1}, {"b": "x"}]}',
    '[["a", "b"], [1, null], [null, "x"]]',
    '[{"a": 1, "b": NaN}, {"a": NaN, "b": "x"}]',
    '{"a": 1}\r\n\r\n{"b": "x"}',
  ])('%s', async (text) => {
    expect((await parseTable(text)).toRecords()).toEqual([
      { a: 1, b: null },
      { a: null, b: 'x' },
    ]);
  });

  test('a broken line is named', async () => {
    await expect(parseTable('{"a": 1}\n{"a": 2}\n{"a":')).rejects.toThrow(/Line 3 is not/);
  });
});

describe('ARFF', () => {
  const header = `% A comment
@RELATION 'a test'
@attribute 'the size' REAL % in cm
@attribute kind{z, 'a b',
  "it\\'s", unused}
@attribute note string
@attribute day date "dd/MM/yyyy"
@data
`;

  test('dense and sparse rows, quotes, comments and the declared order', async () => {
    const table = await parseTable(
      `${header}1.5, 'a b', '50%, or so', 03/04/2024\n%\n?,'it\\'s',?,?\n{2 x}\n`,
    );
    expect(table.contents[1].categories).toEqual(['z', 'a b', "it's", 'unused']);
    expect(table.toRecords()).toEqual([
      { 'the size': 1.5, kind: 'a b', note: '50%, or so', day: Date.UTC(2024, 3, 3) },
      { 'the size': null, kind: "it's", note: null, day: null },
      { 'the size': 0, kind: 'z', note: 'x', day: 0 },
    ]);
  });

  test.each([
    ['1,q,x,?', /"kind", row 1 \(line 9\): "q" is not declared/],
    ['1,z', /Line 9 has 2 values for 4 attributes/],
    ["1,'z,x,?", /Line 9 opens a quote/],
    ['{9 1}', /Line 9 has the index "9"/],
    ['1,z,x,?,{2}', /Line 9 gives its row a weight/],
  ])('%s is refused', async (row, message) => {
    await expect(parseTable(header + row)).rejects.toThrow(message);
  });
});

describe('what is no table', () => {
  test.each([
    ['', /empty/],
    ['<!DOCTYPE html><html>', /web page/],
    [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0), /Save it as xlsx/],
    [zipSync({ 'a.pdf': new Uint8Array(1) }), /zip archive holds no table/],
    [readFileSync(fixture('table.csv.gz')).subarray(0, 300), /not valid gzip/],
    [readFileSync(fixture('table.parquet')).subarray(0, 300), /not valid Parquet/],
    [readFileSync(fixture('table.feather')).subarray(0, 300), /not valid Arrow/],
  ])('%# is named', async (content, message) => {
    await expect(parseTable(content)).rejects.toThrow(message);
  });

  test('nor is a bad option', async () => {
    await expect(parseTable('a', { delimeter: ';' })).rejects.toThrow(/Did you mean `delimiter`/);
    await expect(parseTable('a', { missing: 'NA' })).rejects.toThrow(/`missing` must be an array/);
    await expect(parseTable('a', { types: { b: 'date' } })).rejects.toThrow(/"b"/);
  });
});

describe('limits', () => {
  test.each([
    ['columns', () => `${'a,'.repeat(100_001)}\n`],
    ['bytes in a cell', () => `a,b\n${'1,x\n'.repeat(99)}2,${'y'.repeat(2 ** 24 + 1)}\n`],
    ['decompressed bytes', () => Buffer.concat(Array(80).fill(gzipSync(`a,${'x'.repeat(2 ** 20)}\n`)))],
  ])('%s', async (what, make) => {
    await expect(parseTable(make())).rejects.toMatchObject({
      code: 'LIMIT',
      message: expect.stringContaining(what),
    });
  });
});
