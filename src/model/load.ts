import type { Task } from '../options/types.js';
import { quickFinder } from '../predict/kernels/lockstep.js';
import type { ModelParts } from './format/file.js';
import { type Model, type ModelFor, modelWith } from './model.js';
import { type ModelSource, openModel } from './open.js';

export const createModel = (parts: ModelParts): Model => modelWith(quickFinder, parts);

/** Opens what `toBytes()` or `toJSON()` gave, or that JSON's text. `task` is checked and narrows the type. */
export function loadModel<T extends Task = Task>(source: ModelSource, options?: { task?: T }): ModelFor<T> {
  return openModel(createModel, source, options);
}
