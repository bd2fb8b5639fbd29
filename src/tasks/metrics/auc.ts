import type { Metric } from '../scores.js';
import { metric } from './metric.js';

export interface Areas {
  /** The chance that a member outranks another row, a tie counting half. */
  readonly auc: Metric;
  /** The mean, over the members, of the precision at a threshold that just takes each in. */
  readonly averagePrecision: Metric;
}

/**
 * The areas under one class's ROC and precision-recall curves. Only the probabilities of the class's own
 * rows (its members) are sorted, and every row is then placed among them, so all the classes together
 * sort each row once.
 */
export class ClassCurves {
  /** Other rows below this all rank as 0 does. With many classes most do, so they need not be added. */
  readonly floor: number;
  /** The members' distinct probabilities, rising, then Infinity. */
  private readonly levels: Float64Array;
  /** [0, 1] in equal buckets, with the first level in or after each: most searches end here. */
  private readonly firstLevel: Int32Array;
  private readonly bucketCount: number;
  /** Weight by place: 2i lies just below level i, and 2i + 1 on it. */
  private readonly members: Float64Array;
  private readonly others: Float64Array;

  /** Sorts `memberProbabilities` in place. */
  constructor(memberProbabilities: Float64Array) {
    const levels = new Float64Array(memberProbabilities.length + 1);
    memberProbabilities.sort();
    let count = 0;
    for (let i = 0; i < memberProbabilities.length; i++) {
      if (i === 0 || memberProbabilities[i] !== levels[count - 1]) levels[count++] = memberProbabilities[i];
    }
    levels[count] = Infinity;
    this.levels = levels;
    this.floor = Math.max(levels[0], Number.MIN_VALUE);
    this.bucketCount = count + 1;
    this.firstLevel = new Int32Array(this.bucketCount + 1);
    for (let i = 0; i < count; i++) this.firstLevel[this.bucketOf(levels[i]) + 1]++;
    for (let i = 0; i < this.bucketCount; i++) this.firstLevel[i + 1] += this.firstLevel[i];
    this.members = new Float64Array(2 * count + 1);
    this.others = new Float64Array(2 * count + 1);
  }

  private bucketOf(probability: number): number {
    return Math.min((probability * this.bucketCount) | 0, this.bucketCount - 1);
  }

  /** Call once for every member, and for every other row from `floor` up. */
  add(probability: number, isMember: boolean, weight: number): void {
    const { levels } = this;
    const bucket = this.bucketOf(probability);
    let low = this.firstLevel[bucket];
    let high = this.firstLevel[bucket + 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (levels[middle] < probability) low = middle + 1;
      else high = middle;
    }
    (isMember ? this.members : this.others)[2 * low + +(levels[low] === probability)] += weight;
  }

  /** Call once, at the end. */
  areas(weightOfOthers: number): Areas {
    const { members, others } = this;
    let leftOver = weightOfOthers;
    for (let place = 0; place < others.length; place++) leftOver -= others[place];
    this.add(0, false, Math.max(0, leftOver));
    let wins = 0;
    let precisions = 0;
    let membersAbove = 0;
    let othersAbove = 0;
    for (let place = members.length - 1; place >= 0; place--) {
      wins += others[place] * (membersAbove + members[place] / 2);
      membersAbove += members[place];
      othersAbove += others[place];
      if (members[place] > 0) precisions += (members[place] * membersAbove) / (membersAbove + othersAbove);
    }
    return {
      auc: metric(wins / (membersAbove * othersAbove)),
      averagePrecision: metric(precisions / membersAbove),
    };
  }
}
