import { withRoom } from '../core/arrays.js';
import type { TreeSink } from '../model/split.js';
import type { TrainingSet } from './recipe.js';
import { drawsOf, ROW_MASK, type Rows } from './rows.js';

/** Weighted things to be divided by a split: a node's rows, or its rows summed by category. */
export interface Items {
  weights: Float64Array;
  /** How many drawn rows each stands for. */
  draws: Int32Array;
  /** In classification: positions in the node's `classes`. */
  labels: Int32Array;
  /** Weight times target, where a target is a number relative to the node's, or the class bit. */
  sums: Float64Array;
}

export function newItems(capacity: number): Items {
  return {
    weights: new Float64Array(capacity),
    draws: new Int32Array(capacity),
    labels: new Int32Array(capacity),
    sums: new Float64Array(capacity),
  };
}

/**
 * The node being split: its totals, and its rows' weights and targets side by side. The Gini impurity of
 * two classes is twice the variance of the class bit, so such a node is treated like one in regression.
 */
export class Node {
  readonly set: TrainingSet;
  rows: Rows = { words: new Int32Array(0), fractions: null, start: 0, end: 0, pair: null };
  /** Of words. */
  count = 0;
  drawCount = 0;
  weight = 0.5;
  isPure = false;
  /** Whether `mean` and the items' `sums` describe the target: in regression, and with a pair of classes. */
  isScalar = false;
  /** Every weight is a count of draws and the class is in the word, so kernels can do without the items. */
  isCounted = false;
  mean = 0.5;
  /** Weight times variance; with more than two classes, times half the Gini impurity. */
  impurity = 0.5;
  /** The classes here, and their weights. Of a pair, one may have no weight. */
  classCount = 0;
  readonly classes: Int32Array;
  readonly classWeights: Float64Array;
  private readonly rowItems: Items;
  private hasItems = false;
  private readonly positionOfClass: Int32Array;
  private entries: Float64Array;

  constructor(set: TrainingSet, capacity: number) {
    this.set = set;
    this.rowItems = newItems(capacity);
    this.classes = new Int32Array(set.classCount);
    this.classWeights = new Float64Array(set.classCount);
    this.positionOfClass = new Int32Array(set.classCount).fill(-1);
    this.entries = new Float64Array(2 * set.classCount + 2);
  }

  open(rows: Rows): void {
    this.rows = rows;
    this.count = rows.end - rows.start;
    this.isCounted = false;
    this.hasItems = true;
    if (this.set.classCount === 0) this.openNumbers();
    else if (rows.pair) this.openPair(rows.pair);
    else this.openClasses();
  }

  /** The node's rows, in the order of its words. */
  items(): Items {
    if (!this.hasItems) this.gatherPair();
    return this.rowItems;
  }

  private weightAt(position: number): number {
    const { words, fractions } = this.rows;
    const { weights } = this.set;
    const word = words[position];
    const weight = weights === null ? drawsOf(word) : drawsOf(word) * weights[word & ROW_MASK];
    return fractions === null ? weight : weight * fractions[position];
  }

  private openNumbers(): void {
    const { words, start, end } = this.rows;
    const { targets, targetScale } = this.set;
    const { weights, draws, sums } = this.rowItems;
    // Measuring from one of the node's own targets keeps a small step visible beside a large offset.
    const origin = targets[words[start] & ROW_MASK] * targetScale;
    let drawCount = 0;
    let total = 0;
    let sum = 0;
    let squares = 0;
    for (let at = start, i = 0; at < end; at++, i++) {
      const word = words[at];
      const weight = this.weightAt(at);
      const target = targets[word & ROW_MASK] * targetScale - origin;
      draws[i] = drawsOf(word);
      weights[i] = weight;
      sums[i] = weight * target;
      drawCount += drawsOf(word);
      total += weight;
      sum += weight * target;
      squares += weight * target * target;
    }
    this.drawCount = drawCount;
    this.weight = total;
    this.mean = sum / total;
    this.impurity = squares - sum * this.mean;
    this.isPure = squares === 0;
    this.isScalar = true;
  }

  private openPair(pair: readonly [number, number]): void {
    const { classWeights } = this;
    this.isCounted = this.set.weights === null && this.rows.fractions === null;
    if (this.isCounted) this.countPair();
    else this.gatherPair();
    this.classCount = 2;
    this.classes[0] = pair[0];
    this.classes[1] = pair[1];
    this.weight = classWeights[0] + classWeights[1];
    this.mean = classWeights[1] / this.weight;
    this.impurity = classWeights[0] * this.mean;
    this.isPure = classWeights[0] === 0 || classWeights[1] === 0;
    this.isScalar = true;
  }

  private countPair(): void {
    const { words, start, end } = this.rows;
    let drawCount = 0;
    let seconds = 0;
    for (let at = start; at < end; at++) {
      const word = words[at];
      drawCount = (drawCount + drawsOf(word)) | 0;
      seconds = (seconds + (drawsOf(word) & (word >> 31))) | 0;
    }
    this.drawCount = drawCount;
    this.classWeights[0] = drawCount - seconds;
    this.classWeights[1] = seconds;
    this.hasItems = false;
  }

  private gatherPair(): void {
    const { words, start, end } = this.rows;
    const { weights, draws, labels, sums } = this.rowItems;
    let drawCount = 0;
    let firsts = 0;
    let seconds = 0;
    for (let at = start, i = 0; at < end; at++, i++) {
      const label = words[at] >>> 31;
      const weight = this.weightAt(at);
      draws[i] = drawsOf(words[at]);
      weights[i] = weight;
      labels[i] = label;
      sums[i] = weight * label;
      drawCount += draws[i];
      firsts += weight * (1 - label);
      seconds += weight * label;
    }
    this.drawCount = drawCount;
    this.classWeights[0] = firsts;
    this.classWeights[1] = seconds;
    this.hasItems = true;
  }

  private openClasses(): void {
    const { words, start, end } = this.rows;
    const { classes, classWeights, positionOfClass } = this;
    const { weights, draws, labels } = this.rowItems;
    const classOfRow = this.set.labels;
    let classCount = 0;
    let drawCount = 0;
    for (let at = start, i = 0; at < end; at++, i++) {
      const word = words[at];
      const label = classOfRow[word & ROW_MASK];
      if (positionOfClass[label] < 0) {
        classes[classCount] = label;
        classWeights[classCount] = 0;
        positionOfClass[label] = classCount++;
      }
      const weight = this.weightAt(at);
      draws[i] = drawsOf(word);
      weights[i] = weight;
      labels[i] = positionOfClass[label];
      classWeights[positionOfClass[label]] += weight;
      drawCount += drawsOf(word);
    }
    let total = 0;
    let squares = 0;
    for (let k = 0; k < classCount; k++) {
      positionOfClass[classes[k]] = -1;
      total += classWeights[k];
      squares += classWeights[k] * classWeights[k];
    }
    this.classCount = classCount;
    this.drawCount = drawCount;
    this.weight = total;
    this.impurity = (total - squares / total) / 2;
    this.isPure = classCount <= 1;
    this.isScalar = false;
    if (classCount === 2) this.becomePair();
  }

  /** From here down, the quicker code for two classes applies. */
  private becomePair(): void {
    const { words, fractions, start, end } = this.rows;
    const { labels } = this.rowItems;
    for (let at = start; at < end; at++) words[at] |= labels[at - start] << 31;
    const pair = [this.classes[0], this.classes[1]] as const;
    this.rows = { words, fractions, start, end, pair };
    this.openPair(pair);
  }

  /** Fills `entries` with the classes that have weight, ascending, and returns their count. */
  private listClasses(): number {
    const { classes, classWeights, entries } = this;
    let length = 0;
    for (let k = 0; k < this.classCount; k++) {
      if (classWeights[k] === 0) continue;
      let at = length;
      for (; at > 0 && entries[at - 2] > classes[k]; at -= 2) {
        entries[at] = entries[at - 2];
        entries[at + 1] = entries[at - 1];
      }
      entries[at] = classes[k];
      entries[at + 1] = classWeights[k];
      length += 2;
    }
    return length >> 1;
  }

  private listTargets(keepsEach: boolean): number {
    const { words, start } = this.rows;
    const { targets, targetScale } = this.set;
    const { weights } = this.rowItems;
    const count = keepsEach && !this.isPure ? this.count : 1;
    this.entries = withRoom(this.entries, 2 * count);
    const { entries } = this;
    for (let i = 0; i < count; i++) {
      entries[2 * i] = targets[words[start + i] & ROW_MASK];
      entries[2 * i + 1] = count === 1 ? this.weight : weights[i];
    }
    if (count === 1 && !this.isPure) {
      let sum = 0;
      for (let i = 0; i < this.count; i++)
        sum += weights[i] * (targets[words[start + i] & ROW_MASK] * targetScale);
      entries[0] = sum / this.weight / targetScale;
    }
    return count;
  }

  sendLeaf(sink: Pick<TreeSink, 'leaf'>, keepsTargets: boolean): void {
    const count = this.set.classCount > 0 ? this.listClasses() : this.listTargets(keepsTargets);
    sink.leaf(this.entries, 0, count);
  }
}
