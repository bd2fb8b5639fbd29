/** An explanation is about one number, its output: a regressor's prediction, or one class's probability. */

import { classNamed } from '../evaluate/evaluate.js';
import type { Model } from '../model/model.js';
import type { Forest } from '../predict/forest.js';
import type { Label } from '../table/column.js';
import { answeringOf } from '../tasks/answering.js';

export interface OutputOptions {
  /** The class whose probability is explained: `positive` by default, and required with more than two. */
  label?: Label;
}

/** The output's position in a row of answers. */
export function outputIndexOf(model: Model, label: Label | undefined): number {
  const isOnlyOutput = label === undefined && answeringOf(model.forest).width === 1;
  return isOnlyOutput ? 0 : classNamed(model, 'label', label);
}

/** Gives what a tree adds to the sum behind the output, from the `answerWidth` numbers that it answers, which it may change. */
export function outputReader(forest: Forest, output: number): (answer: Float64Array) => number {
  const { width, vote, average } = answeringOf(forest);
  const ofForest = new Float64Array(width);
  return (answer) => {
    vote(answer);
    if (answer.length > 1 || forest.classCount === 0) return answer[output];
    average(answer, 1, 0, ofForest);
    return ofForest[output];
  };
}
