import { CopseError } from '../core/errors.js';
import type { Task } from '../options/types.js';
import { refusingDamage } from './format/build-trees.js';
import { fromFile, fromJson, isModelFile, type ModelJson, type Saved } from './format/file.js';
import type { Loaded, LoadOptions, Model, ModelTypes } from './model.js';

export type ModelSource = Uint8Array | ArrayBuffer | ModelJson | string | object;

function savedIn(source: ModelSource): Saved {
  if (typeof source === 'string') return fromJson(source.trim()[0] === '{' && JSON.parse(source.trim()));
  if (!('byteLength' in Object(source))) return fromJson(source as ModelJson);
  const { buffer = source as ArrayBuffer, byteOffset, byteLength } = source as ArrayBufferView;
  // A copy, since the caller may go on to change its own, and shared memory cannot be decoded as text.
  const bytes = new Uint8Array(buffer, byteOffset, byteLength).slice();
  return isModelFile(bytes) ? fromFile(bytes) : savedIn(new TextDecoder().decode(bytes));
}

export function openModel<T extends Task | ModelTypes>(
  create: (...saved: Saved) => Model,
  source: ModelSource,
  options?: LoadOptions<T>,
): Loaded<T> {
  return refusingDamage(() => {
    const model = create(...savedIn(source));
    const task = options?.task ?? model.task;
    if (task === model.task) return model as Loaded<T>;
    throw new CopseError('WRONG_TASK', `This model is for ${model.task}, not ${task}.`);
  });
}
