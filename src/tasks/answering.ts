/** The part of a task that prediction needs. It is apart from the rest so that `copse/predict` loads no metrics. */
import type { Task as TaskName } from '../options/types.js';

/** How probabilities become a class. With neither of these, it is the likeliest. */
export interface Decision {
  /** Of two classes, the positive one is answered from this probability up. */
  readonly threshold?: number;
  /** By class, what its probability is multiplied by. The least above 0 is 1. */
  readonly classWeights?: readonly number[];
}

/** A task as plain data, which can be sent to a worker. */
export interface TaskSettings extends Decision {
  readonly task: TaskName;
  /** 0 unless the task is classification. */
  readonly classCount: number;
  /** Each tree puts its whole weight on its likeliest class. */
  readonly hardVoting: boolean;
  /** A class displaces an earlier one only with a probability that is higher by more than this. */
  readonly tieMargin: number;
  /** The position of the positive class, or -1. */
  readonly positive: number;
}

export interface Answering {
  /** The numbers in a row's answer: a probability for each class, or the one predicted number. */
  readonly width: number;
  /** Turns one tree's `answerWidth` numbers, in place, into what it adds to the forest's sums. */
  vote(ofTree: Float64Array): void;
  /** Writes the answer of row `row` from its sums over so many trees. It is NaN if there are none. */
  average(sums: Float64Array, voters: number, row: number, answers: Float64Array): void;
  /** The prediction for row `row`: its class's position or its number, and NaN where it has no answer. */
  decide(answers: Float64Array, row: number, threshold?: number): number;
}

/** The likeliest of the classes whose probabilities start at `probabilities[at]`. */
export function likeliestClass(
  { classCount, tieMargin }: TaskSettings,
  probabilities: Float64Array,
  at: number,
  weights?: readonly number[],
): number {
  let best = 0;
  for (let k = 1; k < classCount; k++) {
    if (
      probabilities[at + k] * (weights?.[k] ?? 1) - probabilities[at + best] * (weights?.[best] ?? 1) >
      tieMargin
    )
      best = k;
  }
  return best;
}

/** 1 if the second of two classes, which has this probability, is the likelier. */
export const hardVoteOfTwo = ({ tieMargin }: TaskSettings, probability: number): number =>
  +(2 * probability - 1 > tieMargin);

/** With up to two classes, a tree answers with one number: the second one's probability. */
function classAnswering(settings: TaskSettings): Answering {
  const { classCount: width, hardVoting, positive } = settings;
  return {
    width,
    vote(ofTree) {
      if (!hardVoting) return;
      if (width <= 2) ofTree[0] = hardVoteOfTwo(settings, ofTree[0]);
      else {
        const best = likeliestClass(settings, ofTree, 0);
        ofTree.fill(0)[best] = 1;
      }
    },
    average(sums, voters, row, answers) {
      const first = row * width;
      if (width > 2) for (let at = first; at < first + width; at++) answers[at] = sums[at] / voters;
      else {
        answers[first + width - 1] = sums[row] / voters;
        answers[first] = (voters - sums[row]) / voters;
      }
    },
    decide(answers, row, threshold = settings.threshold) {
      if (Number.isNaN(answers[row * width])) return Number.NaN;
      if (threshold === undefined)
        return likeliestClass(settings, answers, row * width, settings.classWeights);
      return answers[row * width + positive] >= threshold ? positive : 1 - positive;
    },
  };
}

/** An isolation tree answers with a path length, as a multiple of the usual one. The shorter, the stranger. */
const numberAnswering = ({ task }: TaskSettings): Answering => ({
  width: 1,
  vote() {},
  average(sums, voters, row, answers) {
    const mean = sums[row] / voters;
    answers[row] = task === 'anomaly' ? 2 ** -mean : mean;
  },
  decide: (answers, row) => answers[row],
});

export function answeringOf(settings: TaskSettings): Answering {
  return settings.task === 'classification' ? classAnswering(settings) : numberAnswering(settings);
}

/** `decide` for every row. */
export function decisionsOf(settings: TaskSettings, answers: Float64Array, threshold?: number): Float64Array {
  const { width, decide } = answeringOf(settings);
  const decisions = new Float64Array(answers.length / width);
  for (let row = 0; row < decisions.length; row++) decisions[row] = decide(answers, row, threshold);
  return decisions;
}
