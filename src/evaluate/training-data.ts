import { indices, pick } from '../core/arrays.js';
import { fingerprint } from '../model/fingerprint.js';
import type { Model } from '../model/model.js';
import type { FeatureColumns, FeatureValues } from '../table/column.js';
import type { Data } from '../table/table.js';
import { taskOf } from '../tasks/task.js';
import { readTargets, readWeights } from './evaluate.js';

export function pickRows({ columns }: FeatureColumns, positions: Int32Array): FeatureColumns {
  return { rowCount: positions.length, columns: columns.map((column) => pick(column, positions)) };
}

/** The positions of the rows that have a target. */
export function rowsWithTarget({ forest }: Model, targets: FeatureValues): Int32Array {
  const { isKnown } = taskOf(forest);
  return indices(targets.length).filter((row) => isKnown(targets[row]));
}

/** The positions of the rows that training would learn from: those with a target and some weight. */
export function rowsToLearn(model: Model, data: Data): Int32Array {
  const weights = readWeights(model, data);
  return rowsWithTarget(model, readTargets(model, data)).filter((row) => weights?.[row] !== 0);
}

/** Whether `data`, whose features are `rows`, is the table that the model was trained on, in any order. */
export function isTrainingData(model: Model, data: Data, rows: FeatureColumns): boolean {
  // C4.5 keeps idle rows in its table; the other learners drop them first.
  if (fingerprint(rows) === model.header.fingerprint) return true;
  const used = rowsToLearn(model, data);
  return used.length < rows.rowCount && fingerprint(pickRows(rows, used)) === model.header.fingerprint;
}
