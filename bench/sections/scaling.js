import { figure, megabytes, paragraph, ratio, size, startTable, whole } from '../markdown.js';
import { fitOnce, startCopseProcess } from '../peers/peers.js';
import { plainForest, toMatrix } from '../tables/matrix.js';
import { MILLION, untestedSet } from '../tables/sets.js';

export const title = 'Ten times the rows';

const TREES = 6;

const nLogN = (rows) => rows * Math.log(rows);

export async function run(context) {
  const sizes = context.quick ? [99, 990] : [500_000, 5_000_000];
  paragraph(`${TREES} full-depth trees on a generated float32 matrix, once, in a new process.`);
  const output = startTable(['rows × features', 'training, s', 'peak, MB', 'leaves']);
  const results = [];
  for (const rows of sizes) {
    const matrix = toMatrix(context.load(untestedSet('tall', { ...MILLION, rows })));
    const result = await fitOnce(startCopseProcess(context.threads), matrix, plainForest(matrix, TREES));
    output.row([size(matrix), figure(result.seconds), megabytes(result.peakBytes), whole(result.leaves)]);
    results.push(result);
  }
  output.end();
  const growth = (key) => ratio(results[1][key] / results[0][key]);
  const allowed = ratio(nLogN(sizes[1]) / nLogN(sizes[0]));
  paragraph(
    `Time grew **${growth('seconds')}**, where n log n is ${allowed}; memory grew **${growth('peakBytes')}**.`,
  );
}
