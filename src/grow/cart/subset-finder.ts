import { indices, withRoom } from '../../core/arrays.js';
import type { Random } from '../../core/random.js';
import { sortedOrder } from '../../core/sort.js';
import type { Node } from '../node.js';
import type { Recipe } from '../recipe.js';
import { Groups } from '../rows/groups.js';
import { type Items, newItems } from '../rows/workspace.js';
import { ScalarSides, type Sides } from '../sides.js';
import type { BestCut } from './best-cut.js';
import { FEW_CATEGORIES } from './subset.js';
import { sweep } from './sweep.js';

const MOST_GROUPS_FOR_EVERY_SUBSET = 10;
const MOST_ORDERS = 32;
const INSERTION_LIMIT = 48;

/** Positions among the node's classes. Ties go by the class, not by which of them the rows met first. */
function heaviestClasses({ classes, classWeights, classCount }: Node): Int32Array {
  const byWeight = (a: number, b: number): number =>
    classWeights[b] - classWeights[a] || classes[a] - classes[b];
  return indices(classCount).sort(byWeight).subarray(0, MOST_ORDERS);
}

/**
 * Splits categories in two. Ordered by mean target, they can be cut like numbers, and the best cut is the
 * best subset (Breiman and others, 1984). That fails for three classes or more: a single tree then tries
 * every subset, or with many categories one order for each class; a forest orders by a random class.
 */
export class SubsetFinder {
  private readonly recipe: Recipe;
  private readonly groups = new Groups();
  /** The groups that take part: all but those merged into `pool`. */
  private order: Int32Array = new Int32Array(0);
  private size = 0;
  private pool = -1;
  private scores: Float64Array = new Float64Array(0);
  private items: Items = newItems(0);
  private keys = new Int32Array(0);
  private positions = new Int32Array(0);

  constructor(recipe: Recipe) {
    this.recipe = recipe;
  }

  private poolRareGroups(levelCount: number): void {
    const { groups } = this;
    const { keys, weights, draws, sums, width } = groups;
    const poolsBelow = levelCount > FEW_CATEGORIES ? this.recipe.poolsBelow : 0;
    this.order = withRoom(this.order, groups.count);
    this.size = 0;
    this.pool = -1;
    for (let group = 0; group < groups.count; group++) {
      const isRare = draws[group] < poolsBelow && keys[group] < levelCount;
      if (!isRare || this.pool < 0) {
        this.order[this.size++] = group;
        if (isRare) this.pool = group;
        continue;
      }
      weights[this.pool] += weights[group];
      draws[this.pool] += draws[group];
      for (let k = 0; k < width; k++) sums[this.pool * width + k] += sums[group * width + k];
    }
  }

  private sortByScore(): void {
    const { order, scores, size } = this;
    if (size > INSERTION_LIMIT) {
      const groups = order.slice(0, size);
      const positions = sortedOrder(new Float64Array(groups).map((group) => scores[group]));
      for (let i = 0; i < size; i++) order[i] = groups[positions[i]];
      return;
    }
    for (let i = 1; i < size; i++) {
      const group = order[i];
      let at = i;
      for (; at > 0 && scores[order[at - 1]] > scores[group]; at--) order[at] = order[at - 1];
      order[at] = group;
    }
  }

  /** Sweeps the groups in the order of their scores. Groups of equal score are parted only if all are. */
  private tryScores(node: Node, sides: Sides, best: BestCut): void {
    this.sortByScore();
    const { order, scores, size, groups, items } = this;
    const { keys, positions } = this;
    const isLevel = scores[order[0]] === scores[order[size - 1]];
    let count = 0;
    for (let i = 0, key = 0; i < size; i++) {
      const group = order[i];
      if (i > 0 && (isLevel || scores[group] !== scores[order[i - 1]])) key = i;
      for (let k = 0; k < groups.width; k++) {
        // A group's first item carries its draws; with many classes, most of the others are empty.
        if (k > 0 && groups.sums[group * groups.width + k] === 0) continue;
        keys[count] = key;
        positions[count] = count;
        items.labels[count] = k;
        items.draws[count] = k === 0 ? groups.draws[group] : 0;
        items.sums[count] = groups.sums[group * groups.width + k];
        items.weights[count] = groups.width === 1 ? groups.weights[group] : items.sums[count];
        count++;
      }
    }
    const { version } = best;
    sweep(node, items, keys, positions, count, count, sides, best);
    if (best.version !== version) this.remember(best);
  }

  private remember(best: BestCut): void {
    const subset = best.placeAsSubset();
    for (let i = 0; i < this.size; i++) {
      const group = this.order[i];
      if (group === this.pool) subset.poolSide = +(i >= best.high);
      else subset.add(this.groups.keys[group], +(i >= best.high));
    }
  }

  private scoreByMean(k: number, sign = 1): void {
    const { sums, weights, width } = this.groups;
    for (let i = 0; i < this.size; i++) {
      const group = this.order[i];
      // Single precision, so that rounding in the sums does not part groups with the same mean.
      this.scores[group] = sign * Math.fround(sums[group * width + k] / weights[group]);
    }
  }

  /** Offers `best` subsets of the gathered categories. False if no part of this node can be split by them. */
  consider(node: Node, levelCount: number, sides: Sides, best: BestCut, random: Random): boolean {
    const { groups } = this;
    groups.fill(node, levelCount, !(sides instanceof ScalarSides));
    this.poolRareGroups(levelCount);
    const { size, order } = this;
    if (size < 2) return false;
    this.scores = withRoom(this.scores, groups.count);
    if (this.keys.length < size * groups.width) {
      const capacity = 2 * size * groups.width;
      this.items = newItems(capacity);
      this.keys = new Int32Array(capacity);
      this.positions = new Int32Array(capacity);
    }
    const { cuts } = this.recipe;
    if (cuts === 'random') {
      random.shuffle(order.subarray(0, size));
      for (let i = 0; i < size; i++) this.scores[order[i]] = i < 2 ? i : random.below(2);
      this.tryScores(node, sides, best);
    } else if (groups.width <= 2) {
      // A node lists its classes as it meets them, and the order of the rows must not choose the sides.
      this.scoreByMean(groups.width - 1, node.classCount === 2 && node.classes[0] > node.classes[1] ? -1 : 1);
      this.tryScores(node, sides, best);
    } else if (cuts === 'bucketed') {
      this.scoreByMean(node.items().labels[random.below(node.count)]);
      this.tryScores(node, sides, best);
    } else if (size <= MOST_GROUPS_FOR_EVERY_SUBSET) {
      const members = order.slice(0, size);
      for (let subset = 2; subset < 1 << size; subset += 2) {
        for (let i = 0; i < size; i++) this.scores[members[i]] = (subset >> i) & 1;
        this.tryScores(node, sides, best);
      }
    } else {
      for (const k of heaviestClasses(node)) {
        this.scoreByMean(k);
        this.tryScores(node, sides, best);
      }
    }
    return true;
  }
}
