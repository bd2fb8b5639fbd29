/** Scoring alone: no trainer, parser or worker pool. */
import { ownCopies } from './core/arrays.js';
import { buildTrees, verify } from './model/format/build-trees.js';
import { readTree } from './model/format/tree-bytes.js';
import { type ModelHeader, shapeOf } from './model/header.js';
import { type Loaded, type LoadOptions, type Model, type ModelTypes, modelWith } from './model/model.js';
import { type ModelSource, openModel } from './model/open.js';
import type { Task } from './options/types.js';
import { countBlockPlainly, countRowPlainly } from './predict/kernels/plain.js';

export { CopseError, type ErrorCode } from './core/errors.js';
export type { Classifier, Model, Regressor } from './model/model.js';
export type { PredictOptions } from './options/types.js';

function createSmall(header: ModelHeader, sections: readonly Uint8Array[]): Model {
  const trees = buildTrees(shapeOf(header), header.shrinkageWeight, sections, ownCopies);
  const model = modelWith(
    countBlockPlainly,
    countRowPlainly,
    (_, index) => readTree(sections[index]),
    header,
    trees,
  );
  // In place of `verifyHeader`: a dash is missing or unknown, so finding its value reads all of a feature's entry.
  verify((model.predict([model.features.map(() => '-')])[0] ?? null) !== null);
  return model;
}

/** As `loadModel` from `copse`, with the same answers from less code. That one is faster on many rows. */
export function loadModel<T extends Task | ModelTypes = Task>(
  source: ModelSource,
  options?: LoadOptions<T>,
): Loaded<T> {
  return openModel(createSmall, source, options);
}
