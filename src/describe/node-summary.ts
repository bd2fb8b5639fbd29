import { numberText, percentText, rowsText } from '../core/words.js';
import type { Model } from '../model/model.js';
import type { Label } from '../table/column.js';
import { formatDate } from '../table/format-date.js';
import { answeringOf, likeliestClass } from '../tasks/answering.js';
import type { NodeView } from '../tree/view.js';
import { labelText } from './conditions/condition-text.js';

/** What a node would answer, and on what evidence. */
export interface NodeSummary {
  readonly prediction: Label;
  /** The position of the predicted class; -1 in regression. */
  readonly classIndex: number;
  /** The share of the node's training weight that has the predicted class; null in regression or if empty. */
  readonly confidence: number | null;
  readonly weight: number;
  /** The prediction in words. */
  readonly answer: string;
  /** "12 rows", or "12 rows, 75%" where they are not all of the predicted class. */
  readonly evidence: string;
}

/** A forest's threshold or class weights bear on its trees' average, and not on any one of them. */
function classOfNode({ forest, treeCount }: Model, { answer }: NodeView): number {
  const isModel = treeCount === 1 && !forest.hardVoting;
  return isModel ? answeringOf(forest).decide(answer, 0) : likeliestClass(forest, answer, 0);
}

/** `spread` is the range of a regression tree's answers, which decides how many digits they need. */
export function summarizeNode(model: Model, node: NodeView, spread?: number): NodeSummary {
  const { weight } = node;
  if (!model.classes) {
    const [prediction] = node.answer;
    const isDate = model.targetFeature.type === 'date';
    const answer = isDate ? formatDate(Math.round(prediction)) : numberText(prediction, spread);
    return { prediction, classIndex: -1, confidence: null, weight, answer, evidence: rowsText(weight) };
  }
  const classIndex = classOfNode(model, node);
  const prediction = model.classes[classIndex];
  const confidence = weight > 0 ? node.classWeights[classIndex] / weight : null;
  const percent = percentText(confidence ?? 1);
  const evidence = percent === '100%' ? rowsText(weight) : `${rowsText(weight)}, ${percent}`;
  return { prediction, classIndex, confidence, weight, answer: labelText(prediction), evidence };
}
