import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { CopseError, parseTable } from '../../src/index.js';
import { CsvScanner, PADDING, textAt } from '../../src/read/formats/csv/scan.js';
import { readPlainNumber } from '../../src/read/formats/csv/scan-number.js';
import { contents } from '../support/tables.js';

const text = readFileSync(new URL('../fixtures/formats/table.csv', import.meta.url), 'utf8');
const clean = contents(await parseTable(text));
const [header, ...rows] = Papa.parse(text.trim()).data;
const write = (body, options, names = header) =>
  Papa.unparse([names, ...body], { newline: '\n', ...options });
const respell = (name, spell, options) =>
  write(
    rows.map((row) =>
      row.map((cell, column) => (cell && name.includes(header[column]) ? spell(cell) : cell)),
    ),
    options,
  );
const localized = (locale, options) => (cell) => Number(cell).toLocaleString(locale, options);
const withGaps = (gap) => write(rows.map((row) => row.map((cell) => cell || gap)));
const dated = (pattern) => respell(['seen'], (cell) => cell.replace(/(\d+)-(\d+)-(\d+)/, pattern));
const NUMBERS = ['price', 'count'];

describe('a file as people save it reads like the clean one', () => {
  test.each([
    ['semicolons', write(rows, { delimiter: ';' })],
    ['pipes', write(rows, { delimiter: '|' })],
    ['every cell quoted', write(rows, { quotes: true })],
    [
      'spaces around cells',
      [header, ...rows].map((row) => row.map((cell) => ` "${cell}" `).join(',')).join('\n'),
    ],
    ['Windows line ends', text.replaceAll('\n', '\r\n')],
    ['old Mac line ends', text.replaceAll('\n', '\r')],
    ['mixed line ends', text.replaceAll('yes\n', 'yes\r\n')],
    ['a byte-order mark', `\ufeff${text}`],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['blank rows', `\n${text.replaceAll('yes\n', 'yes\n\n  \n,,,,,,\n')}`],
    ['trailing separators', text.replaceAll('\n', ',,\n')],
    ['trailing separators below the header only', text.replace(/(yes|no)\n/g, '$1,\n')],
    ["Excel's sep= line", `sep=;\n${write(rows, { delimiter: ';' })}`],
    ['title rows', `Sales, by city\nExported:,2024-03-04\n\n${text}`],
    ['a padded title and group names', `Sales,,,,,,\nAmounts,,,Place,,,\n${text}`],
    ['comment lines above', `# a, b, c, d, e\n${text}`],
    ['decimal commas', respell(NUMBERS, (cell) => cell.replace('.', ','), { delimiter: ';' })],
    ['English thousands', respell(NUMBERS, localized('en-US'))],
    ['German thousands', respell(NUMBERS, localized('de-DE'), { delimiter: ';' })],
    ['French thousands', respell(NUMBERS, localized('fr-FR'), { delimiter: ';' })],
    ['Swiss thousands', respell(NUMBERS, localized('de-CH'))],
    ['Indian thousands', respell(NUMBERS, localized('en-IN'))],
    ['dollars', respell(NUMBERS, localized('en-US', { style: 'currency', currency: 'USD' }))],
    [
      'accounting',
      respell(
        NUMBERS,
        localized('en-US', { style: 'currency', currency: 'USD', currencySign: 'accounting' }),
      ),
    ],
    [
      'euros',
      respell(NUMBERS, localized('de-DE', { style: 'currency', currency: 'EUR' }), { delimiter: ';' }),
    ],
    ['percent signs', respell(NUMBERS, (cell) => `${cell}%`)],
    ['exponents', respell(NUMBERS, (cell) => Number(cell).toExponential())],
    ['the typographic minus', respell(NUMBERS, (cell) => cell.replace('-', '−'))],
    ...['NA', 'n/a', '?', 'null', '#N/A', ' ', 'NaN'].map((gap) => [`gaps as "${gap}"`, withGaps(gap)]),
    ['day first', dated('$3/$2/$1')],
    ['month first', dated('$2/$3/$1')],
    ['dotted dates', dated('$3.$2.$1')],
    ['one category in capitals', text.replace('Oslo', 'OSLO')],
    ['one category with a separate accent', text.replace('São', 'São'.normalize('NFD'))],
  ])('%s', async (_, content) => {
    expect(contents(await parseTable(content))).toEqual(clean);
  });

  test('other encodings need to be named', async () => {
    const bytes = Buffer.from(text.replace('Oslo', 'Oslo\x80'), 'latin1');
    await expect(parseTable(bytes)).rejects.toThrow(/Line 2 is not valid UTF-8.*`encoding/);
    await expect(parseTable(Buffer.from('a,b\n1,2', 'utf16le'))).rejects.toThrow(/`encoding/);
    expect((await parseTable(bytes, { encoding: 'windows-1252' })).toRecords()[0].city).toBe('Oslo€');
  });
});

describe('what is ambiguous or broken is named', () => {
  test.each([
    ['a,b\n1,2\n3\n4,5', /Line 3 has 1 cell, but the table has 2 columns/],
    ['a,b\n"x\ny",2\n3,4,\n4,5', /Line 4 has 3 cells/],
    ['a,b\n1,"x\n2,y\n', /Line 2 opens a quote/],
    ['a,b\n1,"x\n2,"y"\n', /Line 2 opens a quote/],
    ['a,b,a\n1,2,3', /Columns 1 and 3 are both named "a"/],
    ['city,n\nA,1\nB,2\nC,4\nTotal,7', /Row 4 \(line 5\) looks like a totals row/],
    ['city,n\nA,1\nB,2\nC,4\nAverage,2.33', /totals row \("Average"\)/],
    ['city,n\nA,1\nB,2\nTotal,3', /totals row/],
    ['city,n\nA,1\nB,2\nC,4\n,7', /totals row/],
    ['id,n\n1,1\n2,2\n3,4\nTotal,7', /totals row/],
    ['city,kind,n\nA,x,1\nSubtotal,,1\nB,y,2\nC,x,2\nD,x,2\nE,y,1', /Row 2 .* totals row/],
    ['mass,length\nkg,cm\n1,2\n3,4\n5,6', /row 1 \(line 2\): "kg".*row of units/],
    ['a,b\nx,y\na,b\nz,w', /Row 2 \(line 3\) repeats the header/],
    [
      'age\n1\n\n2\n3\nabout 30',
      /Column "age", row 4 \(line 6\): "about 30" is not a number.*`missing.*`types: \{"age":"categorical"\}`/,
    ],
    ['day\n03/04/2024\n05/06/2024', /row 1 \(line 2\): "03\/04\/2024" is ambiguous.*`dateOrder/],
    ['day\n13/04/2024\n14/04/2024\n04/15/2024', /"04\/15\/2024" does not fit the column's date order/],
    ['day\n2024-01-01\n2024-01-02\n2024-01-03\n2024-02-30', /"2024-02-30" is not a date/],
    ['a;b\n1.234;x\n5;y', /"1.234" could be 1.234 or 1234.*`decimal/],
    ['a;b\n1.5;x\n2.5;x\n3,5;y', /"3,5" does not fit the column's decimal mark/],
    ['a\n$5\n€6', /"€6" is not in the unit of "\$5"/],
    ['a\n50%\n0.5', /not in the unit/],
  ])('%j', async (content, message) => {
    await expect(parseTable(content)).rejects.toThrow(message);
  });
});

describe('types', () => {
  const cellsOf = async (cells, options) =>
    contents(await parseTable(`x\n${cells.map((cell) => `"${cell}"`).join('\n')}`, options))[0].cells;

  test.each([
    [
      ['None', 'Brick', 'NA', 'Na'],
      ['None', 'Brick', null, 'Na'],
    ],
    [
      ['1', 'None', '-', '#DIV/0!', '', '-inf'],
      [1, null, null, null, null, -Infinity],
    ],
    [
      ['007', '12', '1.50'],
      ['007', '12', '1.50'],
    ],
    [
      ['1.50', '-0.0', 'None', 'a', 'b', 'c'],
      ['1.50', '-0.0', 'None', 'a', 'b', 'c'],
    ],
    [
      ['m', 'M', 'yes', 'Yes', 'Yes'],
      ['m', 'M', 'Yes', 'Yes', 'Yes'],
    ],
    [
      ['+', '-'],
      ['+', '-'],
    ],
    [
      ['1.2.10', '1.3.11'],
      ['1.2.10', '1.3.11'],
    ],
    [
      ['Mar 4, 2024', '4 March 2024', '04-Mar-24', '2024/3/4', '2024年3月4日'],
      Array(5).fill(Date.UTC(2024, 2, 4)),
    ],
    [
      ['Mar 2024', 'March-2024', 'Friday, March 1, 2024', 'Fri, 01 Mar 2024 00:00:00 GMT'],
      Array(4).fill(Date.UTC(2024, 2, 1)),
    ],
    [
      ['Fall 2024', 'Spring 2025'],
      ['Fall 2024', 'Spring 2025'],
    ],
    [
      ['3/14/2024 12:30 AM', '2024-03-14T06:00:00.250+05:30'],
      [Date.UTC(2024, 2, 14, 0, 30), Date.UTC(2024, 2, 14, 0, 30, 0, 250)],
    ],
  ])('%j', async (cells, expected) => {
    expect(await cellsOf(cells)).toEqual(expected);
  });

  test('what was decided on thin evidence has a notice', async () => {
    const { notices } = await parseTable('a,b,c,d\n007,"1,234",Yes,03.04.2024\n12,5,YES,05.06.2024');
    expect(notices.join('\n')).toMatch(
      /"007" has a leading zero.*"1,234" as 1234.*"Yes" and "YES".*day\.month/s,
    );
  });

  test('a short column of numbers that a word turns into categories has a notice', async () => {
    const { notices } = await parseTable('a\n1.5\n2.5\nmissing\n3.1\n4.7\nmissing\n5.1');
    expect(notices).toEqual([expect.stringMatching(/"a".*"missing" is not a number.*`missing/)]);
  });

  test('a scale such as 1, 2, 3+ is categories', async () => {
    expect(
      new Set(await cellsOf(Array.from({ length: 96 }, (_, row) => (row % 12 ? row % 3 : '3+')))),
    ).toEqual(new Set(['0', '1', '2', '3+']));
  });

  test('options settle what the file leaves open', async () => {
    expect(await cellsOf(['03/04/2024'], { dateOrder: 'mdy' })).toEqual([Date.UTC(2024, 2, 4)]);
    expect(await cellsOf(['1.234'], { decimal: ',' })).toEqual([1234]);
    expect(await cellsOf(['1', '-999.0', 'unknown', 'NA'], { missing: ['-999', 'unknown'] })).toEqual([
      1,
      null,
      null,
      null,
    ]);
    expect(await cellsOf(['NA', 'EU'], { usualMissing: false })).toEqual(['NA', 'EU']);
    expect(await cellsOf(['007'], { types: { X: 'numeric' } })).toEqual([7]);
    expect((await parseTable('1,2', { header: false })).toRecords()).toEqual([{ x0: 1, x1: 2 }]);
    expect((await parseTable('2023,2024\n1,2', { header: true })).toRecords()).toEqual([
      { 2023: 1, 2024: 2 },
    ]);
    expect((await parseTable('a,b\n1,1\n2,2\n3,3\n4,x', { ignore: ['B'] })).skipped).toEqual(['b']);
  });

  test("one column's decimal mark settles another's", async () => {
    expect((await parseTable('a;b\n1.234;0,5')).toRecords()).toEqual([{ a: 1234, b: 0.5 }]);
    expect((await parseTable('a;b\n1.234;0.5')).toRecords()).toEqual([{ a: 1.234, b: 0.5 }]);
  });

  test("a data frame's unnamed index is a column", async () => {
    expect((await parseTable(',a\n0,x\n1,y')).toRecords()[1]).toEqual({ 'Unnamed: 0': 1, a: 'y' });
  });

  test('late rows count as much as early ones', async () => {
    const many = (spell) => Array.from({ length: 100_000 }, (_, row) => spell(row));
    const codes = many((row) => (row < 70_000 ? `${row}` : `A${row}`));
    expect((await cellsOf(codes)).join()).toBe(codes.join());
    expect((await cellsOf(many((row) => `$${row}.5`))).join()).toBe(many((row) => row + 0.5).join());
    expect((await cellsOf(many((row) => new Date(row * 1e7).toISOString()))).join()).toBe(
      many((row) => row * 1e7).join(),
    );
    expect((await cellsOf([...many(() => '03/04/2024'), '13/04/2024']))[0]).toBe(Date.UTC(2024, 3, 3));
    await expect(cellsOf([...many((row) => row / 4), 'oops'])).rejects.toThrow(
      /row 100001 \(line 100002\): "oops"/,
    );
  });
});

describe('against independent parsers', () => {
  const cell = fc.string({ unit: fc.constantFrom('a', 'é', '1', ' ', ',', '"', '\n', '\r'), maxLength: 5 });

  test('the scanner reads what Papa Parse writes, wherever a chunk ends', () => {
    const grids = fc.array(fc.array(cell, { minLength: 2, maxLength: 4 }), { minLength: 1, maxLength: 5 });
    const property = fc.property(
      grids,
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.nat(),
      (grid, newline, cut) => {
        const bytes = Buffer.from(Papa.unparse(grid, { newline }));
        const found = [];
        const scan = (part, isLast) => {
          const scanned = new CsvScanner({ delimiter: ',' }).scan(
            Buffer.concat([part, Buffer.alloc(PADDING)]),
            1,
            isLast,
          );
          found.push(
            ...scanned.widths.map((width, row) =>
              Array.from({ length: width }, (_, column) => textAt(scanned, row, column)),
            ),
          );
          return scanned.end;
        };
        scan(bytes.subarray(scan(bytes.subarray(0, cut % (bytes.length + 1)), false)), true);
        expect(found).toEqual(grid);
      },
    );
    fc.assert(property, { seed: 2, numRuns: 2000 });
  });

  test('numbers read from bytes are exactly what Number gives', () => {
    const doubles = fc
      .tuple(fc.integer(), fc.integer({ min: 1 }), fc.integer({ min: -6, max: 6 }))
      .map(([a, b, power]) => (a / b) * 10 ** power);
    const texts = fc.oneof(
      doubles.map(String),
      fc
        .tuple(doubles, fc.nat(19))
        .chain(([value, digits]) => fc.constantFrom(value.toFixed(digits), value.toExponential(digits))),
      fc.string({ unit: fc.constantFrom(...'0159.-+e') }),
    );
    let read = 0;
    const property = fc.property(texts, (number) => {
      const value = readPlainNumber(Buffer.from(`${number},`), 0, number.length, 0x2e);
      if (!Number.isNaN(value)) read++;
      return Number.isNaN(value) || Object.is(value, Number(number));
    });
    fc.assert(property, { seed: 3, numRuns: 20_000 });
    expect(read).toBeGreaterThan(10_000);
  });

  test('any text gives a table or a CopseError', async () => {
    const pieces = [
      ...',;\t"\n\n\r .-%$',
      '1',
      '007',
      '1,234',
      'NA',
      'a',
      'Total',
      '03/04/2024',
      '2024-01-01',
      'sep=',
      '\0',
    ];
    const property = fc.asyncProperty(
      fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }),
      fc.constantFrom(undefined, true, false),
      async (parts, hasHeader) => {
        const result = await parseTable(parts.join(''), { header: hasHeader }).catch((error) => error);
        if (!(result instanceof CopseError)) expect(result.toRecords()).toHaveLength(result.rowCount);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) });
  });
});
