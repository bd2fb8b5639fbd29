import { damagedModel } from '../core/bytes.js';
import { CopseError } from '../core/errors.js';
import type { Task } from '../options/types.js';
import {
  fromFile,
  fromJson,
  isModelFile,
  type ModelJson,
  type ModelParts,
  notAModel,
} from './format/file.js';
import type { Model, ModelFor } from './model.js';

export type ModelSource = Uint8Array | ArrayBuffer | ModelJson | string | object;

function partsOf(source: ModelSource): ModelParts {
  if (typeof source === 'string') {
    if (!source.trimStart().startsWith('{')) throw notAModel();
    return fromJson(JSON.parse(source.trimStart()));
  }
  if (typeof source !== 'object' || source === null || !('byteLength' in source))
    return fromJson(source as ModelJson);
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source as ArrayBuffer);
  return isModelFile(bytes) ? fromFile(bytes) : partsOf(new TextDecoder().decode(bytes));
}

export function openModel<T extends Task>(
  create: (parts: ModelParts) => Model,
  source: ModelSource,
  options?: { task?: T },
): ModelFor<T> {
  const task = options?.task;
  try {
    const model = create(partsOf(source));
    if (task === undefined || task === model.task) return model as ModelFor<T>;
    throw new CopseError('WRONG_TASK', `This is a ${model.task} model, not a ${task} model.`);
  } catch (error) {
    // Content of the wrong shape trips over itself in more ways than are worth a check each.
    throw error instanceof CopseError ? error : damagedModel((error as Error).message);
  }
}
