import { pick } from '../core/arrays.js';
import { cellsOf } from '../encode/encode.js';
import type { Forest } from '../predict/forest.js';
import type { Scores } from '../tasks/scores.js';
import { type Answered, taskOf } from '../tasks/task.js';
import type { Problem } from './problem/problem.js';

/** Probabilities (rows × classes) or predicted numbers, for `rows` of the whole table. */
export interface RowAnswers {
  readonly rows: Int32Array;
  readonly answers: Float64Array;
  /** Those of the model that answered, which has its own threshold or class weights. */
  readonly decisions: Float64Array;
}

/** Scores answers against the problem's own targets and weights. `judge` picks the classes. */
export function scoreRows(
  { target, rowWeights }: Problem,
  judge: Forest,
  { rows, answers, decisions }: Pick<RowAnswers, 'rows'> & Pick<Answered, 'answers' | 'decisions'>,
): Scores {
  return taskOf(judge).score({
    actual: pick(cellsOf(target), rows),
    answers,
    decisions,
    weights: rowWeights && pick(rowWeights, rows),
    classes: target.type === 'categorical' ? target.categories : undefined,
  });
}
