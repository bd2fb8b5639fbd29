import type { Task } from '../options/types.js';
import { createModel } from './fast-scorer.js';
import type { ModelFor } from './model.js';
import { type ModelSource, openModel } from './open.js';

/** Opens what `toBytes()` or `toJSON()` gave, or that JSON's text. `task` is checked and narrows the type. */
export function loadModel<T extends Task = Task>(source: ModelSource, options?: { task?: T }): ModelFor<T> {
  return openModel(createModel, source, options);
}
