import { pick } from '../core/arrays.js';
import { type Forest, pickClasses } from '../predict/forest.js';
import { scoreClassification } from '../tasks/metrics/classification.js';
import { scoreRegression } from '../tasks/metrics/regression.js';
import type { Scores } from '../tasks/scores.js';
import type { Problem } from './problem/problem.js';

/** Probabilities (rows × classes) or predicted numbers, for `rows` of the whole table. */
export interface RowAnswers {
  readonly rows: Int32Array;
  readonly answers: Float64Array;
}

/** Scores answers against the problem's own targets and weights. `judge` picks the classes. */
export function scoreRows(
  { target, rowWeights }: Problem,
  judge: Forest,
  { rows, answers }: RowAnswers,
): Scores {
  const weights = rowWeights && pick(rowWeights, rows);
  if (target.type !== 'categorical')
    return scoreRegression({ actual: pick(target.values, rows), predicted: answers, weights });
  return scoreClassification({
    classes: target.categories,
    positive: judge.positive,
    actual: pick(target.codes, rows),
    predicted: pickClasses(judge, answers),
    probabilities: answers,
    weights,
  });
}
