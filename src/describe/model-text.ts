/** For a model's summary, in the terminal and on pages alike. */
import { grouped } from '../core/words.js';
import type { LatestScores } from '../evaluate/latest.js';
import { PART_NAMES } from '../features/sources.js';
import type { ModelHeader } from '../model/header.js';
import { valueText } from './bounds.js';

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
