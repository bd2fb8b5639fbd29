import { megabytes, paragraph, printTable, ratio, size, whole } from '../markdown.js';
import { fitOnce, startCopseProcess, startPeer } from '../peers/peers.js';
import { remembered } from '../peers/remembered.js';
import { plainForest, toMatrix } from '../tables/matrix.js';
import { MILLION, untestedSet } from '../tables/sets.js';

export const title = 'Peak memory';

export async function run(context) {
  const { threads } = context;
  const [sklearn] = await context.peers('sklearn');
  const matrix = toMatrix(context.load(untestedSet('million', MILLION)));
  const options = plainForest(matrix, context.trees());
  paragraph(
    `The peak resident size of a new process that loads a ${size(matrix)} float32 matrix and grows ${options.trees} full-depth trees. scikit-learn's figure takes minutes, and is remembered between runs.`,
  );
  const ours = await fitOnce(startCopseProcess(threads), matrix, options);
  const measurePeer = () => fitOnce(startPeer('sklearn', threads), matrix, options);
  const theirs = sklearn && (await remembered(sklearn, matrix, { options, threads }, measurePeer));
  const row = (label, result) => [
    label,
    megabytes(result.peakBytes),
    whole(result.leaves),
    ratio(result.peakBytes / theirs?.peakBytes),
  ];
  const rows = [row('copse', ours), ...(theirs ? [row(sklearn.label, theirs)] : [])];
  printTable(['library', 'peak, MB', 'leaves', "share of scikit-learn's"], rows);
}
