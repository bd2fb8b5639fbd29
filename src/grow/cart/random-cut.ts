import type { Random } from '../../core/random.js';
import type { Node } from '../node.js';
import type { Keys } from '../rows/keys.js';
import { workspace } from '../rows/workspace.js';
import type { Sides } from '../sides.js';
import { type BestCut, BY_THRESHOLD, GAPS_LEFT, GAPS_RIGHT, NO_GAPS, ONLY_GAPS } from './best-cut.js';
import { offerCut } from './sweep.js';

/** Extra trees: offers `best` one threshold, drawn evenly from the node's range. False if there is none. */
export function considerRandomCut(
  node: Node,
  feature: number,
  keys: Keys,
  sides: Sides,
  best: BestCut,
  random: Random,
): boolean {
  const { levelCount, values } = keys.table.features[feature];
  const ranks = workspace.keys;
  keys.gather(feature, node);
  const { lowest, highest } = keys.range(node.count);
  if (highest < 0) return false;
  const share = random.fraction();
  const drawn = values[lowest] * (1 - share) + values[highest] * share;
  const threshold = drawn >= values[lowest] && drawn < values[highest] ? drawn : values[lowest];
  const onlyGaps = lowest === highest;
  const gapsGoLeft = onlyGaps || random.below(2) === 0;

  const leftRows = workspace.sortedRows;
  let leftCount = 0;
  let gapCount = 0;
  for (let i = 0; i < node.count; i++) {
    leftRows[leftCount] = i;
    if (ranks[i] < levelCount) leftCount += +(values[ranks[i]] <= threshold) & +!onlyGaps;
    else {
      leftCount += +gapsGoLeft;
      gapCount++;
    }
  }
  if (leftCount === 0) return false;
  const { version } = best;
  sides.reset(node);
  sides.moveLeft(node.items(), leftRows, 0, leftCount);
  const gaps = gapCount === 0 ? NO_GAPS : gapsGoLeft ? GAPS_LEFT : GAPS_RIGHT;
  offerCut(node, sides, best, onlyGaps ? ONLY_GAPS : lowest, highest, gaps);
  if (best.version !== version) {
    best.form = BY_THRESHOLD;
    best.threshold = threshold;
  }
  return true;
}
