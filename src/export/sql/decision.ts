/** The end of a query: from the sums s0, s1, … of the trees' answers to the prediction. */
import type { Model } from '../../model/model.js';
import type { Task } from '../../options/types.js';
import type { Label } from '../../table/column.js';
import { answeringOf } from '../../tasks/answering.js';
import { stepsOfTree } from '../steps.js';
import type { TreeWriter } from './case.js';
import { type Dialect, sqlNumber, sqlText } from './dialect.js';

/** Older versions of SQLite allow a function 127 arguments. */
const MOST_ARGUMENTS = 100;

/** The columns of each subquery, and the prediction as an expression over the last of them. */
export interface Query {
  readonly stages: string[][];
  readonly prediction: string;
}

type Decider = (model: Model, dialect: Dialect, threshold?: number) => Query;

/** One expression has one type, so classes of mixed types come back as text. */
function classLiterals(dialect: Dialect, classes: readonly Label[]): string[] {
  const isMixed = classes.some((label) => typeof label !== typeof classes[0]);
  return classes.map((label) => {
    if (isMixed || typeof label === 'string') return sqlText(dialect, `${label}`);
    if (typeof label === 'boolean') return dialect.name === 'sqlite' ? `${+label}` : `${label}`.toUpperCase();
    return Number.isSafeInteger(label)
      ? `${label}`
      : `CAST(${sqlNumber(dialect, label)} AS ${dialect.double})`;
  });
}

function greatest(dialect: Dialect, values: readonly string[]): string {
  if (values.length === 1) return values[0];
  const rest = values.length > MOST_ARGUMENTS ? [greatest(dialect, values.slice(MOST_ARGUMENTS))] : [];
  return `${dialect.greatest}(${[...values.slice(0, MOST_ARGUMENTS), ...rest].join(', ')})`;
}

/** Turns the sums into the probabilities p0, p1, … and those into a class, as the task's `decide` does. */
const classDecision: Decider = ({ forest, classes = [] }, dialect, threshold = forest.threshold) => {
  const labels = classLiterals(dialect, classes);
  const count = forest.trees.length;
  const shares =
    labels.length > 2
      ? labels.map((_, k) => `s${k} / ${count}`)
      : [`(${count} - s0) / ${count}`, `s0 / ${count}`];
  const stage = labels.map((_, k) => `${shares[k]} AS p${k}`);
  const margin = sqlNumber(dialect, forest.tieMargin);
  const weighed = (share: string, k: number): string =>
    forest.classWeights ? `${share} * ${sqlNumber(dialect, forest.classWeights[k])}` : share;
  const claims = labels.map((_, k) => weighed(`p${k}`, k));
  if (labels.length === 1) return { stages: [stage], prediction: labels[0] };
  if (labels.length === 2) {
    const chosen = threshold === undefined ? 1 : forest.positive;
    const test =
      threshold === undefined
        ? `${claims[1]} - ${claims[0]} > ${margin}`
        : `p${chosen} >= ${sqlNumber(dialect, threshold)}`;
    return {
      stages: [stage],
      prediction: `CASE WHEN ${test} THEN ${labels[chosen]} ELSE ${labels[1 - chosen]} END`,
    };
  }
  const cases = labels.map((label, k) => `\n    WHEN best - ${claims[k]} <= ${margin} THEN ${label}`);
  return {
    stages: [[...stage, `${greatest(dialect, shares.map(weighed))} AS best`]],
    prediction: `CASE${cases.join('')}\n    END`,
  };
};

/** For a task whose answer is one number. `ofMean` makes it from the mean of the trees' numbers. */
function numberDecision(ofMean: (mean: string) => string): Decider {
  return ({ treeCount }) => ({ stages: [], prediction: ofMean(`s0 / ${treeCount}`) });
}

export const DECIDERS: Readonly<Record<Task, Decider>> = {
  classification: classDecision,
  regression: numberDecision((mean) => mean),
  anomaly: numberDecision((mean) => `POWER(0.5, ${mean})`),
};

/** A single tree needs no sums: each leaf is decided now, and written as its prediction. */
export function decidedTree(model: Model, dialect: Dialect, writer: TreeWriter, threshold?: number): Query {
  const { forest } = model;
  const { width, average, decide } = answeringOf(forest);
  const answers = new Float64Array(width);
  const labels = model.classes && classLiterals(dialect, model.classes);
  const tree = writer.write(stepsOfTree(forest.trees[0], forest), ({ answer }) => {
    average(Float64Array.from(answer), 1, 0, answers);
    const decision = decide(answers, 0, threshold);
    return labels ? labels[decision] : sqlNumber(dialect, decision);
  });
  return { stages: [], prediction: labels ? tree : `CAST(${tree} AS ${dialect.double})` };
}
