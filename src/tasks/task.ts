/** All that differs between the things that a model can be asked to predict. */

import { type FeatureValues, type Label, MISSING } from '../table/column.js';
import { type Answering, answeringOf, decisionsOf, type TaskSettings } from './answering.js';
import { scoreClassification } from './metrics/classification.js';
import { scoreRegression } from './metrics/regression.js';
import { type PackedAnswers, unpackedAs } from './packed-answers.js';
import type { Scores } from './scores.js';
import { workableWeights } from './weights.js';

/** Answers beside the truth. */
export interface Answered {
  /** Each row's class position or number; see `isKnown`. */
  readonly actual: FeatureValues;
  /** `width` numbers a row, or packed. */
  readonly answers: Float64Array | PackedAnswers;
  /** Needed with packed answers, and otherwise worked out unless given. */
  readonly decisions?: Float64Array;
  readonly weights?: Float64Array | null;
  /** The model's classes, and after them any labels that training never saw. */
  readonly classes?: readonly Label[];
  readonly confusionLimit?: number;
}

export interface Task extends Answering {
  /** The cell of a target that has no value, and whether a cell has one. */
  readonly unknown: number;
  isKnown(actual: number): boolean;
  /** What one prediction costs, and the error that a mean of such costs stands for. */
  loss(decision: number, actual: number): number;
  errorOfMeanLoss(meanLoss: number): number;
  score(answered: Answered): Scores;
}

type TaskMaker = (settings: TaskSettings) => Omit<Task, keyof Answering>;

const decisionsIn = (settings: TaskSettings, { answers, decisions }: Answered): Float64Array =>
  decisions ?? decisionsOf(settings, answers as Float64Array);

const classification: TaskMaker = (settings) => ({
  unknown: MISSING,
  isKnown: (actual) => actual !== MISSING,
  loss: (decision, actual) => Number(decision !== actual),
  errorOfMeanLoss: (meanLoss) => meanLoss,
  score(answered) {
    const { actual, answers, weights, classes = [], confusionLimit } = answered;
    return scoreClassification({
      classes,
      positive: settings.positive,
      actual: actual as Int32Array,
      predicted: decisionsIn(settings, answered),
      probabilities: 'slots' in answers ? answers : unpackedAs(answers, settings.classCount),
      weights,
      confusionLimit,
    });
  },
});

const regression: TaskMaker = (settings) => ({
  unknown: Number.NaN,
  isKnown: (actual) => !Number.isNaN(actual),
  loss: (decision, actual) => (decision - actual) * (decision - actual),
  errorOfMeanLoss: Math.sqrt,
  score: (answered) =>
    scoreRegression({
      ...answered,
      actual: answered.actual as Float64Array,
      predicted: decisionsIn(settings, answered),
    }),
});

/** An anomaly score has no truth beside it, and `checkHasTarget` keeps it from being judged. */
const TASKS: Readonly<Record<TaskSettings['task'], TaskMaker>> = {
  classification,
  regression,
  anomaly: regression,
};

/** A model's `forest` is its task's settings. */
export function taskOf(settings: TaskSettings): Task {
  const task = TASKS[settings.task](settings);
  return {
    ...answeringOf(settings),
    ...task,
    score: (answered) =>
      answered.weights
        ? { ...task.score({ ...answered, weights: workableWeights(answered.weights) }), weighted: true }
        : task.score(answered),
  };
}

/** For a task whose answer is one number: that answer, where this is the mean of the trees' numbers. */
export function answerOfMean(settings: TaskSettings, mean: number): number {
  const answer = Float64Array.of(mean);
  answeringOf(settings).average(answer, 1, 0, answer);
  return answer[0];
}
