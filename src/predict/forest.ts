import { likeliestClass, type TaskSettings } from '../tasks/answering.js';
import type { Tree, TreeShape } from '../tree/layout.js';

/** All that prediction needs, in a form that can be sent to a worker. A single tree is a forest of one. */
export interface Forest extends TreeShape, TaskSettings {
  readonly trees: readonly Tree[];
}

export { likeliestClass };

/** The class predicted from one row's probabilities, or -1 if no tree answered. */
export function pickClass(
  forest: Forest,
  probabilities: Float64Array,
  at: number,
  threshold?: number,
): number {
  if (Number.isNaN(probabilities[at])) return -1;
  if (threshold === undefined) return likeliestClass(forest, probabilities, at);
  return probabilities[at + forest.positive] >= threshold ? forest.positive : 1 - forest.positive;
}

export function pickClasses(forest: Forest, probabilities: Float64Array, threshold?: number): Int32Array {
  const picked = new Int32Array(probabilities.length / forest.classCount);
  for (let row = 0; row < picked.length; row++) {
    picked[row] = pickClass(forest, probabilities, row * forest.classCount, threshold);
  }
  return picked;
}

/** The class that a tree votes for, given the `answerWidth` numbers that it answers. */
export function votedClass(forest: Forest, answer: Float64Array): number {
  return answer.length > 1 ? likeliestClass(forest, answer, 0) : Number(2 * answer[0] - 1 > forest.tieMargin);
}
