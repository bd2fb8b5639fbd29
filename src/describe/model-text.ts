/** For a model's summary, in the terminal and on pages alike. */
import { grouped } from '../core/words.js';
import type { LatestScores } from '../evaluate/latest.js';
import { PART_NAMES } from '../features/sources.js';
import type { ModelHeader } from '../model/header.js';
import type { Model } from '../model/types.js';
import type { Forest } from '../predict/forest.js';
import { valueText } from './conditions/bounds.js';
import { labelText } from './conditions/condition-text.js';

/** A column with its count of categories, or the parts that it is split by: "town (12)", "day (year, month)". */
export function featureText({ features, sources = [] }: ModelHeader, column: number): string {
  const { name, categories } = features[column];
  if (categories) return `${name} (${grouped(categories.length)})`;
  const own = sources.filter((source) => source.column === column);
  const parts = own.map(({ part }) => (part ? PART_NAMES[part] : 'instant'));
  return own.some(({ part }) => part) ? `${name} (${parts.join(', ')})` : name;
}

/** A whole sentence. */
export function latestText({ column, from }: LatestScores, treeCount: number): string {
  const learner = treeCount > 1 ? 'a small forest' : 'a tree';
  return `The rows with ${column} from ${valueText('date', from)} on are judged by ${learner} that saw only the earlier ones.`;
}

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
