import { seededRandom } from '../../bench/tables/random.js';

/**
 * Each setting's `options` and kind of `table`. In a tree grown to single rows, several features often part
 * the same rows, so with `trainingRowsOnly` no unseen rows are compared.
 */
export const CART_SETTINGS = {
  gini: { options: { maxDepth: 4 } },
  entropy: { options: { criterion: 'entropy', maxDepth: 4 } },
  regression: { options: { maxDepth: 4 }, table: { regression: true } },
  'leaf size': { options: { minRowsPerLeaf: 15 } },
  'leaf size, entropy': { options: { criterion: 'entropy', minRowsPerLeaf: 12 } },
  'leaf size, regression': { options: { minRowsPerLeaf: 7 }, table: { regression: true } },
  'split size': { options: { minRowsPerSplit: 40 } },
  weights: { options: { maxDepth: 5 }, table: { weights: true } },
  'weights, entropy': { options: { criterion: 'entropy', maxDepth: 4 }, table: { weights: true } },
  'weights, regression': { options: { maxDepth: 4 }, table: { weights: true, regression: true } },
  'balanced classes': { options: { classWeights: 'balanced', maxDepth: 4 } },
  'class and row weights': {
    options: { classWeights: { 0: 3.5, 1: 0.375 }, maxDepth: 4 },
    table: { weights: true },
  },
  gaps: { options: { maxDepth: 4 }, table: { gaps: 0.2 } },
  'gaps, entropy': { options: { criterion: 'entropy', minRowsPerLeaf: 15 }, table: { gaps: 0.2 } },
  'gaps, regression': { options: { minRowsPerLeaf: 10 }, table: { gaps: 0.2, regression: true } },
  'gaps at prediction only': { options: { maxDepth: 3 }, table: { unseenGaps: 0.3 } },
  'full depth': { options: {}, table: { weights: true, trainingRowsOnly: true } },
  'full depth, regression': { options: {}, table: { regression: true, trainingRowsOnly: true } },
  pruning: { options: { costComplexity: 0.0077 } },
  'pruning, entropy': { options: { criterion: 'entropy', costComplexity: 0.023 } },
  'pruning, weights': { options: { costComplexity: 0.006 }, table: { weights: true } },
  'pruning, regression': { options: { costComplexity: 0.02 }, table: { regression: true } },
};

/**
 * Whole numbers are exact in scikit-learn's float32, and unseen rows lie a quarter off, never on a threshold.
 * Weights add up exactly, because scikit-learn splits a pure node whose impurity rounds above zero.
 */
export function cartTable(setting, seed) {
  const {
    regression,
    weights,
    gaps = 0,
    unseenGaps = gaps,
    trainingRowsOnly,
  } = CART_SETTINGS[setting].table ?? {};
  const random = seededRandom(seed);
  const spreads = Array.from({ length: 3 + random.below(3) }, () => random.pick([4, 40, 4000]));
  const classes = random.pick([2, 2, 3, 6]);
  const drawRow = (gapShare, offset) => {
    const x = spreads.map(random.bell);
    const isGap = x.map(() => random.fraction() < gapShare);
    const level = x[0] + x[1] * x[2] + (isGap[1] ? 1.5 : 0) + 0.6 * random.bell();
    const cells = x.map((value, i) => [`x${i}`, isGap[i] ? null : Math.round(value * spreads[i]) + offset]);
    const y = regression ? level : Math.abs(Math.floor(level)) % classes;
    return { ...Object.fromEntries(cells), y, ...(weights && { weight: (200 + random.below(2000)) / 1024 }) };
  };
  const train = Array.from({ length: random.pick([150, 400, 900]) }, () => drawRow(gaps, 0));
  const unseen = Array.from({ length: trainingRowsOnly ? 0 : 100 }, () => drawRow(unseenGaps, 0.25));
  const options = {
    target: 'y',
    task: regression ? 'regression' : 'classification',
    algorithm: 'cart',
    ...CART_SETTINGS[setting].options,
    ...(weights && { weightColumn: 'weight' }),
  };
  return { train, probe: [...train, ...unseen], options };
}
