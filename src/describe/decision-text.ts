import type { Model } from '../model/model.js';
import type { Forest } from '../predict/forest.js';
import { labelText } from './condition-text.js';

/** Of two classes: the probability from which the positive one is answered, where options have moved it. */
export function cutOffOf({ threshold, classWeights, positive }: Forest): number | undefined {
  if (classWeights?.length !== 2) return threshold;
  return classWeights[1 - positive] / (classWeights[0] + classWeights[1]);
}

/** What the model answers, unless that is simply the likeliest class. It follows the word "answers". */
export function decisionText({ forest, header, classes = [] }: Model): string | undefined {
  const cutOff = cutOffOf(forest);
  if (cutOff === undefined)
    return header.decision && 'the class with the highest probability times class weight';
  const shown = forest.threshold ?? Number(cutOff.toPrecision(3));
  return `${labelText(classes[forest.positive])} from a probability of ${shown} up`;
}
