import { readFile } from 'node:fs/promises';
import { CopseError, prefixed } from '../core/errors.js';
import { jsonText } from '../export/json.js';
import { checkModel } from '../model/check-model.js';
import { loadModel } from '../model/load.js';
import type { Loaded, LoadOptions, Model, ModelTypes } from '../model/model.js';
import { checkOptionNames } from '../options/option.js';
import type { Task } from '../options/types.js';
import { fileError, pathOf } from './file-error.js';

/** Reads a model file or its JSON form, whatever it is named. `task` is checked and narrows the type. */
export async function readModel<T extends Task | ModelTypes = Task>(
  file: string | URL,
  options: LoadOptions<T> = {},
): Promise<Loaded<T>> {
  const { task } = options ?? {};
  checkOptionNames(options, ['task']);
  const path = pathOf(file);
  const bytes = await readFile(path).catch((error) => {
    throw fileError(error, 'read', path);
  });
  try {
    return loadModel<T>(bytes, { task });
  } catch (error) {
    throw error instanceof CopseError ? prefixed(`${path}: `, error, { file: path, cause: error }) : error;
  }
}

/** Writes the model whole or not at all; in its JSON form if the name ends in `.json`. */
export async function writeModel(file: string | URL, model: Model): Promise<void> {
  const path = pathOf(file);
  checkModel(model);
  const { writeWhole } = await import('./write-whole.js');
  await writeWhole(path, /\.json$/i.test(path) ? jsonText(model) : model.toBytes());
}
