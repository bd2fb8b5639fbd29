import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import * as apache from 'apache-arrow';
import { describe, expect, test, vi } from 'vitest';
import { train } from '../../src/index.js';
import { readTable } from '../../src/node.js';
import { asTable } from '../../src/table/from-data.js';
import { matchFeatures } from '../../src/table/match/match.js';
import { scratchFolder } from '../support/cli.js';
import { schemaOf } from '../support/tables.js';
import { gridOf, inputPath, read, workbookOf, zipOf } from './inputs.js';

const inFolder = scratchFolder();
const fixture = (name) => new URL(`../fixtures/formats/${name}`, import.meta.url);
const firstColumn = async (source, options) =>
  gridOf(await read(source, options))
    .slice(1)
    .map(([cell]) => cell);
const MOMENTS = [Date.UTC(2024, 2, 14), Date.UTC(2024, 2, 15, 10, 30), Date.UTC(2023, 0, 1, 0, 0, 1)];

test.each([
  ['times.xlsx', [37_800, 3600, 82_800]],
  ['date1904.xlsx', MOMENTS],
  ['iso-cells.xlsx', MOMENTS],
  ['chart-sheet.xlsx', [1, 3]],
  ['hidden-sheet.xlsx', [100, 200]],
  ['merged-rows.xlsx', [...'NNNSSS']],
  ['dictionary-times.arrow', [Date.UTC(2024, 2, 14), Date.UTC(2020, 0, 1), null]],
  ['year-day-month.arff', [Date.UTC(2024, 3, 3), Date.UTC(2023, 1, 1)]],
  ['compact-dates.arff', [Date.UTC(2024, 2, 14), Date.UTC(2023, 0, 2)]],
  ['one-table.zip', [1.5, 2.5, 3.5]],
])('%s, in a zone that is not UTC', async (name, cells) => {
  vi.stubEnv('TZ', 'America/New_York');
  expect(await firstColumn(name).finally(vi.unstubAllEnvs)).toEqual(cells);
});

test.each([
  ['interval.parquet', /"c".*INTERVAL/],
  ['unsaved-formulas.xlsx', /"c".*formulas have no saved values/],
])('%s names its column, which can be left out', async (name, message) => {
  await expect(read(name)).rejects.toThrow(message);
  expect((await read(name, { ignore: ['c'] })).skipped).toEqual(['c']);
});

describe('Parquet and Arrow', () => {
  test.each(['exact.parquet', 'exact.feather'])(
    '%s: times are seconds, and no two values merge',
    async (name) => {
      const table = await readTable(fixture(name));
      expect(gridOf(table).slice(1)).toEqual([
        [1.5, 1.5, 37_800, 37_800, 12345678901234.56, '10000000000000000001', 10001],
        [null, null, null, null, -12345678901234.57, '10000000000000000002', 94110],
      ]);
      expect(table.columns.at(-1).type).toBe('categorical');
    },
  );

  test.each([
    ['version-strings.parquet', ['1.1', '1.10']],
    ['int64-codes.parquet', ['1152921504606846976', '1152921504606846977']],
  ])('%s keeps its values apart', async (name, some) => {
    const table = await read(name);
    expect(table.contents[0].categories).toEqual(expect.arrayContaining(some));
    const model = await train(table, { target: 'y', algorithm: 'cart' });
    expect(model.predict(await read(name, { schema: model }))).toEqual(table.toRecords().map(({ y }) => y));
  });

  test('durations are the same in every unit, also in memory', async () => {
    const seconds = await read('duration-s.parquet');
    const schema = schemaOf(seconds);
    expect(gridOf(seconds)[1]).toEqual([6124, 'long']);
    expect(gridOf(await read('duration-ns.parquet'))).toEqual(gridOf(seconds));
    expect(gridOf(await read('duration-ns.parquet', { schema }))).toEqual(gridOf(seconds));
    const arrow = new apache.Table({
      wait: apache.vectorFromArray([1_500_000n], new apache.DurationMicrosecond()),
    });
    expect(asTable(arrow).toRecords()).toEqual([{ wait: 1.5 }]);
    expect([...matchFeatures(arrow, schema.features).columns[0]]).toEqual([1.5]);
  });

  test.each([
    ['duration-ns.parquet', { name: 'wait', type: 'numeric' }, 6124e9],
    ['dictionary-times.arrow', { name: 'c', type: 'numeric' }, Date.UTC(2024, 2, 14)],
    ['times.xlsx', { name: 'c', type: 'date' }, Date.UTC(1899, 11, 30, 10, 30)],
  ])(
    'a saved model that learned from the stored times of %s still gets them',
    async (name, feature, first) => {
      const schema = { features: [feature], targetFeature: { name: 'y' } };
      expect(matchFeatures(await read(name, { schema }), [feature]).columns[0][0]).toBe(first);
      const unaided = await read(name);
      expect(() => matchFeatures(unaided, [feature])).toThrow(/schema/);
    },
  );

  test('a folder of parts is one table, with its partitions as columns', async () => {
    for (const [folder, part] of [
      ['year=2024/town=Ulm%20Ost', 'table'],
      ['year=2025/town=__HIVE_DEFAULT_PARTITION__', 'v2'],
    ]) {
      mkdirSync(inFolder(`parts/${folder}`), { recursive: true });
      copyFileSync(fixture(`${part}.parquet`), inFolder(`parts/${folder}/part-0.parquet`));
    }
    writeFileSync(inFolder('parts/_SUCCESS'), '');
    const rows = (await readTable(fixture('table.csv'))).toRecords();
    expect((await readTable(inFolder('parts'))).toRecords()).toEqual([
      ...rows.map((row) => ({ ...row, year: 2024, town: 'Ulm Ost' })),
      ...rows.map((row) => ({ ...row, year: 2025, town: null })),
    ]);
    copyFileSync(fixture('exact.parquet'), inFolder('parts/z.parquet'));
    await expect(readTable(inFolder('parts'))).rejects.toThrow(/z\.parquet: Its columns are not those of/);
  });
});

describe('xlsx', () => {
  test.each([
    ['[h]:mm:ss', 1.5, 129_600],
    ['h:mm AM/PM', 0.75, 64_800],
    ['mm:ss.0', 0.001, 86.4],
    ['hh:mm', 45_365.5, Date.UTC(2024, 2, 14, 12)],
    ['[$-409]mmm\\-yy;@', 45_365, Date.UTC(2024, 2, 14)],
    ['d/m/yyyy', 1, Date.UTC(1900, 0, 1)],
    ['0.0&quot; days&quot;', 1.5, 1.5],
    ['#,##0;[Red]-#,##0', 12, 12],
  ])('the format %s', async (format, stored, value) => {
    expect(
      await firstColumn(workbookOf([['a'], [`<c s="1"><v>${stored}</v></c>`]], { formats: [format] })),
    ).toEqual([value]);
  });

  test('a merged title is skipped, merged cells have their value, and a note is no row', async () => {
    const rich =
      '<c t="inlineStr"><is><r><t>&#128512; R</t></r><r><t>&amp;D</t></r><rPh><t>hint</t></rPh></is></c>';
    const rows = [['Sales'], ['a', 'b', 'c'], [rich, 1, 2], ['x', 5], [], ['Figures are rounded']];
    const after = '<mergeCell ref="A1:C1"/><mergeCell ref="B4:C4"/><mergeCell ref="A6:C6"/>';
    expect(gridOf(await read(workbookOf(rows, { after })))).toEqual([
      ['a', 'b', 'c'],
      ['😀 R&D', 1, 2],
      ['x', 5, 5],
    ]);
  });

  test('formulas that a program saved as 0 have no values', async () => {
    const rowsWith = (value) => [
      ['a', 'b'],
      [1, '<c><f>A2</f><v>0</v></c>'],
      [2, `<c><f>A3</f><v>${value}</v></c>`],
    ];
    const settings = '<calcPr fullCalcOnLoad="1"/>';
    await expect(read(workbookOf(rowsWith(0), { settings }))).rejects.toThrow(/no saved values/);
    expect((await read(workbookOf(rowsWith(2), { settings }))).rowCount).toBe(2);
    expect((await read(workbookOf(rowsWith(0)))).rowCount).toBe(2);
  });

  test('a hidden sheet can be named, and a chart cannot', async () => {
    expect(await firstColumn('hidden-sheet.xlsx', { sheet: 'old' })).toEqual([1, 2]);
    await expect(read('chart-sheet.xlsx', { sheet: 1 })).rejects.toThrow(/"Chart1" is a chart/);
  });
});

test.each([
  [`"yyyy-MM-dd'T'HH:mm:ss.SSSZ"`, '2024-03-14T10:30:05.250+0100', Date.UTC(2024, 2, 14, 9, 30, 5, 250)],
  ['yyyyMMddHHmm', '202403141030', Date.UTC(2024, 2, 14, 10, 30)],
  ['"MMM d, yy h:mm a"', '"Mar 4, 24 1:05 PM"', Date.UTC(2024, 2, 4, 13, 5)],
  ['yyyy', '2024', Date.UTC(2024, 0, 1)],
  ['', '2024-03-14T10:30:00', Date.UTC(2024, 2, 14, 10, 30)],
  ['yyyyMMdd', '{}', 0],
])('the ARFF date pattern %s', async (pattern, row, value) => {
  expect(await firstColumn(`@relation r\n@attribute c date ${pattern}\n@data\n${row}`)).toEqual([value]);
});

describe('archives', () => {
  test('several tables are listed, and one can be chosen', async () => {
    const zip = zipOf({
      'd/train.csv': 'a\n1',
      'd/test.csv': 'a\n2',
      'README.txt': 'Hi',
      '__MACOSX/d/._test.csv': 'x',
    });
    await expect(read(zip)).rejects.toThrow(/holds "d\/train.csv", "d\/test.csv"\. .*`entry/);
    expect(await firstColumn(zip, { entry: 'test.csv' })).toEqual([2]);
    await expect(read(zip, { entry: 'x' })).rejects.toMatchObject({
      code: 'BAD_OPTION',
      details: { option: 'entry' },
    });
  });

  test('documents beside the table are passed over, whatever its format', async () => {
    const zip = zipOf({ Index: 'x', 'a.names': 'x', 'a.xlsx': readFileSync(inputPath('chart-sheet.xlsx')) });
    expect(await firstColumn(zip)).toEqual([1, 3]);
  });

  test('gzip members follow each other', async () => {
    expect(await firstColumn(Buffer.concat([gzipSync('a\n1\n'), gzipSync('2\n')]))).toEqual([1, 2]);
  });
});

test.each([
  ['\x89PNG\r\n\x1a\n', /a picture/],
  ['\xff\xd8\xff\xe0', /a picture/],
  ['%PDF-1.7', /a PDF file, not a table/],
  ['\x89CPS\x01', /a copse model/],
  ['{"format":"copse","version":1}', /a copse model/],
  ['RIFF\x10\x02\0\0WEBPVP8 \x04\x02\0\0\x90\x13', /binary data, not a table/],
])('%j is no table', async (start, message) => {
  await expect(read(Buffer.from(start, 'latin1'))).rejects.toThrow(message);
});
