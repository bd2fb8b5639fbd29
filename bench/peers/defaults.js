import { scoreAnswers, sharpMetric } from '../scores.js';
import { hasCategories, toMatrix } from '../tables/matrix.js';
import { remembered } from './remembered.js';

export const SEEDS = [1, 2, 3];

/** The ways in which a peer's users would give it a table with categories and gaps. */
export const DEFAULT_USES = [
  { label: 'scikit-learn, codes', peer: 'sklearn' },
  { label: 'scikit-learn, one-hot', peer: 'sklearn', prepare: 'one_hot' },
  { label: 'ranger', peer: 'ranger', prepare: 'use_factors' },
];

/** A loaded runner's test score under each seed, with its own defaults. */
export async function seedScores(runner, matrix, trees) {
  const metric = sharpMetric(matrix);
  const scores = [];
  for (const seed of SEEDS) {
    await runner.fit({ trees, seed });
    const { answers } = await runner.predict({ chances: metric === 'auc' });
    scores.push(scoreAnswers(matrix, metric, answers));
  }
  return scores;
}

export function defaultScores(peer, use, table, trees) {
  const matrix = toMatrix(table, { keepGaps: true });
  const metric = sharpMetric(matrix);
  // Without categories there is nothing to spread, and the scores are those of the codes.
  const prepare = use.prepare === 'one_hot' && !hasCategories(table) ? undefined : use.prepare;
  return remembered(peer, matrix, { metric, prepare, trees, SEEDS }, async () => {
    await peer.load(matrix);
    if (prepare) await peer.ask(prepare);
    return seedScores(peer, matrix, trees);
  });
}
