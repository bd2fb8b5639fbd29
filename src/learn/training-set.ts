import { indices, pick, sharedArray, sharedCopy } from '../core/arrays.js';
import { CopseError } from '../core/errors.js';
import type { EncodedTable } from '../encode/encoded.js';
import type { TrainingSet } from '../grow/recipe.js';
import { treeKindOf } from '../options/applicability.js';
import type { LearnerOptions } from '../options/types.js';
import { countGaps, isGap } from '../table/gaps.js';
import { Table, takeRows } from '../table/table.js';
import { withClassWeights } from './problem/classes.js';
import type { Problem } from './problem/problem.js';

/** The same problem on some of its rows. The classes stay as they are. */
export function problemOfRows(problem: Problem, rows: Int32Array): Problem {
  const { target, rowWeights } = problem;
  return {
    ...problem,
    rowCount: rows.length,
    features: takeRows(new Table(problem.rowCount, problem.features), rows).contents,
    target:
      target.type === 'categorical'
        ? { ...target, codes: pick(target.codes, rows) }
        : { ...target, values: pick(target.values, rows) },
    rowWeights: rowWeights && pick(rowWeights, rows),
  };
}

export function rowsToLearnFrom({ rowCount, target }: Problem, weights: Float64Array | null): Int32Array {
  if (weights === null && countGaps(target) === 0) return indices(rowCount);
  return indices(rowCount).filter((row) => !isGap(target, row) && weights?.[row] !== 0);
}

/** Drops the rows with no target or no weight. C4.5 keeps them in the table, where two of its rules look. */
export function withoutIdleRows(problem: Problem, options: LearnerOptions): Problem {
  if (treeKindOf(options) === 'c45') return problem;
  const rows = rowsToLearnFrom(problem, problem.rowWeights);
  return rows.length === problem.rowCount ? problem : problemOfRows(problem, rows);
}

/** Halving and doubling are exact, and the same in every runtime. */
function scaleFor(targets: Float64Array): number {
  let largest = 0;
  for (let row = 0; row < targets.length; row++)
    if (Math.abs(targets[row]) > largest) largest = Math.abs(targets[row]);
  let scale = 1;
  while (largest * scale > 1) scale /= 2;
  while (largest > 0 && largest * scale < 0.5 && scale < 1e300) scale *= 2;
  return scale;
}

export function meanWeightOf({ weights, rows }: TrainingSet): number {
  return weights === null ? 1 : rows.reduce((sum, row) => sum + weights[row], 0) / rows.length;
}

export function trainingSetOf(problem: Problem, table: EncodedTable, options: LearnerOptions): TrainingSet {
  const { target, rowWeights, rowCount } = problem;
  const isClasses = target.type === 'categorical';
  const weights = isClasses ? withClassWeights(target, rowWeights, options) : rowWeights;
  const rows = rowsToLearnFrom(problem, weights);
  if (rows.length === 0) throw new CopseError('BAD_DATA', 'No row has both a target and a weight above 0.');
  const targets = sharedArray(Float64Array, isClasses ? 0 : rowCount);
  if (!isClasses) targets.set(target.values);
  return {
    table,
    rows: sharedCopy(rows),
    labels: isClasses ? sharedCopy(target.codes) : new Int32Array(0),
    targets,
    targetScale: scaleFor(targets),
    weights: weights && rows.some((row) => weights[row] !== 1) ? sharedCopy(weights) : null,
    copies: null,
    classCount: isClasses ? target.categories.length : 0,
    categoryCounts: table.features.map(({ isCategorical, levelCount }) => (isCategorical ? levelCount : -1)),
  };
}
