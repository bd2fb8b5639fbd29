import type { Node } from '../node.js';
import type { Items } from '../rows/workspace.js';
import type { Sides } from '../sides.js';
import { type BestCut, GAPS_LEFT, GAPS_RIGHT, NO_GAPS, ONLY_GAPS } from './best-cut.js';

/** Offers `best` the cut where `sides` stands now. */
export function offerCut(
  node: Node,
  sides: Sides,
  best: BestCut,
  low: number,
  high: number,
  gaps: number,
): void {
  const { leftDraws, leftWeight } = sides;
  if (leftDraws < best.minDraws || node.drawCount - leftDraws < best.minDraws) return;
  const gain = sides.gain();
  // A side can be so light that its weight is lost in the total.
  if (gain > best.bar && leftWeight < node.weight) best.accept(gain, low, high, gaps, leftWeight);
}

/**
 * The general split finder, for any criterion and any weights: tries every cut between different keys.
 * `order` has the item of each of the `count` ascending `keys`. The first `known` have values;
 * the rest are gaps, tried on both sides.
 */
export function sweep(
  node: Node,
  items: Items,
  keys: Int32Array,
  order: Int32Array,
  known: number,
  count: number,
  sides: Sides,
  best: BestCut,
): void {
  if (known === 0) return;
  for (let gaps = known < count ? GAPS_RIGHT : NO_GAPS; ; gaps = GAPS_LEFT) {
    sides.reset(node);
    if (gaps === GAPS_LEFT) {
      sides.moveLeft(items, order, known, count);
      offerCut(node, sides, best, ONLY_GAPS, keys[0], gaps);
    }
    for (let from = 0, to = 1; to < known; to++) {
      if (keys[to] === keys[from]) continue;
      sides.moveLeft(items, order, from, to);
      offerCut(node, sides, best, keys[from], keys[to], gaps);
      from = to;
    }
    if (gaps !== GAPS_RIGHT) return;
  }
}
