import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gridOf, read } from './inputs.js';

/** Each row's cells with bars between them, and the rows with slashes. */
const shown = async (source, options) =>
  gridOf(await read(source, options))
    .map((row) => row.join('|'))
    .join(' / ');

describe('the table in a text file', () => {
  test.each([
    ['no-header.csv', 'x0|x1|x2|x3 / 4.4|2.1|7|oak / 6.3|3.9|2|elm / 5.8|1.7|4|oak', /looks like data/],
    ['comment-no-header.csv', 'x0|x1|x2 / 3|1.5|0 / 4|2.5|1 / 5|3.5|0', /skipped.*looks like data/],
    ['spaces.txt', 'size|age|kind / 1.5|12|oak / 10.25|7|elm / 3.75|140|oak', /^$/],
    ['aligned.data', 'x0|x1|x2|x3 / 1.5|12|0|oak / 10.25|7|1|elm / 3.75|140|0|oak', /looks like data/],
    ['doubled-tabs.txt', 'size|age|kind / 1.5|12|1 / 2.5|7|2 / 3.5|14|1', /doubled tabs/],
    ['row-names.tsv', 'Unnamed: 0|size|kind / 1|1.5|oak / 2|2.5|elm / 3|3.5|oak', /names of the rows/],
    ['single-quotes.csv', 'band|grade|y / 10-19|3|yes / 20-29|1|no / 10-19|2|no', /^$/],
    ['libsvm.txt', 'label|x1|x2|x3|x4 / 1|0.5|0|-1|0.25 / -1|0|1|0.75|0 / 1|0.125|0|0|1', /LIBSVM/],
    ['p,x,s\ne,x,s\np,b,y', 'x0|x1|x2 / p|x|s / e|x|s / p|b|y', /looks like data/],
    ['1.5,,\n2.5,7,a\n3.5,9,b\n4.5,3,a', 'x0|x1|x2 / 1.5|| / 2.5|7|a / 3.5|9|b / 4.5|3|a', /looks like data/],
    [
      '18.0  8\t"ford torino"\n15.5  6\t"vw"  \n',
      'x0|x1|x2 / 18|8|ford torino / 15.5|6|vw',
      /looks like data/,
    ],
    ['"a b" "c"\n"r" 1.5 "x y"\n"s" 2.5 "z"', 'Unnamed: 0|a b|c / r|1.5|x y / s|2.5|z', /names of the rows/],
    ['a,b\nUlm,1,2\nBonn,3,4', 'Unnamed: 0|a|b / Ulm|1|2 / Bonn|3|4', /names of the rows/],
    [',0,1,2\n0,5,3,8\n1,7,1,2', 'Unnamed: 0|0|1|2 / 0|5|3|8 / 1|7|1|2', /^$/],
    [',Unnamed: 0,a\n0,7,x\n1,9,y', 'Unnamed: 0.1|Unnamed: 0|a / 0|7|x / 1|9|y', /^$/],
    ['# size age\n1.5 12\n2.5 7', 'size|age / 1.5|12 / 2.5|7', /^$/],
    ['#,name,n\n1,oak,5\n2,elm,7', '#|name|n / 1|oak|5 / 2|elm|7', /^$/],
    ['full name\tn\nAnn Lee\t5\nBo Ng\t', 'full name|n / Ann Lee|5 / Bo Ng|', /^$/],
    ['id,tags\na,x;y\nb,y;z', 'id|tags / a|x;y / b|y;z', /^$/],
    ["\"job\",\"n\"\n'a, b',1\nc,2\n'it\\'s',3", "job|n / a, b|1 / c|2 / it's|3", /^$/],
    ["name,n\nO'Neil,1\n'tis,2\ndogs',3", "name|n / O'Neil|1 / 'tis|2 / dogs'|3", /^$/],
    [`${'# a "note, here\n'.repeat(99)}a,b\n1,2\n# more\n3,4`, 'a|b / 1|2 / 3|4', /line 100 .*line 102/],
    [
      'a,b,c\nx,1,2\ny,3,4\n,,\nFigures are rounded.,,\nSource: a survey, 2020',
      'a|b|c / x|1|2 / y|3|4',
      /notes/,
    ],
    ['Sales, by city, in euros\ncity,n\nUlm,1\nBonn,2', 'city|n / Ulm|1 / Bonn|2', /line 2/],
  ])('%j', async (source, table, notices) => {
    expect(await shown(source)).toBe(table);
    expect((await read(source)).notices.join(' ')).toMatch(notices);
  });

  test.each([
    ['title-with-comma.csv', 'city|units|price|bought / Berlin|6|7.64|ja'],
    ['title-and-header-with-comma.csv', 'city|units|price, EUR|bought / Berlin|6|7.64|ja'],
    ['title-with-fields.csv', 'price|units|bought / 7.64|6|ja'],
  ])('%s, also with the line of its header', async (name, start) => {
    const table = await shown(name);
    expect([table.slice(0, start.length), table.split(' / ').length]).toEqual([start, 7]);
    expect(await shown(name, { headerLine: 2 })).toBe(table);
  });

  test('comments are skipped where the header is ruled out', async () => {
    expect(await shown('comment-no-header.csv', { header: false })).toBe(
      await shown('comment-no-header.csv'),
    );
  });

  test('`headerLine` counts lines however they end, and wherever a chunk ends', async () => {
    const property = fc.asyncProperty(
      fc.constantFrom('\n', '\r', '\r\n'),
      fc.integer({ min: -3, max: 3 }),
      async (end, shift) => {
        const text = ['"'.repeat(2 ** 18 + shift), '', '1,2', '3,4'].join(end);
        expect(await shown(text, { headerLine: 3 })).toBe('1|2 / 3|4');
        expect(await shown(text, { headerLine: 4, header: false })).toBe('x0|x1 / 3|4');
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test('aligned columns read as the same table with commas does', async () => {
    const cell = fc.oneof(
      fc.integer({ min: -999, max: 999 }),
      fc.nat(9999).map((count) => count / 8),
    );
    const rows = fc.array(fc.array(cell, { minLength: 3, maxLength: 3 }), { minLength: 1, maxLength: 8 });
    const spacing = fc.infiniteStream(fc.constantFrom(' ', '  ', '     ', ' \t'));
    const property = fc.asyncProperty(rows, spacing, fc.boolean(), async (body, spaces, isPadded) => {
      const grid = [['a', 'b', 'c'], ...body];
      const line = (row) => row.map((value) => spaces.next().value + value).join('');
      const text = grid.map((row) => (isPadded ? `${line(row)} ` : line(row).trim())).join('\n');
      expect(gridOf(await read(text))).toEqual(grid);
    });
    await fc.assert(property, { seed: 2, numRuns: 200 });
  });
});

describe('what has two readings gets a question, and its cure works', () => {
  test.each([
    ['2019,2020,2021\n5,3,8\n7,1,2', { header: true }],
    ['0,1,2\n1.5,2.5,0\n3.5,1.5,1', { header: false }],
    ['town,1990,2000\nUlm,5,3\nBonn,7,1', { header: true }],
    ['400,402,404\n0.5,0.25,0.75\n0.75,0.5,0.25', { header: true }],
    ['tbc,2.1,7\n6.3,3.9,2\n5.8,1.7,4', { header: true }],
    ['price\n1,5\n2,25\n7,5', { delimiter: ';' }],
    ['a~b~c\n1~2~x\n3~4~y', { delimiter: '~' }],
    ['"a,b"\n"1,x"\n"3,y"', { delimiter: ',' }],
  ])('%j', async (text, cure) => {
    await expect(read(text)).rejects.toMatchObject({
      code: 'AMBIGUOUS_DATA',
      details: { line: expect.any(Number) },
    });
    expect((await read(text, cure)).rowCount).toBeGreaterThan(1);
  });

  test.each([
    ['a b c\n1 2 3\n4 5\n6 7 8\n9 1 2', 3],
    ['price,n\n1,5,3\n2,5,4', 2],
    ['a\tb\n1\t\t2\t3\n4\t5\n6\t7', 2],
    ['a,b,c\n1,2,3\n4,5,6\nNew Zeal', 4],
  ])('the ragged row of %j is named', async (text, line) => {
    await expect(read(text)).rejects.toMatchObject({ code: 'BAD_FILE', details: { line } });
  });

  test('another encoding is not guessed', async () => {
    await expect(read('gbk.csv')).rejects.toThrow(/windows-1252.*gbk.*shift_jis/);
    expect(gridOf(await read('gbk.csv', { encoding: 'gbk' }))[1]).toEqual(['红色', 1.5, '优']);
  });
});
