import { statSync } from 'node:fs';
import { figure, megabytes, paragraph, printTable, whole } from '../markdown.js';
import { startCopseProcess, using } from '../peers/peers.js';
import { roles } from '../tables/matrix.js';
import { untestedSet } from '../tables/sets.js';
import { writeCsv } from '../tables/write.js';

export const title = 'A 1 GB CSV file';

const TREES = 2;

export async function run(context) {
  const table = context.load(
    untestedSet('block', { rows: 200_000, features: 20, categories: 500, gaps: 0.02 }),
  );
  const path = writeCsv(table, context.quick ? 0 : 1e9);
  paragraph(
    `A generated file of 20 numeric and 3 text columns, read and then trained on (${TREES} trees) in a new process with Node's default heap.`,
  );
  await using(startCopseProcess(context.threads), async (copse) => {
    const read = await copse.ask('read_csv', { path, ...roles(table) });
    const reading = await copse.ask('peak_memory');
    const fit = await copse.fit({ trees: TREES });
    const training = await copse.ask('peak_memory');
    printTable(
      ['measure', 'value'],
      [
        ['file, MB', megabytes(statSync(path).size)],
        ['rows', whole(read.rows)],
        ['reading, s', figure(read.seconds)],
        ['finished table, MB', megabytes(read.tableBytes)],
        ['peak while reading, MB', megabytes(reading.peakBytes)],
        ['1.5 × table + 200, MB', megabytes(1.5 * read.tableBytes + 200e6)],
        ['training, s', figure(fit.seconds)],
        ['peak with training, MB', megabytes(training.peakBytes)],
      ],
    );
  });
}
