import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { quote } from '../core/words.js';
import type { Sourced } from '../features/parts.js';
import type { LearnerOptions } from '../options/types.js';
import { requireColumn } from '../table/choose-columns.js';
import { positiveClass } from './problem/classes.js';
import type { Problem } from './problem/problem.js';

/** For each feature, which way the trees' number must go as it rises: 1, -1 or 0. Empty if none is constrained. */
export function directionsOf(
  { features, target }: Problem,
  options: LearnerOptions,
  { sources }: Sourced,
): number[] {
  const entries = Object.entries(options.monotonic ?? {});
  if (entries.length === 0) return [];
  const classes = target.type === 'categorical' ? target.categories : [];
  if (classes.length > 2) {
    const says = phrase`${setting('monotonic')} needs regression or two classes, and ${quote(target.name)} has ${classes.length}.`;
    throw new CopseError('BAD_OPTION', says);
  }
  // A tree's number is the probability of the second class.
  const up = target.type === 'categorical' && positiveClass(target, options) === classes[0] ? -1 : 1;
  const names = features.map(({ name }) => name);
  const directions = names.map(() => 0);
  for (const [name, way] of entries) {
    const column = requireColumn(names, name, 'monotonic', 'feature');
    if (features[column].type === 'categorical') {
      const says = phrase`${setting('monotonic')} names ${quote(name)}, whose categories have no order.`;
      throw new CopseError('BAD_OPTION', says, { column: names[column], cures: ['give them as numbers'] });
    }
    directions[column] = way === 'up' ? up : -up;
  }
  return sources?.map(({ column }) => directions[column]) ?? directions;
}
