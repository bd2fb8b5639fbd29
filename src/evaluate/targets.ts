/** The targets and weights of data that a model is judged on. */
import { indices } from '../core/arrays.js';
import { CopseError } from '../core/errors.js';
import { quote } from '../core/words.js';
import type { Classifier, Model } from '../model/types.js';
import { checkHasTarget } from '../options/learner.js';
import { asCategorical } from '../table/categories.js';
import type { FeatureValues, Label } from '../table/column.js';
import { UNSEEN } from '../table/column.js';
import type { Data } from '../table/data.js';
import { cellsFor } from '../table/feature-column.js';
import { asTable } from '../table/from-data.js';
import { taskOf } from '../tasks/task.js';
import { checkedWeights } from '../tasks/weights.js';

/** Each row's target: a number or NaN, or a class's position, MISSING or UNSEEN. */
export function readTargets(model: Model, data: Data): FeatureValues {
  checkHasTarget(model.options);
  const name = quote(model.target);
  if (Array.isArray(data) && (Array.isArray(data[0]) || ArrayBuffer.isView(data[0]))) {
    throw new CopseError('BAD_DATA', `Rows as arrays have no target ${name}.`, {
      cures: ['use tableFromMatrix(x, y)'],
    });
  }
  const targets = cellsFor(data, model.targetFeature);
  if (targets.some(taskOf(model.forest).isKnown)) return targets;
  throw new CopseError('BAD_DATA', `No row has a value for the target ${name}.`, { column: model.target });
}

/** Null where the model has no `weightColumn`, or the data has no value in it. `targets` are the data's. */
export function readWeights(
  model: Model,
  data: Data,
  targets = readTargets(model, data),
): Float64Array | null {
  const { weightColumn: name } = model.options;
  if (name === undefined) return null;
  try {
    const cells = cellsFor(data, { name, type: 'numeric' });
    const { isKnown } = taskOf(model.forest);
    return cells.every(Number.isNaN) ? null : checkedWeights(name, cells, (row) => isKnown(targets[row]));
  } catch (error) {
    if (error instanceof CopseError && error.code === 'MISSING_COLUMN') return null;
    throw error;
  }
}

/** Gives each UNSEEN in `actual` a position after the model's classes, and returns the longer list. */
export function withUnseenLabels(
  { target, classes }: Classifier,
  data: Data,
  actual: Int32Array,
): readonly Label[] {
  if (!actual.includes(UNSEEN)) return classes;
  const { contents } = asTable(data, { features: [target], types: { [target]: 'categorical' } });
  const { codes, categories } = asCategorical(contents[0]);
  const unseen = [...new Set(codes.filter((_, row) => actual[row] === UNSEEN))].sort((a, b) => a - b);
  const positions = new Map(unseen.map((code, index) => [code, classes.length + index]));
  actual.forEach((code, row) => {
    if (code === UNSEEN) actual[row] = positions.get(codes[row]) as number;
  });
  return [...classes, ...unseen.map((code) => categories[code])];
}

/** The positions of the rows that have a target. */
export function rowsWithTarget({ forest }: Model, targets: FeatureValues): Int32Array {
  const { isKnown } = taskOf(forest);
  return indices(targets.length).filter((row) => isKnown(targets[row]));
}

/** The positions of the rows that training would learn from: those with a target and some weight. */
export function usableRows(model: Model, data: Data): Int32Array {
  const weights = readWeights(model, data);
  return rowsWithTarget(model, readTargets(model, data)).filter((row) => weights?.[row] !== 0);
}
