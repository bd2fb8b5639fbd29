import { indices, pick, sharedArray, sharedCopy } from '../core/arrays.js';
import { CopseError } from '../core/errors.js';
import { scaleFor } from '../core/math.js';
import { quote } from '../core/words.js';
import type { EncodedTable } from '../encode/encoded.js';
import type { Sourced } from '../features/parts.js';
import type { TrainingSet } from '../grow/recipe.js';
import { treeKindOf } from '../options/applicability.js';
import type { LearnerOptions } from '../options/types.js';
import { countGaps, isGap } from '../table/column.js';
import { Table, takeRows } from '../table/table.js';
import { weightRange } from '../tasks/weights.js';
import { directionsOf } from './monotonic.js';
import { copiesAmong } from './problem/copies/equal-rows.js';
import type { Problem } from './problem/problem.js';
import { growingWeights } from './weights.js';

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
    copies: copiesAmong(problem.copies, rows),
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

/** Targets are summed over a tree's weighted rows, and answers over the trees. */
function checkRoom(
  column: string,
  targetScale: number,
  rowCount: number,
  weights: Float64Array | null,
  { trees = 1, sampleRows = rowCount }: LearnerOptions,
): void {
  const draws = typeof sampleRows === 'number' ? sampleRows : sampleRows.fraction * rowCount;
  const terms = Math.max(trees, draws * (weights ? weightRange(weights).heaviest : 1));
  if (Number.isFinite(terms / targetScale)) return;
  throw new CopseError(
    'LIMIT',
    `The target ${quote(column)} has numbers so large that their sums overflow.`,
    {
      column,
      cures: ['divide it by a power of ten', 'predict its logarithm'],
    },
  );
}

export function meanWeightOf({ weights, rows }: TrainingSet): number {
  return weights === null ? 1 : rows.reduce((sum, row) => sum + weights[row], 0) / rows.length;
}

/** `table` has the features that trees split, and `parts` says which of the problem's columns each is from. */
export function trainingSetOf(
  problem: Problem,
  table: EncodedTable,
  options: LearnerOptions,
  parts: Sourced,
): TrainingSet {
  const { target, rowCount } = problem;
  const isClasses = target.type === 'categorical';
  const weights = growingWeights(problem, options);
  const rows = rowsToLearnFrom(problem, weights);
  if (rows.length === 0) throw new CopseError('BAD_DATA', 'No row has both a target and a weight above 0.');
  const targets = sharedArray(Float64Array, isClasses ? 0 : rowCount);
  if (!isClasses) targets.set(target.values);
  const targetScale = scaleFor(targets);
  if (!isClasses) checkRoom(target.name, targetScale, rows.length, weights, options);
  return {
    table,
    rows: sharedCopy(rows),
    labels: isClasses ? sharedCopy(target.codes) : new Int32Array(0),
    targets,
    targetScale,
    weights: weights && rows.some((row) => weights[row] !== 1) ? sharedCopy(weights) : null,
    copies: copiesAmong(problem.copies, rows),
    directions: directionsOf(problem, options, parts),
    classCount: isClasses ? target.categories.length : 0,
    categoryCounts: table.features.map(({ isCategorical, levelCount }) => (isCategorical ? levelCount : -1)),
  };
}
