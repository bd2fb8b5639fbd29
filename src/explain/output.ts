/** An explanation is about one number, its output: a regressor's prediction, or one class's probability. */

import { CopseError } from '../core/errors.js';
import { classIndexOf, type Model } from '../model/model.js';
import { type Forest, votedClass } from '../predict/forest.js';
import type { Label } from '../table/column.js';

export interface OutputOptions {
  /** The class whose probability is explained: `positive` by default, and required with more than two. */
  label?: Label;
}

/** The output's position in a row of answers. */
export function outputIndexOf(model: Model, label: Label | undefined): number {
  if (model.task === 'classification')
    return label === undefined && model.classes.length === 1 ? 0 : classIndexOf(model, label);
  if (label === undefined) return 0;
  throw new CopseError('BAD_OPTION', '`label` needs a classification model.');
}

/** What a tree adds to the output, given the `answerWidth` numbers that it answers. */
export function outputOfAnswer(forest: Forest, answer: Float64Array, output: number): number {
  if (forest.classCount === 0) return answer[0];
  if (forest.hardVoting) return Number(votedClass(forest, answer) === output);
  if (answer.length > 1) return answer[output];
  return output === 1 ? answer[0] : 1 - answer[0];
}
