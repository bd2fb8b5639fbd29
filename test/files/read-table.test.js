import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseTable } from '../../src/index.js';
import { readTable, readTableChunks } from '../../src/node.js';
import { matchFeatures } from '../../src/table/match/match.js';
import { scratchFolder } from '../support/cli.js';
import { dataPath, noData } from '../support/data.js';
import { schemaOf } from '../support/tables.js';

const inFolder = scratchFolder();

async function chunksOf(text, options) {
  const path = inFolder('rows.txt');
  writeFileSync(path, text);
  const chunks = [];
  for await (const chunk of readTableChunks(path, options)) chunks.push(chunk);
  return chunks;
}

const trainedOn = async (text, options) => schemaOf(await parseTable(text, options));
const matched = (table, { features }) => matchFeatures(table, features).columns.map((column) => [...column]);

test('errors name the file', async () => {
  await expect(readTable(inFolder('absent.csv'))).rejects.toThrow(/absent\.csv: there is no such file/);
  await expect(readTable(inFolder())).rejects.toThrow(/it is a folder/);
  await expect(chunksOf('a,b\n1', { schema: await trainedOn('a,b\n1,2') })).rejects.toThrow(
    /rows\.txt: Line 2/,
  );
});

describe("the model's schema decides how cells are read", () => {
  test.each([
    ['codes', 'c,y\n007,a\n12,b\nA3,a', 'c\n12\n007', [1, 0]],
    ['codes that look like numbers', 'c,y\n1.50,a\n12,b\nA3,a', 'C \n12\n1.50', [1, 0]],
    ['the date order', 'd,y\n13/04/2024,a', 'd\n03/04/2024', [Date.UTC(2024, 3, 3)]],
    ['the decimal mark', 'n;y\n1.234,5;a', 'n\n1.234', [1234]],
    ['a plainer file than in training', 'n;y\n1.234,5;a', 'n\n1.5', [1.5]],
    ['a column of gaps', 'n,y\n1,a', 'n,other\nNA,x', [NaN]],
    ['spellings of a gap', 'n,y\n1,a', 'n\n-999\n2', [NaN, 2], { missing: ['-999'] }],
    ['NA as a category', 'c,y\nNA,a\nEU,b', 'c\nNA', [1], { usualMissing: false }],
  ])('%s', async (_, training, text, expected, options) => {
    const schema = await trainedOn(training, options);
    expect(matched(await parseTable(text, { schema }), schema)).toEqual([expected]);
    // Without the schema: the same, or an error that names the way out.
    const unaided = await parseTable(text)
      .then((table) => matched(table, schema))
      .catch((error) => error.message);
    if (typeof unaided === 'string') expect(unaided).toMatch(/schema/);
    else expect(unaided).toEqual([expected]);
  });

  test('shares are refused where training had percentages', async () => {
    const schema = await trainedOn('n,y\n45%,a\n0.5%,b');
    await expect(parseTable('n\n1\n0.45', { schema })).rejects.toThrow(/row 2.*share or a percentage/);
    expect(matched(await parseTable('n\n0.5%', { schema }), schema)).toEqual([[0.5]]);
    expect(matched(await parseTable('n\n45\n0.5', { schema }), schema)).toEqual([[45, 0.5]]);
  });

  test("percentages are refused where training had a sheet's shares", async () => {
    const schema = await trainedOn('[["n", "y"], [0.45, "a"], [1, "b"]]', { format: 'json' });
    await expect(parseTable('n\n45%', { schema })).rejects.toThrow(/row 1.*45% is a percentage/);
    expect(matched(await parseTable('n\n0.45', { schema }), schema)).toEqual([[0.45]]);
  });

  test('a headerless training file allows a headerless file to predict, with or without the target', async () => {
    const [target, ...features] = schemaOf(await parseTable('a,1,x,0', { header: false })).features;
    const schema = { features, targetFeature: target };
    for (const text of ['a,5,x,0', '5,x,0', 'x2,x1\nx,5']) {
      expect(matched(await parseTable(text, { schema }), schema)).toEqual([[5], [0]]);
    }
    await expect(parseTable('5,x', { schema })).rejects.toThrow(
      /no header and 2 columns, but the training file had 4/,
    );
  });

  test('an absent column is named, and junk in an unused one is harmless', async () => {
    const schema = await trainedOn('n,y\n1,a');
    await expect(parseTable('m\n1', { schema })).rejects.toThrow(/needs "n"/);
    const table = await parseTable('n,day,age\n1,03/04/2024,1\n1,,2\n1,,3\n1,,old', { schema });
    expect(table.columns.map(({ type }) => type)).toEqual(['numeric', 'categorical', 'categorical']);
  });
});

describe('reading in chunks', () => {
  const ids = Array.from({ length: 50_000 }, (_, row) => ` 00${row}.0`);

  test.each([
    ['CSV', `id,n,y\n${ids.map((id, row) => `${id},${row},junk`).join('\n')}`],
    ['JSON Lines', ids.map((id, n) => JSON.stringify({ id, n, y: [] })).join('\n')],
  ])('%s gives every row in order, and kept cells as written', async (_, text) => {
    const chunks = await chunksOf(text, { schema: await trainedOn('n,y\n1,2'), keep: ['ID'] });
    expect(chunks.length).toBeGreaterThan(2);
    expect(chunks.flatMap(({ kept }) => kept[0]).join()).toBe(ids.join());
    expect(
      chunks.every(({ table, firstRow }) => table.contents[0].values.every((n, row) => n === firstRow + row)),
    ).toBe(true);
  });

  test('an error counts rows from the start of the file', async () => {
    const schema = await trainedOn('n,y\n1,2');
    await expect(chunksOf(`n\n${'12345\n'.repeat(99_999)}abc`, { schema })).rejects.toThrow(
      /row 100000 \(line 100001\): "abc"/,
    );
  });

  test('the date order that early rows show holds for later ones', async () => {
    const schema = await trainedOn('d,y\n2024-01-01,2');
    const chunks = await chunksOf(`d\n13/04/2024\n${'03/04/2024\n'.repeat(50_000)}`, { schema });
    expect(chunks.at(-1).table.contents[0].values[0]).toBe(Date.UTC(2024, 3, 3));
  });
});

describe.skipIf(noData)('public data sets', () => {
  test.each([
    ['penguins.csv', 344, 5, 3],
    ['titanic.csv', 891, 7, 5],
    ['telco-churn.csv', 7043, 4, 17],
    ['winequality-red.csv', 1599, 12, 0],
    ['ames-kaggle-train.csv', 1460, 38, 43],
    ['mushrooms.csv', 8124, 0, 23],
    ['lihang-loan-bom.csv', 15, 1, 5],
    ['adult.data', 32_561, 6, 9],
    ['flight-delays-100k.csv', 100_000, 2, 7],
    ['weatherAUS.csv', 142_193, 17, 6],
    ['diabetes-readmission.csv.gz', 101_766, 13, 37],
    ['arff/hypothyroid.arff', 3772, 7, 23],
  ])('%s has the types that a person would choose', async (name, ...expected) => {
    const table = await readTable(dataPath(name));
    const count = (wanted) => table.columns.filter(({ type }) => type === wanted).length;
    expect([table.rowCount, count('numeric'), count('categorical')]).toEqual(expected);
  });

  test('csv-spectrum', async () => {
    for (const name of readdirSync(dataPath('csv-spectrum/csvs'))) {
      const records = (await readTable(dataPath('csv-spectrum/csvs', name))).toRecords();
      const asText = JSON.stringify(records, (_, cell) =>
        cell && typeof cell === 'object' ? cell : String(cell ?? ''),
      );
      expect(JSON.parse(asText)).toEqual(
        JSON.parse(readFileSync(dataPath('csv-spectrum/json', name.replace('.csv', '.json')))),
      );
    }
  });
});
