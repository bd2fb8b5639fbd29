/** Scoring alone: no trainer, parser or worker pool. */

import { type ModelFor, modelWith } from './model/model.js';
import { type ModelSource, openModel } from './model/open.js';
import type { Task } from './options/types.js';
import { partitionFinder } from './predict/kernels/partition.js';

export { CopseError, type ErrorCode } from './core/errors.js';
export type { Classifier, Model, Regressor } from './model/model.js';
export type { PredictOptions } from './options/types.js';

/** As `loadModel` from `copse`, with the same answers from less code. That one is faster on many rows. */
export function loadModel<T extends Task = Task>(source: ModelSource, options?: { task?: T }): ModelFor<T> {
  return openModel((parts) => modelWith(partitionFinder, parts), source, options);
}
