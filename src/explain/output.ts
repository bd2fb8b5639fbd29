/** An explanation is about one number, its output: a regressor's prediction, or one class's probability. */
import { CopseError } from '../core/errors.js';
import { type Forest, likeliestClass } from '../model/forest.js';
import { classIndexOf, type Model } from '../model/model.js';
import type { Label } from '../table/column.js';

export interface OutputOptions {
  /** The class whose probability is explained: `positive` by default, and required with more than two. */
  label?: Label;
}

export const RUN_OPTION_NAMES = ['threads', 'onProgress', 'signal'] as const;

/** The output's position in a row of answers. */
export function outputIndexOf(model: Model, label: Label | undefined): number {
  if (model.task === 'classification')
    return label === undefined && model.classes.length === 1 ? 0 : classIndexOf(model, label);
  if (label === undefined) return 0;
  throw new CopseError('BAD_OPTION', '`label` needs a classification model.');
}

/** What a tree adds to the output, given the `answerWidth` numbers that it answers. */
export function outputOfAnswer(forest: Forest, answer: Float64Array, output: number): number {
  if (answer.length > 1)
    return forest.hardVoting ? Number(likeliestClass(forest, answer, 0) === output) : answer[output];
  if (forest.classCount === 0) return answer[0];
  const ofSecond = forest.hardVoting ? Number(2 * answer[0] - 1 > forest.tieMargin) : answer[0];
  return output === 1 ? ofSecond : 1 - ofSecond;
}

export function checkCount(name: string, count: number, least: number, most: number): void {
  if (Number.isInteger(count) && count >= least && count <= most) return;
  throw new CopseError('BAD_OPTION', `\`${name}\` must be a whole number from ${least} to ${most}.`);
}
