import { xLogX } from '../information.js';
import type { Node } from '../node.js';
import { workspace } from '../rows/workspace.js';

/** The two sides of a cut that moves through a node's rows. Logarithms are taken only for the classes that moved. */
export class EntropySides {
  leftWeight = 0.5;
  private weight = 0.5;
  private readonly left: Float64Array;
  /** For each class, xLogX of its left weight plus xLogX of its right weight; NaN once it has moved. */
  private readonly terms: Float64Array;
  private readonly moved: Int32Array;
  private movedCount = 0;
  private termSum = 0.5;
  private totals: Float64Array;
  private information = 0.5;

  constructor(classCount: number) {
    this.left = this.totals = new Float64Array(classCount);
    this.terms = new Float64Array(classCount);
    this.moved = new Int32Array(classCount);
  }

  /** C4.5 passes totals that leave out the rows with gaps. */
  reset({ weight, classWeights, classCount }: Pick<Node, 'weight' | 'classWeights' | 'classCount'>): void {
    this.weight = weight;
    this.totals = classWeights;
    this.leftWeight = this.movedCount = this.termSum = 0;
    for (let k = 0; k < classCount; k++) {
      this.left[k] = 0;
      this.terms[k] = xLogX(classWeights[k]);
      this.termSum += this.terms[k];
    }
    this.information = xLogX(weight) - this.termSum;
  }

  /** Moves the sorted rows from `from` up to `to`. */
  moveLeft(from: number, to: number): void {
    const { weights, labels, sortedRows: order } = workspace;
    const { left, terms } = this;
    let { leftWeight } = this;
    for (let at = from; at < to; at++) {
      const item = order[at];
      const label = labels[item];
      const weight = weights[item];
      leftWeight += weight;
      left[label] += weight;
      if (Number.isNaN(terms[label])) continue;
      this.termSum -= terms[label];
      terms[label] = Number.NaN;
      this.moved[this.movedCount++] = label;
    }
    this.leftWeight = leftWeight;
  }

  /** The fall in weight times entropy, in bits. */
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
