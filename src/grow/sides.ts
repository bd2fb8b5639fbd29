import { xLogX } from './information.js';
import type { Node } from './node.js';
import type { Items } from './rows/workspace.js';

/** The two sides of a cut that moves through a node's items, and what the cut gains where it stands. */
export abstract class Sides {
  leftWeight = 0.5;
  leftDraws = 0;
  protected weight = 0.5;

  /** Puts everything on the right. */
  abstract reset(node: Node): void;
  /** Moves the items `order[from … to)` to the left. */
  abstract moveLeft(items: Items, order: Int32Array, from: number, to: number): void;
  /** The fall in weight times impurity. */
  abstract gain(): number;
}

/** Squared error, which for two classes is half their Gini impurity. */
export class ScalarSides extends Sides {
  private mean = 0.5;
  private leftSum = 0.5;

  reset(node: Node): void {
    this.weight = node.weight;
    this.mean = node.mean;
    this.leftWeight = this.leftSum = this.leftDraws = 0;
  }

  moveLeft({ weights, draws, sums }: Items, order: Int32Array, from: number, to: number): void {
    for (let at = from; at < to; at++) {
      const item = order[at];
      this.leftWeight += weights[item];
      this.leftDraws += draws[item];
      this.leftSum += sums[item];
    }
  }

  gain(): number {
    const { weight, leftWeight } = this;
    const excess = this.leftSum - leftWeight * this.mean;
    return (excess * excess * weight) / (leftWeight * (weight - leftWeight));
  }
}

/** Half the Gini impurity. Sums of squares are updated item by item, so many classes cost no more than few. */
export class GiniSides extends Sides {
  private readonly left: Float64Array;
  private totals: Float64Array;
  private totalSquares = 0.5;
  private leftSquares = 0.5;
  private leftTimesTotal = 0.5;

  constructor(classCount: number) {
    super();
    this.left = this.totals = new Float64Array(classCount);
  }

  reset({ weight, classWeights, classCount }: Node): void {
    this.weight = weight;
    this.totals = classWeights;
    this.leftWeight = this.leftDraws = this.totalSquares = this.leftSquares = this.leftTimesTotal = 0;
    for (let k = 0; k < classCount; k++) {
      this.left[k] = 0;
      this.totalSquares += classWeights[k] * classWeights[k];
    }
  }

  moveLeft({ weights, draws, labels }: Items, order: Int32Array, from: number, to: number): void {
    const { left, totals } = this;
    for (let at = from; at < to; at++) {
      const item = order[at];
      const label = labels[item];
      const weight = weights[item];
      this.leftWeight += weight;
      this.leftDraws += draws[item];
      this.leftSquares += weight * (2 * left[label] + weight);
      this.leftTimesTotal += weight * totals[label];
      left[label] += weight;
    }
  }

  gain(): number {
    const { weight, leftWeight, leftSquares, totalSquares } = this;
    const rightSquares = totalSquares - 2 * this.leftTimesTotal + leftSquares;
    return (leftSquares / leftWeight + rightSquares / (weight - leftWeight) - totalSquares / weight) / 2;
  }
}

/** Entropy in bits. Logarithms are taken only for the classes that moved since the last cut. */
export class EntropySides extends Sides {
  private readonly left: Float64Array;
  /** For each class, xLogX of its left weight plus xLogX of its right weight; NaN once it has moved. */
  private readonly terms: Float64Array;
  private readonly moved: Int32Array;
  private movedCount = 0;
  private termSum = 0.5;
  private totals: Float64Array;
  private information = 0.5;

  constructor(classCount: number) {
    super();
    this.left = this.totals = new Float64Array(classCount);
    this.terms = new Float64Array(classCount);
    this.moved = new Int32Array(classCount);
  }

  /** C4.5 passes totals that leave out the rows with gaps. */
  reset({ weight, classWeights, classCount }: Pick<Node, 'weight' | 'classWeights' | 'classCount'>): void {
    this.weight = weight;
    this.totals = classWeights;
    this.leftWeight = this.leftDraws = this.movedCount = this.termSum = 0;
    for (let k = 0; k < classCount; k++) {
      this.left[k] = 0;
      this.terms[k] = xLogX(classWeights[k]);
      this.termSum += this.terms[k];
    }
    this.information = xLogX(weight) - this.termSum;
  }

  moveLeft({ weights, draws, labels }: Items, order: Int32Array, from: number, to: number): void {
    const { left, terms } = this;
    let { leftWeight, leftDraws } = this;
    for (let at = from; at < to; at++) {
      const item = order[at];
      const label = labels[item];
      const weight = weights[item];
      leftWeight += weight;
      leftDraws += draws[item];
      left[label] += weight;
      if (Number.isNaN(terms[label])) continue;
      this.termSum -= terms[label];
      terms[label] = Number.NaN;
      this.moved[this.movedCount++] = label;
    }
    this.leftWeight = leftWeight;
    this.leftDraws = leftDraws;
  }

  gain(): number {
    const { left, totals, terms, weight, leftWeight } = this;
    while (this.movedCount > 0) {
      const label = this.moved[--this.movedCount];
      terms[label] = xLogX(left[label]) + xLogX(totals[label] - left[label]);
      this.termSum += terms[label];
    }
    return this.information - (xLogX(leftWeight) + xLogX(weight - leftWeight) - this.termSum);
  }
}
